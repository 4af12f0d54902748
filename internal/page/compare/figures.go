package compare

// unpairStrayLabels undoes the few labels that a table or a drawing shares with another that has replaced it.
func (p *pairing) unpairStrayLabels() {
	was, is := p.old.inUnrecognisedFigure(), p.fresh.inUnrecognisedFigure()
	for i, j := range p.old.partners {
		if j != unpaired && was[i] && is[j] && len(p.old.blocks[i].Text) < distinctive {
			p.old.partners[i], p.fresh.partners[j] = unpaired, unpaired
		}
	}
}

// inUnrecognisedFigure marks the blocks of each table and drawing that has no counterpart on the other side.
func (s *side) inUnrecognisedFigure() []bool {
	marked := make([]bool, len(s.blocks))
	for element := 1; element < len(s.Elements); element++ {
		if tag := s.Elements[element].Tag; tag != "table" && tag != "svg" {
			continue
		}
		if first, end := s.within(element); s.lostItsLabels(first, end) {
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
