package compare

import "slices"

// unit is an element that came or went whole, as far as is known: a paragraph, an item, a row or a card.
type unit struct {
	element int
	kind    kind
	// blocks are those in it that have no partner. There is at least one.
	blocks []int
	// under holds the units that a heading stands over, once they are grouped. Their blocks count as its own.
	under []unit
}

// kind is what two units must share for one to be the other rewritten: their own tags, and their parents'.
type kind struct{ tag, parent string }

func (u unit) isHeading() bool { return isHeading(u.kind.tag) }

func isHeading(tag string) bool {
	return len(tag) == 2 && tag[0] == 'h' && '1' <= tag[1] && tag[1] <= '6'
}

// openUnits groups the blocks that have no partner into units, and those by slot. It also lists the slots in order.
func (s *side) openUnits(fresh *side, reordered map[int]int) ([]slot, map[slot][]unit) {
	var slots []slot
	units := map[slot][]unit{}
	for i, b := range s.blocks {
		if s.isPaired(i) || s.isSecondPiece[i] || b.Wordless && s.isSecondPiece[i-1] {
			continue
		}
		around := s.scopeOf(i)
		at := slot{s.landmark(&around, b.previous, fresh), s.landmark(&around, b.next, fresh)}
		if list, known := reordered[around.element]; known {
			at = slot{list, list}
		}
		if len(units[at]) == 0 {
			slots = append(slots, at)
		}
		units[at] = s.addToUnits(units[at], around.part, i)
	}
	return slots, units
}

// reorderedLists maps each list whose items changed their order to its fresh element, for each side. Neighbours say
// nothing in such a list, so the whole of it is one slot.
func (p *pairing) reorderedLists() (old, fresh map[int]int) {
	old, fresh = map[int]int{}, map[int]int{}
	latest := map[[2]int]int{}
	for i, j := range p.old.partners {
		if j == unpaired || p.old.tagOf(i) != "li" {
			continue
		}
		was, is := p.old.Elements[p.old.blocks[i].Element].Parent, p.fresh.Elements[p.fresh.blocks[j].Element].Parent
		if j < latest[[2]int{was, is}] {
			old[was], fresh[is] = is, is
		}
		latest[[2]int{was, is}] = j
	}
	return old, fresh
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
	if child > s.Elements[outer.element].Last {
		return nil
	}
	units = slices.Grow(units, min(len(outer.blocks), s.countChildren(outer.element)))
	for _, i := range outer.blocks {
		element := s.blocks[i].Element
		if element == outer.element {
			continue
		}
		if element > s.Elements[outer.element].Last {
			break
		}
		for s.Elements[child].Last < element {
			child = s.Elements[child].Last + 1
		}
		units = s.addToUnits(units, child, i)
	}
	return units
}

func (s *side) countChildren(element int) (count int) {
	for child := element + 1; child <= s.Elements[element].Last; child = s.Elements[child].Last + 1 {
		count++
	}
	return count
}

// inSections puts the units that follow each heading under it, so that a section comes or goes whole.
func inSections(units []unit) (grouped []unit) {
	if !slices.ContainsFunc(units, unit.isHeading) {
		return units
	}
	for _, each := range units {
		last := len(grouped) - 1
		switch {
		case each.isHeading():
			each.blocks = slices.Clone(each.blocks)
			grouped = append(grouped, each)
		case last >= 0 && grouped[last].isHeading():
			grouped[last].under = append(grouped[last].under, each)
			grouped[last].blocks = append(grouped[last].blocks, each.blocks...)
		default:
			grouped = append(grouped, each)
		}
	}
	return grouped
}

// introducesPaired reports whether a unit is a section that goes on, past its slot, with text that has a partner.
func (s *side) introducesPaired(u unit) bool {
	next := u.blocks[len(u.blocks)-1] + 1
	return u.isHeading() && next < len(s.blocks) && s.blocks[next].heading == u.blocks[0] && !isHeading(s.tagOf(next))
}
