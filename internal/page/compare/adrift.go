package compare

import "slices"

// This file pairs rewritten blocks whose place has changed on one side, because a neighbour moved or was reshaped.

// alignByOneNeighbour aligns a slot that is gone with the new slot that has one of its neighbours. It does not choose
// between two such slots, nor between two that are gone from one list.
func (p *proposals) alignByOneNeighbour(slots []slot, before, after map[slot][]unit) {
	gone := slices.DeleteFunc(slices.Clone(slots), func(at slot) bool { return len(after[at]) > 0 })
	parentOf := func(at slot) int { return p.old.Elements[before[at][0].element].Parent }
	goneFrom := map[int]int{}
	for _, at := range gone {
		goneFrom[parentOf(at)]++
	}
	byPrevious, byNext := p.indexNewSlots(before, after)
	for _, at := range gone {
		found := slices.Concat(byPrevious[at.previous], byNext[at.next])
		if len(found) == 1 && goneFrom[parentOf(at)] == 1 {
			p.alignUnits(before[at], after[found[0]])
		}
	}
}

// indexNewSlots lists the slots that only the later revision has, under the neighbours that they may have moved with.
// A slot with a heading belongs to its section instead, and the next neighbour counts only if it is of the same kind.
func (p *proposals) indexNewSlots(before, after map[slot][]unit) (byPrevious, byNext map[int][]slot) {
	byPrevious, byNext = map[int][]slot{}, map[int][]slot{}
	for at, units := range after {
		if len(before[at]) > 0 || slices.ContainsFunc(units, unit.isHeading) {
			continue
		}
		if at.previous > 0 {
			byPrevious[at.previous] = append(byPrevious[at.previous], at)
		}
		if at.next > 0 && p.fresh.Elements[at.next].Tag == units[len(units)-1].kind.tag {
			byNext[at.next] = append(byNext[at.next], at)
		}
	}
	return byPrevious, byNext
}

// pairHeadingsBySection pairs the headings that are left over, where one now stands over what the other stood over.
func (p *proposals) pairHeadingsBySection() {
	for j := range p.fresh.blocks {
		if p.fresh.isPaired(j) {
			continue
		}
		i := p.formerHeading(j)
		if i != unpaired && !p.old.isPaired(i) && p.old.tagOf(i) == p.fresh.tagOf(j) {
			p.propose(i, j)
		}
	}
}

// formerHeading returns the old heading of the paired blocks under a fresh one, if they all had the same and the first
// that it had is among them. Otherwise it returns unpaired.
func (p *pairing) formerHeading(j int) int {
	former, hasOpener := unpaired, false
	for under := j + 1; under < len(p.fresh.blocks) && p.fresh.blocks[under].heading == j; under++ {
		was := p.fresh.partners[under]
		if was == unpaired || isHeading(p.fresh.tagOf(under)) {
			continue
		}
		heading := p.old.blocks[was].heading
		if heading == unpaired || former != unpaired && heading != former {
			return unpaired
		}
		former, hasOpener = heading, hasOpener || p.old.blocks[heading].next == was
	}
	if !hasOpener {
		return unpaired
	}
	return former
}
