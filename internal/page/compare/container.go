package compare

import (
	"slices"

	"github.com/lavish-editor/lavish/internal/review"
)

// followContainer finds the element that holds most of what this one held, and little that came from elsewhere.
func (p *pairing) followContainer(element int) (int, review.PlacementStatus) {
	if p.old.lostItsWords(element) {
		return 0, p.whyContainerLost(element)
	}
	best := p.bestHolders(element)
	// Wrappers hold the same blocks, so their tags and attributes have to tell them apart.
	attributes := attributesOf(p.old.Document, element)
	sameTag := func(other int) bool { return p.fresh.Elements[other].Tag == p.old.Elements[element].Tag }
	tests := []func(int) bool{
		func(other int) bool { return sameTag(other) && attributesOf(p.fresh.Document, other) == attributes },
	}
	if !p.old.isWrapped(element) {
		tests = append(tests, sameTag, func(int) bool { return p.old.pairedWithin(element) > 1 })
	}
	for _, fits := range tests {
		fitting := slices.DeleteFunc(slices.Clone(best), func(other int) bool { return !fits(other) })
		if len(fitting) == 1 {
			return fitting[0], ""
		}
		if len(fitting) > 1 {
			return 0, review.PlacedAmbiguous
		}
	}
	return 0, p.whyContainerLost(element)
}

// whyContainerLost does not call an element gone if an unfinished pairing may have missed every block in it.
func (p *pairing) whyContainerLost(element int) review.PlacementStatus {
	if !p.unfinished {
		return review.PlacedGone
	}
	first, end := p.old.within(element)
	for i := first; i < end; i++ {
		if !p.old.isPaired(i) && !p.doubtful[p.old.blocks[i].text] {
			return review.PlacedGone
		}
	}
	return review.PlacedAmbiguous
}

// lostItsWords reports whether two thirds of an element's blocks of text have no partner.
// Fields and shapes alone do not make it the same element.
func (s *side) lostItsWords(element int) bool {
	worded, kept := 0, 0
	first, end := s.within(element)
	for i := first; i < end; i++ {
		if s.blocks[i].Wordless {
			continue
		}
		worded++
		if s.isPaired(i) {
			kept++
		}
	}
	return 3*kept < worded
}

// bestHolders returns the fresh elements that share the greatest part of their paired blocks with an old one.
func (p *pairing) bestHolders(element int) (best []int) {
	first, end := p.old.within(element)
	held := map[int]int{}
	for _, j := range p.old.partners[first:end] {
		if j == unpaired {
			continue
		}
		for at := p.fresh.blocks[j].Element; at > 0; at = p.fresh.Elements[at].Parent {
			held[at]++
		}
	}
	bestShare := 0.5
	for holder, shared := range held {
		if _, isBlock := p.fresh.asBlock(holder); isBlock || 3*shared < end-first {
			continue
		}
		share := float64(shared) / float64(max(p.old.pairedWithin(element), p.fresh.pairedWithin(holder)))
		switch {
		case share > bestShare:
			best, bestShare = []int{holder}, share
		case share == bestShare && len(best) > 0:
			best = append(best, holder)
		}
	}
	return best
}

// isWrapped reports whether a parent or child with the same tag holds just the element's paired blocks.
func (s *side) isWrapped(element int) bool {
	e := s.Elements[element]
	holdsSame := func(other int) bool {
		return s.Elements[other].Tag == e.Tag && s.pairedWithin(other) == s.pairedWithin(element)
	}
	for child := element + 1; child <= e.Last; child = s.Elements[child].Last + 1 {
		if holdsSame(child) {
			return true
		}
	}
	return holdsSame(e.Parent)
}
