package compare

// This file keeps a note at the start of a block that was split in two, whichever piece has more of its words.

// pairFirstPieces moves each pair that was made with the second piece of a block to the first, and records the second.
func (m *matcher) pairFirstPieces() {
	isNew := func(j int) bool { return j != unpaired && !m.fresh.isPaired(j) && !m.fresh.isSecondPiece[j] }
	for i, j := range m.old.partners {
		if j == unpaired || m.readSame(i, j) || m.sameIDs[m.old.blocks[i].Element] > 0 || m.budget.isSpent() {
			continue
		}
		if _, known := m.secondPieces[i]; known {
			continue
		}
		switch before, after := m.fresh.textBeside(j, -1), m.fresh.textBeside(j, 1); {
		case isNew(before) && !m.mayBeLostNeighbour(i, before) && m.wasSplit(i, before, j):
			m.unpair(i, j)
			m.pair(i, before)
			m.secondPieces[i], m.fresh.isSecondPiece[j] = j, true
		case isNew(after) && m.wasSplit(i, j, after):
			m.secondPieces[i], m.fresh.isSecondPiece[after] = after, true
		}
	}
}

// mayBeLostNeighbour reports whether a fresh block may be the one before an old block, rewritten. It may if that was
// lost, unless it shares more with the old block itself.
func (m *matcher) mayBeLostNeighbour(i, j int) bool {
	lost := m.old.textBeside(i, -1)
	return lost != unpaired && !m.old.isPaired(lost) && 2*m.scale.stemLikeness(lost, j) >= m.scale.stemLikeness(i, j)
}

// textBeside returns the block before or after one, passing over the checkbox of a task, or unpaired.
func (s *side) textBeside(i, direction int) int {
	for _, at := range [2]int{i + direction, i + 2*direction} {
		if 0 <= at && at < len(s.blocks) && !s.blocks[at].Wordless {
			return at
		}
	}
	return unpaired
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
	sumFirst, sumSecond := 0, 0
	for position, each := range m.scale.oldStems(i).words {
		switch {
		case inFirst[each.word] && inSecond[each.word]:
			both++
		case inFirst[each.word]:
			onlyFirst, sumFirst = onlyFirst+1, sumFirst+position
		case inSecond[each.word]:
			onlySecond, sumSecond = onlySecond+1, sumSecond+position
		}
	}
	// The words of the first stood earlier on average.
	return min(onlyFirst, onlySecond) > both && sumFirst*onlySecond < sumSecond*onlyFirst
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
