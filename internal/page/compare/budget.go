package compare

// budget is the work that is left for weighing blocks against each other. It counts steps rather than time, so that two
// revisions give the same answer on any machine and under any load. A step takes about a nanosecond.
type budget int64

// These are the steps that each kind of work costs.
const (
	toWeighByte   = 20
	toCompareWord = 1
	toScorePair   = 30
	toJudgePair   = 40
	toIndexWord   = 20
)

// baseBudget is about half a second. It is a variable so that tests can run out of it on a small page.
var baseBudget budget = 400_000_000

// budgetFor allows more for a page with very many blocks, of which a small share may still be a great many.
func budgetFor(blocks int) budget {
	const perBlock = 500
	return baseBudget + perBlock*budget(blocks)
}

func (b *budget) spend(steps int) { *b -= budget(steps) }

func (b *budget) isSpent() bool { return *b < 0 }
