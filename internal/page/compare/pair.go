package compare

import (
	"slices"

	"github.com/lavish-editor/lavish/internal/page/document"
)

// distinctive is the length past which the same words are taken for the same passage wherever they stand.
const distinctive = 32

// pairing says which block became which. Nothing changes it once pairBlocks has returned it.
// Throughout the package, i is a block of the old side and j one of the fresh side.
type pairing struct {
	old, fresh *side
	// contested marks the old blocks that had a match, but no clear one.
	contested []bool
	// unfinished says that the pages differ too much for every block to be weighed against its candidates.
	// The pairs are as sure as ever, but a block with no partner may still be on the page.
	unfinished bool
	// doubtful holds the texts of such blocks, which must not be called gone, removed or added.
	doubtful map[int32]bool
	// secondPieces maps an old block that was split to its second piece. Its partner is the first.
	secondPieces map[int]int
	// cells maps an old cell to its fresh one, where either has no words of its own and so is not a block.
	cells map[int]int
	// lostIDs marks the old elements whose ids were handed on with the serials in their titles.
	lostIDs map[int]bool
}

// matcher holds what is needed only while pairs are being made.
type matcher struct {
	*pairing
	// sameIDs maps the elements that kept their ids.
	sameIDs map[int]int
	// oldKeys and freshKeys are indexed by a block's key, and the other two by the number of its text.
	oldKeys, freshKeys, oldTexts, freshTexts []keyUse

	scale  *scale
	budget budget
	// settled marks the values and serials that were paired by the words beside them, whatever their own say.
	settled map[int]bool
	// homes is indexed by old block, and filled as it is needed.
	homes []home
	// sameTexts says whether an old element and a fresh one read the same.
	sameTexts memo[[2]int, bool]
}

// keyUse counts the blocks that have a key, and names the last of them.
type keyUse struct{ count, block int32 }

// pairBlocks goes from the surest evidence to the weakest. Each pair then tells where its neighbours went.
func pairBlocks(from, to *document.Document, sameIDs map[int]int) *pairing {
	old, fresh, numbers := newSides(from, to)
	p := &pairing{
		old: old, fresh: fresh, contested: make([]bool, len(old.blocks)),
		secondPieces: map[int]int{}, cells: map[int]int{}, lostIDs: map[int]bool{},
	}
	m := &matcher{
		pairing: p, sameIDs: sameIDs, settled: map[int]bool{},
		budget: budgetFor(len(old.blocks) + len(fresh.blocks)), homes: make([]home, len(old.blocks)),
	}
	m.oldKeys, m.oldTexts = old.countUses(numbers)
	m.freshKeys, m.freshTexts = fresh.countUses(numbers)
	m.scale = newScale(old, fresh, &m.budget)
	m.pairRenumbered()
	m.dropRenumberedIDs()
	m.pairByID()
	m.pairValues()
	m.pairByUniqueWords()
	const rounds = 12
	for range rounds {
		p.survey()
		if !m.pairMore() {
			break
		}
	}
	m.unpairStrayHolders()
	m.unpairStrayLabels()
	p.survey()
	m.pairMovedItems()
	m.pairMoved()
	m.pairFirstPieces()
	p.survey()
	m.pairInPlace()
	m.pairFirstPieces()
	m.unpairStrayTwins()
	m.pairCells()
	p.survey()
	old.dropDescriptions()
	fresh.dropDescriptions()
	if p.unfinished {
		p.doubtful = p.textsLeftOnBothSides()
	}
	return p
}

// pairMore reports whether it found any pair.
func (m *matcher) pairMore() bool {
	if m.pairUnchangedGaps() || m.pairByScore() {
		return true
	}
	return !m.unfinished && m.pairTwinsInOrder()
}

func (s *side) countUses(numbers int) (keys, texts []keyUse) {
	keys, texts = make([]keyUse, numbers), make([]keyUse, numbers)
	for i, b := range s.blocks {
		keys[b.key] = keyUse{keys[b.key].count + 1, int32(i)}
		texts[b.text] = keyUse{texts[b.text].count + 1, int32(i)}
	}
	return keys, texts
}

func (p *pairing) pair(i, j int) { p.old.partners[i], p.fresh.partners[j] = j, i }

func (p *pairing) unpair(i, j int) { p.old.partners[i], p.fresh.partners[j] = unpaired, unpaired }

func (p *pairing) survey() {
	p.old.survey()
	p.fresh.survey()
}

