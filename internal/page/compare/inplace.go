package compare

import "slices"

// This file pairs the blocks that were rewritten in place: a block that stands where a lost one stood, between the same
// neighbours and of the same kind, is that block, whatever it says. It runs last, on what no surer evidence has paired.

// slot names a place by the recognised elements on each side of it, as numbered in the later revision. It has 0 at an
// end of the card or list that holds the place, so that the place moves with its card.
type slot struct{ previous, next int }

// pairInPlace proposes pairs by their places, and makes those that no lookalike casts doubt on.
func (m *matcher) pairInPlace() {
	if m.unfinished {
		return
	}
	p := &proposals{
		matcher: m,
		forOld:  slices.Repeat([]int{unpaired}, len(m.old.blocks)),
		forNew:  slices.Repeat([]int{unpaired}, len(m.fresh.blocks)),
	}
	oldLists, freshLists := m.reorderedLists()
	slots, before := m.old.openUnits(m.fresh, oldLists)
	_, after := m.fresh.openUnits(m.fresh, freshLists)
	for _, at := range slots {
		p.alignUnits(before[at], after[at])
	}
	p.alignByOneNeighbour(slots, before, after)
	p.pairHeadingsBySection()
	doubted, complete := p.findDoubted()
	if !complete {
		return
	}
	for i, j := range p.forOld {
		if j != unpaired && !doubted[i] {
			m.pair(i, j)
			m.contested[i] = false
		}
	}
}

// proposals holds the pairs that places suggest, indexed by old block and by fresh block.
type proposals struct {
	*matcher
	forOld, forNew []int
}

// What the steps of an alignment are worth, besides the share of stems that their units have in common.
const (
	// forPlace goes to any two units of one kind, so that runs of the same shape are paired whatever they say.
	forPlace = 0.45
	// forSecondPiece is less, so that a word shared by chance does not make a split of two rewritten units.
	forSecondPiece = 0.2
	// leadInSlot is what the best alignment must gain by a pair for that pair to be proposed.
	leadInSlot = 0.1
	// Where a unit was deleted, a mistake would put its note on a neighbour, so the words must say more.
	leadAfterLoss = 0.4
)

// mostPairs bounds the work where each of one run is weighed against each of another.
const mostPairs = 4 * reach * reach

// alignUnits pairs what stood in one slot with what stands there now: first the units whose words say that they changed
// their order, and then the rest in order.
func (p *proposals) alignUnits(was, is []unit) {
	if len(was) == 0 || len(is) == 0 || p.budget.isSpent() {
		return
	}
	was, is = inSections(was), inSections(is)
	if len(was)*len(is) > mostPairs || len(was)*len(is) == 1 {
		// A single unit has no rival to be weighed against, and a very long run has too many.
		if haveSameShape(was, is) {
			for n := range was {
				p.pairUnits(was[n], is[n])
			}
		}
		return
	}
	alike := p.weighUnits(was, is)
	lead := leadInSlot
	if len(is) < len(was) {
		lead = leadAfterLoss
	}
	steps := p.stepsBetween(was, is, alike)
	partners := surePairs(steps, len(was), len(is), lead)
	for n, other := range clearlyAlike(alike) {
		if other == unpaired || was[n].kind != is[other].kind || partners[n] != unpaired && len(was) < len(is) {
			continue
		}
		if rival := slices.Index(partners, other); rival >= 0 {
			partners[rival] = unpaired
		}
		partners[n] = other
	}
	for n, other := range partners {
		if other == unpaired {
			continue
		}
		// When one of two lookalikes has come or gone, a small lead does not say which.
		if len(was) == len(is) || !p.contested[was[n].blocks[0]] && !hasLookalike(alike, n, other) {
			p.pairUnits(was[n], is[other])
		}
	}
}

// hasLookalike reports whether either unit of a pair is much like some third one.
func hasLookalike(alike [][]float64, n, other int) bool {
	for row := range alike {
		if row != n && alike[row][other] >= lookalike {
			return true
		}
	}
	isAlike := func(share float64) bool { return share >= lookalike }
	return slices.ContainsFunc(alike[n][:other], isAlike) || slices.ContainsFunc(alike[n][other+1:], isAlike)
}

