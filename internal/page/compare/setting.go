package compare

// This file judges a pair by what is around it: its section, its card or row, and the element with an id that holds it.

// home is where the element with an id that held an old block is now.
type home struct {
	// first and end bound its fresh blocks.
	first, end int32
	// searched says that holdsOneAlike has been worked out.
	searched, holdsOneAlike bool
}

// isCopy reports whether a match lies outside the element with an id that held a block, while one like it is inside.
func (m *matcher) isCopy(i, j int) bool {
	if len(m.sameIDs) == 0 {
		return false
	}
	h := &m.homes[i]
	if !h.searched {
		holder := m.old.blocks[i].Element
		for holder > 0 && m.sameIDs[holder] == 0 {
			holder = m.old.Elements[holder].Parent
		}
		first, end := m.fresh.within(m.sameIDs[holder]) // With no such element, this is the whole page.
		if first <= j && j < end {
			return false
		}
		oldFirst, _ := m.old.within(holder)
		expected := first + i - oldFirst
		*h = home{first: int32(first), end: int32(end), searched: true}
		h.holdsOneAlike = m.anyAlike(i, max(expected-reach, first), min(expected+reach, end))
	}
	return h.holdsOneAlike && (j < int(h.first) || j >= int(h.end))
}

// anyAlike reports whether a range of fresh blocks has the old block, or a new one that is like it.
func (m *matcher) anyAlike(i, first, end int) bool {
	for j := first; j < end; j++ {
		key := m.fresh.blocks[j].key
		isAnother := key != m.old.blocks[i].key && m.oldKeys[key].count > 0
		// Once the budget is spent, the cautious answer is that there may be one.
		if !isAnother && (m.budget.isSpent() || m.scale.likeness(i, j) >= 0.6) {
			return true
		}
	}
	return false
}

// sameSetting keeps a few common words, such as "None yet", from carrying a note to
// another section just because they were written there in the same save.
func (m *matcher) sameSetting(i, j int) bool {
	if m.lostItsSection(i, j) {
		return false
	}
	if m.readSame(i-1, j-1) || m.readSame(i+1, j+1) {
		return true
	}
	heading := m.old.blocks[i].heading
	if heading == unpaired || m.old.introduces(i) {
		return true
	}
	sectionRenamed := m.freshKeys[m.old.blocks[heading].key].count == 0
	return sectionRenamed || m.readSame(heading, m.fresh.blocks[j].heading)
}

// readSame reports whether both blocks exist and have the same text.
func (m *matcher) readSame(i, j int) bool {
	if i < 0 || j < 0 || i >= len(m.old.blocks) || j >= len(m.fresh.blocks) {
		return false
	}
	return m.old.blocks[i].text == m.fresh.blocks[j].text
}

// scope is the smallest element around a block that holds a paired one: its card, row or list.
type scope struct {
	block, element int
	// part is the scope's child that holds the block.
	part int
	// first and end bound the scope's blocks, and paired counts those with a partner.
	first, end, paired int
	// leadsTo holds the partners of the block's paired neighbours, or unpaired for one that is outside the scope.
	leadsTo [2]int
	isRow   bool
}

func (s *side) scopeOf(i int) scope {
	element, part := s.blocks[i].Element, s.blocks[i].Element
	for element > 0 && s.pairedWithin(element) == 0 {
		part, element = element, s.Elements[element].Parent
	}
	found := scope{block: i, element: element, part: part, paired: s.pairedWithin(element)}
	found.isRow = s.Elements[element].Tag == "tr"
	found.first, found.end = s.within(element)
	for n, neighbour := range [2]int{s.blocks[i].previous, s.blocks[i].next} {
		found.leadsTo[n] = unpaired
		if found.holds(neighbour) {
			found.leadsTo[n] = s.partners[neighbour]
		}
	}
	return found
}

func (s *scope) holds(block int) bool { return s.first <= block && block < s.end }

func (s *scope) leadsInto(other *scope) bool {
	return other.holds(s.leadsTo[0]) || other.holds(s.leadsTo[1])
}

// sameScope reports whether two blocks stand in the same card, row or list.
func sameScope(was, is *scope) bool {
	if was.paired == 0 && is.paired == 0 {
		return true
	}
	similarSize := 2*was.paired <= 3*is.paired && 2*is.paired <= 3*was.paired
	return similarSize && was.leadsInto(is) && is.leadsInto(was)
}

// sameRole recognises what is known by its place, whatever it says: the title, a term's value, and a cell of a row
// that was recognised by its name. The two blocks have the same tag.
func (m *matcher) sameRole(was, is *scope) bool {
	i, j := was.block, is.block
	switch m.old.tagOf(i) {
	case "h1":
		return m.old.titles == 1 && m.fresh.titles == 1
	case "dd":
		return i > 0 && j > 0 && m.old.tagOf(i-1) == "dt" && m.old.partners[i-1] == j-1
	case "td", "th":
		if !was.isRow || !is.isRow || !sameScope(was, is) {
			return false
		}
		cells := was.end - was.first
		sameColumn := cells == is.end-is.first && i-was.first == j-is.first
		mostlyKnown := 2*was.paired > cells
		return sameColumn && (mostlyKnown || m.old.partners[was.first] == is.first)
	}
	return false
}

// standsAlone reports whether neither block is part of something unrecognised, unless those read the same.
func (m *matcher) standsAlone(was, is *scope) bool {
	if was.paired == 0 || m.old.holdsOneBlock(was.part) && m.fresh.holdsOneBlock(is.part) {
		return true
	}
	before, after := m.old.TextOf(was.part), m.fresh.TextOf(is.part)
	if len(before) != len(after) {
		return false
	}
	return m.sameTexts.get([2]int{was.part, is.part}, len(before), func() bool { return before == after })
}

func (s *side) holdsOneBlock(element int) bool {
	first, end := s.within(element)
	return end-first == 1
}
