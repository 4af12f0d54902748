package compare

// This file keeps a note at the start of a block that was split in two, whichever piece has more of its words.

// pairFirstPieces moves each pair that was made with the second piece of a block to the first, and records the second.
func (m *matcher) pairFirstPieces() {
	m.secondPieces = map[int]int{}
	isNew := func(j int) bool { return 0 <= j && j < len(m.fresh.blocks) && !m.fresh.isPaired(j) }
	for i, j := range m.old.partners {
		if j == unpaired || m.readSame(i, j) || m.sameIDs[m.old.blocks[i].Element] > 0 || m.budget.isSpent() {
			continue
		}
		// If the block before was lost, what stands before the partner may be that block rewritten.
		isAfterLoss := i > 0 && !m.old.isPaired(i-1)
		switch {
		case isNew(j-1) && !isAfterLoss && m.wasSplit(i, j-1, j):
			m.fresh.partners[j] = unpaired
			m.pair(i, j-1)
			m.secondPieces[i] = j
		case isNew(j+1) && m.wasSplit(i, j, j+1):
			m.secondPieces[i] = j + 1
		}
	}
}

// firstPiece returns the first of two fresh units that the old unit n was split into. Its best bid is for one of them,
// and no other old unit may be nearly as like either.
func (p *proposals) firstPiece(was, is []unit, n int, mine bid, freshBids []bid) (first int, wasSplit bool) {
	if len(is) <= len(was) || mine.score < alikeInSlot || p.contested[was[n].blocks[0]] {
		return 0, false
	}
	isPiece := func(other int) bool {
		theirs := freshBids[other]
		return is[other].kind == was[n].kind && theirs.other == n && theirs.score > 2*theirs.runnerUp
	}
	for first = max(mine.other-1, 0); first <= mine.other && first+1 < len(is); first++ {
		arePieces := isPiece(first) && isPiece(first+1)
		if arePieces && p.wasSplit(was[n].blocks[0], is[first].blocks[0], is[first+1].blocks[0]) {
			return first, true
		}
	}
	return 0, false
}

// wasSplit reports whether an old block's words were divided between two fresh siblings, the earlier words going to the
// first. Words that both have speak against it, since that is how a copy looks.
func (m *matcher) wasSplit(i, first, second int) bool {
	a, b := &m.fresh.Elements[m.fresh.blocks[first].Element], &m.fresh.Elements[m.fresh.blocks[second].Element]
	if a.Parent != b.Parent || a.Tag != b.Tag || isHeading(a.Tag) || m.fresh.isCell(first) {
		return false
	}
	inFirst, inSecond := m.scale.freshStems(first).wordSet(), m.scale.freshStems(second).wordSet()
	onlyFirst, onlySecond, both := 0, 0, 0
	for _, each := range m.scale.oldStems(i).words {
		switch {
		case inFirst[each.word] && inSecond[each.word]:
			both++
		case inFirst[each.word]:
			onlyFirst++
		case inSecond[each.word] && onlyFirst == 0:
			return false
		case inSecond[each.word]:
			onlySecond++
		}
	}
	return min(onlyFirst, onlySecond) > both
}

// inSecondPiece returns where some words of a block are now, if they went to the second piece when it was split.
func (a *Alignment) inSecondPiece(i int, text span) span {
	p := a.pairs()
	second, wasSplit := p.secondPieces[i]
	if !wasSplit {
		return span{}
	}
	first, piece := spanOfWords(p.fresh.words(p.old.partners[i])), spanOfWords(p.fresh.words(second))
	if found := a.narrowed(span{first.start, piece.end}, text); found.start >= piece.start {
		return found
	}
	return span{}
}
