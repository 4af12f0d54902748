package compare

import (
	"slices"

	"github.com/lavish-editor/lavish/internal/page/document"
	"github.com/lavish-editor/lavish/internal/protocol"
)

// followElement returns what an element became, or 0 and why not.
func (a *Alignment) followElement(element int) (int, protocol.PlacementStatus) {
	if a.from == a.to {
		return element, ""
	}
	if a.from.Elements[element].ID != "" {
		if found := a.sameID()[element]; found > 0 {
			return found, ""
		}
	}
	a.pairBlocks()
	if i, isBlock := a.old.byElement[element]; isBlock {
		if j := a.old.blocks[i].partner; j != unpaired {
			return a.fresh.blocks[j].Element, ""
		}
		return 0, a.whyLost(i)
	}
	if first, end := a.old.within(element); first < end && (a.from.BlockOf(element) == element || a.from.TextOf(element) == "") {
		return a.followContainer(element, first, end)
	}
	return a.followPart(element)
}

func (a *Alignment) whyLost(i int) protocol.PlacementStatus {
	if a.contested[i] {
		return protocol.PlacedAmbiguous
	}
	return protocol.PlacedGone
}

// followContainer finds the element that holds most of what this one held, and little that came from elsewhere.
func (a *Alignment) followContainer(element, first, end int) (int, protocol.PlacementStatus) {
	held := map[int]int{}
	kept, worded, wordedKept := 0, 0, 0
	for _, b := range a.old.blocks[first:end] {
		if !b.Wordless {
			worded++
		}
		if b.partner == unpaired {
			continue
		}
		if kept++; !b.Wordless {
			wordedKept++
		}
		for at := a.fresh.blocks[b.partner].Element; at > 0; at = a.to.Elements[at].Parent {
			held[at]++
		}
	}
	// Fields and shapes alone do not make it the same, when its words have gone.
	if 3*wordedKept < worded {
		return 0, protocol.PlacedGone
	}
	var best []int
	bestShare := 0.5
	for candidate, shared := range held {
		from, to := a.fresh.within(candidate)
		share := float64(shared) / float64(max(kept, a.fresh.pairedBefore[to]-a.fresh.pairedBefore[from]))
		switch _, isBlock := a.fresh.byElement[candidate]; {
		case isBlock || 3*shared < end-first:
		case share > bestShare:
			best, bestShare = []int{candidate}, share
		case share == bestShare && len(best) > 0:
			best = append(best, candidate)
		}
	}
	// Wrappers hold the same blocks, so their tags and attributes have to tell them apart.
	meaning, styling := a.from.Attributes(element)
	sameTag := func(candidate int) bool { return a.to.Elements[candidate].Tag == a.from.Elements[element].Tag }
	sameAttributes := func(candidate int) bool {
		otherMeaning, otherStyling := a.to.Attributes(candidate)
		return sameTag(candidate) && meaning == otherMeaning && styling == otherStyling
	}
	wraps := a.isWrapped(element, kept)
	for _, fits := range []func(int) bool{sameAttributes, func(c int) bool { return sameTag(c) && !wraps }, func(int) bool { return !wraps && kept > 1 }} {
		if fitting := slices.DeleteFunc(slices.Clone(best), func(c int) bool { return !fits(c) }); len(fitting) == 1 {
			return fitting[0], ""
		} else if len(fitting) > 1 {
			return 0, protocol.PlacedAmbiguous
		}
	}
	return 0, protocol.PlacedGone
}

// isWrapped reports whether a parent or child with the same tag held all of the element's surviving blocks, and no others.
func (a *Alignment) isWrapped(element, kept int) bool {
	e := a.from.Elements[element]
	holdsSame := func(other int) bool {
		first, end := a.old.within(other)
		return a.from.Elements[other].Tag == e.Tag && a.old.pairedBefore[end]-a.old.pairedBefore[first] == kept
	}
	for child := element + 1; child <= e.Last; child = a.from.Elements[child].Last + 1 {
		if holdsSame(child) {
			return true
		}
	}
	return holdsSame(e.Parent)
}

// followPart finds a link, a bold phrase or an empty box within what its holder became.
func (a *Alignment) followPart(element int) (int, protocol.PlacementStatus) {
	e := a.from.Elements[element]
	holder := a.from.BlockOf(e.Parent)
	found := 0
	if holder > 0 {
		var lost protocol.PlacementStatus
		if found, lost = a.followElement(holder); found == 0 {
			return 0, lost
		}
	}
	meaning, styling := a.from.Attributes(element)
	alike := func(doc *document.Document, within int) (all []int) {
		for i := within + 1; i <= doc.Elements[within].Last; i++ {
			if doc.Elements[i].Tag != e.Tag || doc.TextOf(i) != a.from.TextOf(element) {
				continue
			}
			if m, s := doc.Attributes(i); e.TextStart < e.TextEnd || m == meaning && s == styling {
				all = append(all, i)
			}
		}
		return all
	}
	before, after := alike(a.from, holder), alike(a.to, found)
	switch {
	case len(before) == len(after):
		return after[slices.Index(before, element)], ""
	case len(after) > 0:
		return 0, protocol.PlacedAmbiguous
	}
	// Reworded, then, if an element with its tag holds just what its words became.
	if words, _ := a.followText(span{e.TextStart, e.TextEnd}); words.start < words.end {
		for at := a.to.Enclosing(words.start, words.end); at > found; at = a.to.Elements[at].Parent {
			if a.to.Elements[at].Tag == e.Tag && a.isNewText(at, holder) {
				return at, ""
			}
		}
	}
	return 0, protocol.PlacedGone
}

// isNewText reports whether nothing in an old holder read as this element does.
func (a *Alignment) isNewText(element, holder int) bool {
	for i := holder + 1; i <= a.from.Elements[holder].Last; i++ {
		if a.from.TextOf(i) == a.to.TextOf(element) {
			return false
		}
	}
	return true
}
