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
	slots, before := m.old.openUnits(m.fresh)
	_, after := m.fresh.openUnits(m.fresh)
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

// alignUnits pairs what stood in one slot with what stands there now. Units that share enough words go first, and
// each such pair then bounds the places on both sides of it.
func (p *proposals) alignUnits(was, is []unit) {
	if len(was) == 0 || len(is) == 0 || p.budget.isSpent() {
		return
	}
	partners := p.matchByWords(was, is)
	taken := make([]bool, len(is))
	for n, partner := range partners {
		if partner != unpaired {
			taken[partner] = true
			p.pairUnits(was[n], is[partner])
		}
	}
	oldStart, freshStart := 0, 0
	for oldEnd := 0; oldEnd <= len(was); oldEnd++ {
		freshEnd := len(is)
		if oldEnd < len(was) {
			freshEnd = partners[oldEnd]
		}
		if freshEnd == unpaired {
			continue
		}
		if freshStart < freshEnd && !slices.Contains(taken[freshStart:freshEnd], true) {
			p.alignByPlace(was[oldStart:oldEnd], is[freshStart:freshEnd])
		}
		oldStart, freshStart = oldEnd+1, freshEnd+1
	}
}

// Two units in one slot are paired by their words if they are this alike, and more so by a margin than any rival.
const (
	alikeInSlot  = 0.2
	marginInSlot = 0.15
	// Where a unit was deleted, a mistake would put its note on a neighbour, so the words must say more.
	alikeAfterLoss = 0.4
)

// matchByWords returns, for each old unit, the fresh one that is clearly most like it, or unpaired.
func (p *proposals) matchByWords(was, is []unit) []int {
	const mostPairs = 4 * reach * reach
	partners := slices.Repeat([]int{unpaired}, len(was))
	isSameShape := slices.EqualFunc(was, is, func(a, b unit) bool { return a.kind == b.kind })
	if isSameShape && len(was) == 1 || len(was)*len(is) > mostPairs {
		return partners
	}
	least := alikeInSlot
	if len(is) < len(was) {
		least = alikeAfterLoss
	}
	oldBids, freshBids := p.collectUnitBids(was, is)
	for n, mine := range oldBids {
		if first, wasSplit := p.firstPiece(was, is, n, mine, freshBids); wasSplit {
			partners[n] = first
			continue
		}
		theirs := freshBids[mine.other]
		rival := max(mine.runnerUp, theirs.runnerUp)
		isClear := theirs.other == n && mine.score >= least && mine.score-rival >= marginInSlot
		// Where the slot has the same shape as before, places are evidence too, and a few words do not outweigh them.
		isWeak := mine.score < lookalike || len(p.old.TextOf(was[n].element)) < distinctive
		if isSameShape && mine.other != n && isWeak {
			continue
		}
		// When one of two lookalikes has come or gone, a small lead does not say which.
		isContested := p.contested[was[n].blocks[0]] || rival >= lookalike && !isSameShape
		if isClear && !isContested && was[n].kind == is[mine.other].kind {
			partners[n] = mine.other
		}
	}
	return partners
}

func (p *proposals) collectUnitBids(was, is []unit) (oldBids, freshBids []bid) {
	freshBags := make([]*bag, len(is))
	for n, each := range is {
		freshBags[n] = p.scale.freshStems(each.blocks...)
	}
	oldBids, freshBids = make([]bid, len(was)), make([]bid, len(is))
	for n, each := range was {
		words := p.scale.oldStems(each.blocks...)
		for other := range is {
			if p.changedHands(each.blocks[0], is[other].blocks[0]) {
				continue
			}
			rated := rating{score: p.scale.share(words, freshBags[other])}
			oldBids[n].offer(other, rated)
			freshBids[other].offer(n, rated)
		}
	}
	return oldBids, freshBids
}

// alignByPlace pairs two runs of units by their kinds alone.
func (p *proposals) alignByPlace(was, is []unit) {
	oldHeadings, freshHeadings := headingsIn(was), headingsIn(is)
	if len(oldHeadings) == 0 && len(freshHeadings) == 0 {
		p.alignFromEnds(was, is)
		return
	}
	// What comes before the first heading belongs to the section that was already open.
	p.alignFromEnds(sectionAt(was, 0), sectionAt(is, 0))
	sameLevel := func(a, b int) bool { return was[a].kind == is[b].kind }
	if slices.EqualFunc(oldHeadings, freshHeadings, sameLevel) {
		for n, heading := range oldHeadings {
			other := freshHeadings[n]
			p.pairUnits(was[heading], is[other])
			p.alignFromEnds(sectionAt(was, heading+1), sectionAt(is, other+1))
		}
		return
	}
	// Sections came or went, but a heading is still known by the block that it introduces, or by its level.
	if len(was) > 0 && len(is) > 0 {
		last, other := was[len(was)-1], is[len(is)-1]
		if last.isHeading() && last.kind == other.kind && p.old.introducesText(last.blocks[0]) {
			p.pairUnits(last, other)
		}
	}
	p.alignFromEnds(unitsAt(was, oldHeadings), unitsAt(is, freshHeadings))
}

// alignFromEnds pairs units inwards from both ends of two runs. It stops at a kind of which there are more or fewer
// than before, since nothing says which of those came or went.
func (p *proposals) alignFromEnds(was, is []unit) {
	surplus := map[kind]int{}
	for _, each := range was {
		surplus[each.kind]--
	}
	for _, each := range is {
		surplus[each.kind]++
	}
	fits := func(a, b unit) bool { return a.kind == b.kind && surplus[a.kind] == 0 }
	for len(was) > 0 && len(is) > 0 && fits(was[0], is[0]) {
		p.pairUnits(was[0], is[0])
		was, is = was[1:], is[1:]
	}
	for len(was) > 0 && len(is) > 0 && fits(was[len(was)-1], is[len(is)-1]) {
		p.pairUnits(was[len(was)-1], is[len(is)-1])
		was, is = was[:len(was)-1], is[:len(is)-1]
	}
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
}

// propose pairs two blocks, unless one is spoken for or is a title that was handed on.
func (p *proposals) propose(i, j int) {
	if p.forOld[i] == unpaired && p.forNew[j] == unpaired && !p.changedHands(i, j) {
		p.forOld[i], p.forNew[j] = j, i
	}
}
