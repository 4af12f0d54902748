package compare

import "slices"

// This file notices titles that were handed on, so that a note stays with what a title names.

// changedHands reports whether a title has passed from one section or card to another, as "Option A" does when the
// first option is deleted and the rest are renamed.
func (m *matcher) changedHands(i, j int) bool {
	return m.lostItsSection(i, j) || m.tookAnotherSection(i, j)
}

// tookAnotherSection reports whether a fresh title opens what stood under another old title, which read much like it.
// A row's title is its first cell, which speaks for the others.
func (m *matcher) tookAnotherSection(i, j int) bool {
	inRows := m.old.isCell(i) && m.fresh.isCell(j)
	if inRows {
		i, j = m.old.startOfRow(i), m.fresh.startOfRow(j)
	}
	if m.old.titled(i) == i+1 {
		return false
	}
	title := m.formerTitle(j)
	if title == unpaired || title == i || m.old.tagOf(title) != m.old.tagOf(i) || m.readSame(title, j) {
		return false
	}
	return (!inRows || m.isRenamedRow(title, j)) && m.scale.likeness(title, j) >= lookalike
}

// formerTitle returns the old title of the first block under a fresh one that is unique on both sides, or unpaired.
func (m *matcher) formerTitle(j int) int {
	for under, end := j+1, m.fresh.titled(j); under < end; under++ {
		text := m.fresh.blocks[under].text
		if m.oldTexts[text].count != 1 || m.freshTexts[text].count != 1 {
			continue
		}
		was := int(m.oldTexts[text].block)
		if title := was - (under - j); title >= 0 && m.old.titled(title) > was {
			return title
		}
		break
	}
	return unpaired
}

// isRenamedRow reports whether two rows start with the same values. One value is not enough while the old name is
// still in use, because values pass from row to row in an edit.
func (m *matcher) isRenamedRow(i, j int) bool {
	was, is := m.old.blocks[i+1:m.old.titled(i)], m.fresh.blocks[j+1:m.fresh.titled(j)]
	isNameGone := m.freshTexts[m.old.blocks[i].text].count == 0
	return (len(was) > 1 || isNameGone) && slices.EqualFunc(was, is, func(a, b block) bool { return a.text == b.text })
}

func (s *side) startOfRow(i int) int {
	first, _ := s.within(s.Elements[s.blocks[i].Element].Parent)
	return first
}

// lostItsSection reports whether what a heading introduced now opens another section, as when phases are renumbered.
func (m *matcher) lostItsSection(i, j int) bool {
	if !m.old.introduces(i) {
		return false
	}
	opener, unique := m.onlyMatch(i + 1)
	heading := opener - 1
	if !unique || heading < 0 || heading == j || !m.fresh.introduces(heading) {
		return false
	}
	// A heading that is new has been put between the two. One that is not was handed on.
	return m.oldKeys[m.fresh.blocks[heading].key].count > 0 && m.old.tagOf(i) == m.fresh.tagOf(heading)
}

// titled returns the end of the blocks that a block is the title of, as a heading or as the first in its card.
// It looks no further than a few blocks.
func (s *side) titled(i int) (end int) {
	const most = 4
	if s.introduces(i) {
		for end = i + 1; end < min(i+most, len(s.blocks)) && s.blocks[end].heading == i; {
			end++
		}
		return end
	}
	first, end := s.within(s.Elements[s.blocks[i].Element].Parent)
	if first != i || s.tagOf(i) == "li" {
		return i + 1
	}
	return min(i+most, end)
}

// groupOf returns the blocks that go with one, as far as some distance from it: a heading's section, a term's
// definitions, or else the smallest element that holds it and another.
func (s *side) groupOf(i, distance int) (first, end int) {
	holder := s.holderOf(i)
	first, end = s.within(holder)
	if !s.isTitle(i) {
		return max(first, i-distance), min(end, i+1+distance)
	}
	last := min(end, i+1+distance)
	for end = i + 1; end < last && !s.closes(end, i); {
		end++
	}
	// A card's own words, such as a badge, come before all the blocks in it.
	if first == i-1 && s.blocks[first].Element == holder {
		return first, end
	}
	return i, end
}

// holderOf returns the smallest element that holds a block and another, or the page.
func (s *side) holderOf(i int) int {
	holder := s.blocks[i].Element
	for holder > 0 && s.holdsOneBlock(holder) {
		holder = s.Elements[holder].Parent
	}
	return holder
}

// isTitle reports whether a block's tag says that it names what follows.
func (s *side) isTitle(i int) bool { return isHeading(s.tagOf(i)) || s.tagOf(i) == "dt" }

// closes reports whether a block is a title that ends what an earlier one names.
func (s *side) closes(i, title int) bool {
	isSubheading := isHeading(s.tagOf(title)) && (s.tagOf(i) == "dt" || s.tagOf(i) > s.tagOf(title))
	return s.isTitle(i) && !isSubheading
}
