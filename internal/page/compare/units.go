package compare

import "slices"

// unit is an element that came or went whole, as far as is known: a paragraph, an item, a row or a card.
type unit struct {
	element int
	kind    kind
	// blocks are those in it that have no partner. There is at least one.
	blocks []int
}

// kind is what two units must share for one to be the other rewritten: their own tags, and their parents'.
type kind struct{ tag, parent string }

func (u unit) isHeading() bool { return isHeading(u.kind.tag) }

func isHeading(tag string) bool {
	return len(tag) == 2 && tag[0] == 'h' && '1' <= tag[1] && tag[1] <= '6'
}

// openUnits groups the blocks that have no partner into units, and those by slot. It also lists the slots in order.
func (s *side) openUnits(fresh *side) ([]slot, map[slot][]unit) {
	var slots []slot
	units := map[slot][]unit{}
	for i, b := range s.blocks {
		if s.isPaired(i) {
			continue
		}
		around := s.scopeOf(i)
		at := slot{s.landmark(&around, b.previous, fresh), s.landmark(&around, b.next, fresh)}
		if len(units[at]) == 0 {
			slots = append(slots, at)
		}
		units[at] = s.addToUnits(units[at], around.part, i)
	}
	return slots, units
}

// landmark returns the fresh element that stands for a paired neighbour, or 0 if that is outside the scope. It is the
// whole list or table that holds the neighbour, since that is the same neighbour however its items are ordered.
func (s *side) landmark(around *scope, neighbour int, fresh *side) int {
	if !around.holds(neighbour) {
		return 0
	}
	own := s.blocks[neighbour].Element
	found := own
	if s != fresh {
		found = fresh.blocks[s.partners[neighbour]].Element
	}
	for own != around.element && s.Elements[own].Parent != around.element {
		own, found = s.Elements[own].Parent, fresh.Elements[found].Parent
	}
	return found
}

// addToUnits adds a block to the last unit if that is the element, and otherwise starts a unit with it.
func (s *side) addToUnits(units []unit, element, block int) []unit {
	if last := len(units) - 1; last >= 0 && units[last].element == element {
		units[last].blocks = append(units[last].blocks, block)
		return units
	}
	e := &s.Elements[element]
	return append(units, unit{element: element, kind: kind{e.Tag, s.Elements[e.Parent].Tag}, blocks: []int{block}})
}

// unitsIn divides a unit among its element's children.
func (s *side) unitsIn(outer unit) (units []unit) {
	child := outer.element + 1
	for _, i := range outer.blocks {
		element := s.blocks[i].Element
		if element == outer.element {
			continue
		}
		for s.Elements[child].Last < element {
			child = s.Elements[child].Last + 1
		}
		units = s.addToUnits(units, child, i)
	}
	return units
}

// headingsIn returns the indexes of the units that are headings.
func headingsIn(units []unit) (headings []int) {
	for n, each := range units {
		if each.isHeading() {
			headings = append(headings, n)
		}
	}
	return headings
}

func unitsAt(units []unit, indexes []int) (picked []unit) {
	for _, n := range indexes {
		picked = append(picked, units[n])
	}
	return picked
}

// sectionAt returns the units from an index up to the next heading.
func sectionAt(units []unit, start int) []unit {
	if length := slices.IndexFunc(units[start:], unit.isHeading); length >= 0 {
		return units[start : start+length]
	}
	return units[start:]
}
