package compare

import "slices"

// This file checks the pairs, whichever rule made them: a note never passes to a twin, such as "Cost" in
// the next card, when the container of that twin has survived.

// container is a run of blocks that belong together: those of an element, or a heading and what stands under it.
type container struct {
	first, end int32
	parent     *container
	// level is the tag of a section's heading, and holder the element that the section cannot outlast.
	level  string
	holder int
	// was is the old container that a fresh one is known to be, or nil.
	was *container
}

func (c *container) holds(i int) bool { return int(c.first) <= i && i < int(c.end) }

// outline tells what contains each block of a side, and where each text stands.
type outline struct {
	*side
	innermost []*container
	// withText lists the blocks by the number of their text. It is filled when it is first needed.
	withText map[int32][]int32
}

func outlineOf(s *side) *outline {
	o := &outline{side: s, innermost: make([]*container, len(s.blocks))}
	// An element's only heading names the whole of it, and opens no section.
	headings := map[int]int{}
	for element := range s.Elements {
		if e := &s.Elements[element]; isHeading(e.Tag) {
			headings[e.Parent]++
		}
	}
	open := &container{end: int32(len(s.blocks))}
	for element := range s.Elements {
		first, end := s.within(element)
		if first == end {
			continue
		}
		for !open.holds(first) {
			open = open.parent
		}
		if e := &s.Elements[element]; isHeading(e.Tag) && headings[e.Parent] > 1 {
			for ; open.holder == e.Parent && open.level >= e.Tag; open = open.parent {
				open.end = int32(first)
			}
			_, sectionEnd := s.within(e.Parent)
			open = &container{first: int32(first), end: int32(sectionEnd), parent: open, level: e.Tag, holder: e.Parent}
		}
		if end-first > 1 {
			open = &container{first: int32(first), end: int32(end), parent: open}
		}
		o.innermost[first] = open
	}
	return o
}

// count returns how many blocks of a container have a text.
func (o *outline) count(text int32, in *container) int {
	if o.withText == nil {
		o.withText = map[int32][]int32{}
		for i, b := range o.blocks {
			o.withText[b.text] = append(o.withText[b.text], int32(i))
		}
	}
	first, _ := slices.BinarySearch(o.withText[text], in.first)
	end, _ := slices.BinarySearch(o.withText[text], in.end)
	return end - first
}

// unpairStrayTwins undoes each pair whose fresh block is known, by a container that it is in, to be another old one.
func (m *matcher) unpairStrayTwins() {
	var old, fresh *outline
	for j, i := range m.fresh.partners {
		had := m.oldTexts[m.fresh.blocks[j].text]
		hasTwin := had.count > 1 || had.count == 1 && int(had.block) != i
		if i == unpaired || !hasTwin || m.sameIDs[m.old.blocks[i].Element] > 0 || m.settled[i] {
			continue
		}
		if old == nil {
			old, fresh = outlineOf(m.old), outlineOf(m.fresh)
			m.findSurvivors(old, fresh)
		}
		if isAnotherTwin(old, fresh, i, j) {
			m.unpair(i, j)
		}
	}
}

// findSurvivors tells each fresh container what it was. It is known by a block of its own whose text each revision has
// just once: its heading, unless that was handed on, and otherwise the first.
func (m *matcher) findSurvivors(old, fresh *outline) {
	for j, b := range m.fresh.blocks {
		own, i := fresh.innermost[j], int(m.oldKeys[b.key].block)
		isUnique := m.oldKeys[b.key].count == 1 && m.freshKeys[b.key].count == 1
		if isUnique && (own.was == nil || isHeading(m.fresh.tagOf(j))) && !m.wasRenumbered(i, j) {
			own.was = old.innermost[i]
		}
	}
}

// wasRenumbered reports whether a title now names what had one much like it, as "Option A" may name "Option B".
func (m *matcher) wasRenumbered(i, j int) bool {
	former := m.fresh.partners[j]
	if former == unpaired || former == i {
		return false
	}
	return m.settled[former] || m.changedHands(i, j) && m.scale.likeness(former, j) >= lookalike
}

// isAnotherTwin reports whether a fresh block is in a container that an old block was not in, and that had as many
// blocks with its text as it has now.
func isAnotherTwin(old, fresh *outline, i, j int) bool {
	text := fresh.blocks[j].text
	for c := fresh.innermost[j]; c != nil; c = c.parent {
		if c.was != nil && !c.was.holds(i) && old.count(text, c.was) >= fresh.count(text, c) {
			return true
		}
	}
	return false
}