func (m *matcher) pairByID() {
	for was, is := range m.sameIDs {
		i, wasBlock := m.old.asBlock(was)
		j, isBlock := m.fresh.asBlock(is)
		if wasBlock && isBlock {
			// An id that is no serial outweighs the words that a title stands over.
			if m.old.isPaired(i) {
				m.unpair(i, m.old.partners[i])
			}
			if m.fresh.isPaired(j) {
				m.unpair(m.fresh.partners[j], j)
			}
			m.pair(i, j)
		}
	}
}

func (m *matcher) pairByUniqueWords() {
	for i := range m.old.blocks {
		j, unique := m.onlyMatch(i)
		if !unique || m.old.isPaired(i) || m.fresh.isPaired(j) || m.isCopy(i, j) || m.tookAnotherSection(i, j) {
			continue
		}
		if m.areInOtherRows(i, j) {
			continue
		}
		if m.old.isDistinctive(i) || m.sameSetting(i, j) {
			m.pair(i, j)
		}
	}
}

// onlyMatch returns the fresh block with an old block's key, if each side has just one.
func (m *matcher) onlyMatch(i int) (j int, unique bool) {
	key := m.old.blocks[i].key
	return int(m.freshKeys[key].block), m.oldKeys[key].count == 1 && m.freshKeys[key].count == 1
}

// isDistinctive reports whether a block's key is long enough to be known anywhere.
func (s *side) isDistinctive(i int) bool {
	length := len(s.blocks[i].Text)
	if s.isCell(i) {
		length += 1 + len(s.TextOf(s.firstInRow(i)))
	}
	return length >= distinctive
}

// pairUnchangedGaps pairs twins where everything between two paired blocks is as it was.
func (m *matcher) pairUnchangedGaps() (paired bool) {
	sameKey := func(was, is block) bool { return was.key == is.key }
	isTaken := func(partner int) bool { return partner != unpaired }
	for i := 0; i < len(m.old.blocks); i++ {
		if m.old.isPaired(i) {
			continue
		}
		b := &m.old.blocks[i]
		first, end := m.old.across(b.previous, m.fresh)+1, m.old.across(b.next, m.fresh)
		unchanged := first < end && slices.EqualFunc(m.old.blocks[i:b.next], m.fresh.blocks[first:end], sameKey)
		if unchanged && !slices.ContainsFunc(m.fresh.partners[first:end], isTaken) {
			for offset := range end - first {
				m.pair(i+offset, first+offset)
			}
			paired = true
		}
		i = b.next
	}
	return paired
}

// pairTwinsInOrder pairs twins that share a gap and a scope, where there are as many of them as before.
func (m *matcher) pairTwinsInOrder() (paired bool) {
	type place struct {
		key            int32
		previous, next int
	}
	before, after := map[place][]int{}, map[place][]int{}
	for i, b := range m.old.blocks {
		if !m.old.isPaired(i) && m.areTwins(b.key) {
			at := place{b.key, m.old.across(b.previous, m.fresh), m.old.across(b.next, m.fresh)}
			before[at] = append(before[at], i)
		}
	}
	for j, b := range m.fresh.blocks {
		if !m.fresh.isPaired(j) && m.areTwins(b.key) {
			at := place{b.key, b.previous, b.next}
			after[at] = append(after[at], j)
		}
	}
	for at, twins := range before {
		if len(twins) < 2 || len(twins) != len(after[at]) {
			continue
		}
		for n, i := range twins {
			j := after[at][n]
			was, is := m.old.scopeOf(i), m.fresh.scopeOf(j)
			if sameScope(&was, &is) && m.standsAlone(&was, &is) {
				m.pair(i, j)
				paired = true
			}
		}
	}
	return paired
}

func (m *matcher) areTwins(key int32) bool {
	return m.oldKeys[key].count > 1 && m.freshKeys[key].count > 1
}

// textsLeftOnBothSides returns the numbers of the texts that each side has in a block with no partner.
func (p *pairing) textsLeftOnBothSides() map[int32]bool {
	inOld, inBoth := map[int32]bool{}, map[int32]bool{}
	for i, b := range p.old.blocks {
		if !p.old.isPaired(i) {
			inOld[b.text] = true
		}
	}
	for j, b := range p.fresh.blocks {
		if !p.fresh.isPaired(j) && inOld[b.text] {
			inBoth[b.text] = true
		}
	}
	return inBoth
}