func haveSameShape(was, is []unit) bool {
	return slices.EqualFunc(was, is, func(a, b unit) bool { return a.kind == b.kind })
}

// weighUnits returns the share of stems that each old unit has in common with each fresh one. Where the slot has the
// same shape as before, places are evidence too, and a few words shared with a unit elsewhere count for nothing.
func (p *proposals) weighUnits(was, is []unit) [][]float64 {
	freshBags := make([]*bag, len(is))
	for at, each := range is {
		freshBags[at] = p.scale.freshStems(each.blocks...)
	}
	alike, isSameShape := make([][]float64, len(was)), haveSameShape(was, is)
	for n, each := range was {
		words := p.scale.oldStems(each.blocks...)
		alike[n] = make([]float64, len(is))
		p.budget.spend(toJudgePair * len(is))
		for at := range is {
			share, i, j := p.scale.share(words, freshBags[at]), each.blocks[0], is[at].blocks[0]
			if share == 0 || p.changedHands(i, j) {
				continue
			}
			isSecondPiece := at == n+1 && p.wasSplit(i, is[n].blocks[0], j)
			isStrong := len(p.old.TextOf(each.element)) >= distinctive && (share >= lookalike || isSecondPiece)
			if !isSameShape || at == n || isStrong {
				alike[n][at] = share
			}
		}
	}
	return alike
}

// stepsBetween lists what each old unit may have become: one of its kind, or two that share out its words.
func (p *proposals) stepsBetween(was, is []unit, alike [][]float64) (steps []step) {
	for n, old := range was {
		for at, fresh := range is {
			if old.kind != fresh.kind {
				continue
			}
			worth := forPlace + alike[n][at]
			// The last headings of two slots stand over the same text.
			if n+1 == len(was) && at+1 == len(is) && p.old.introducesPaired(old) && p.fresh.introducesPaired(fresh) {
				worth++
			}
			steps = append(steps, step{n, at, 1, worth})
			if at+1 < len(is) && alike[n][at+1] > 0 && p.wasSplit(old.blocks[0], fresh.blocks[0], is[at+1].blocks[0]) {
				steps = append(steps, step{n, at, 2, worth + alike[n][at+1] + forSecondPiece})
			}
		}
	}
	return steps
}

// clearlyAlike returns, for each old unit, the fresh one that is far more like it than any rival is, or unpaired.
func clearlyAlike(alike [][]float64) []int {
	oldBids, freshBids := make([]bid, len(alike)), make([]bid, len(alike[0]))
	for n, row := range alike {
		for at, share := range row {
			oldBids[n].offer(at, rating{score: share})
			freshBids[at].offer(n, rating{score: share})
		}
	}
	partners := slices.Repeat([]int{unpaired}, len(alike))
	for n, mine := range oldBids {
		theirs := freshBids[mine.other]
		if theirs.other == n && mine.score-max(mine.runnerUp, theirs.runnerUp) >= leadAfterLoss {
			partners[n] = mine.other
		}
	}
	return partners
}

// pairUnits takes two units for one, and goes on to what is inside them.
func (p *proposals) pairUnits(was, is unit) {
	p.budget.spend(toJudgePair * (len(was.blocks) + len(is.blocks)))
	i, j := was.blocks[0], is.blocks[0]
	areBlocks := p.old.blocks[i].Element == was.element && p.fresh.blocks[j].Element == is.element
	if areBlocks && p.old.blocks[i].Wordless == p.fresh.blocks[j].Wordless {
		p.propose(i, j)
	}
	p.alignUnits(p.old.unitsIn(was), p.fresh.unitsIn(is))
	p.alignUnits(was.under, is.under)
}

// propose pairs two blocks, unless one is spoken for or is a title that was handed on.
func (p *proposals) propose(i, j int) {
	if p.forOld[i] == unpaired && p.forNew[j] == unpaired && !p.changedHands(i, j) {
		p.forOld[i], p.forNew[j] = j, i
	}
}
