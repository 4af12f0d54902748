package compare

// unpairStrayLabels undoes the few labels that a table or a drawing shares with another that has replaced it.
// A figure in which something kept its id has not been replaced.
func (m *matcher) unpairStrayLabels() {
	keptBefore, keptAfter := map[int]bool{}, map[int]bool{}
	for was, is := range m.sameIDs {
		keptBefore[was], keptAfter[is] = true, true
	}
	was, is := m.old.inUnrecognisedFigure(keptBefore), m.fresh.inUnrecognisedFigure(keptAfter)
	for i, j := range m.old.partners {
		if j != unpaired && was[i] && is[j] && len(m.old.blocks[i].Text) < distinctive {
			m.unpair(i, j)
		}
	}
}

// inUnrecognisedFigure marks the blocks of each table and drawing that has no counterpart on the other side.
func (s *side) inUnrecognisedFigure(keptID map[int]bool) []bool {
	marked := make([]bool, len(s.blocks))
	for element := 1; element < len(s.Elements); element++ {
		if tag := s.Elements[element].Tag; tag != "table" && tag != "svg" {
			continue
		}
		if first, end := s.within(element); s.lostItsLabels(first, end) && !s.holdsAny(element, keptID) {
			for i := first; i < end; i++ {
				marked[i] = true
			}
		}
		element = s.Elements[element].Last
	}
	return marked
}

// lostItsLabels reports whether a range of blocks has lost its first label, and two thirds of them all.
func (s *side) lostItsLabels(first, end int) bool {
	labels, kept := map[int32]bool{}, map[int32]bool{}
	for i := first; i < end; i++ {
		if s.blocks[i].Wordless {
			continue
		}
		if s.isPaired(i) {
			if len(labels) == 0 {
				return false
			}
			kept[s.blocks[i].text] = true
		}
		labels[s.blocks[i].text] = true
	}
	return 3*len(kept) < len(labels)
}

// holdsAny reports whether one of some elements is inside another.
func (s *side) holdsAny(outer int, elements map[int]bool) bool {
	for element := outer + 1; element <= s.Elements[outer].Last; element++ {
		if elements[element] {
			return true
		}
	}
	return false
}
