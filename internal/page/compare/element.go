package compare

import (
	"slices"

	"github.com/lavish-editor/lavish/internal/page/document"
	"github.com/lavish-editor/lavish/internal/review"
)

// followElement returns what an element became, or 0 and why not.
func (a *Alignment) followElement(element int) (int, review.PlacementStatus) {
	if a.from == a.to {
		return element, ""
	}
	if found := a.sameIDs()[element]; found > 0 {
		return found, ""
	}
	p := a.pairs()
	if i, isBlock := p.old.asBlock(element); isBlock {
		if !p.old.isPaired(i) {
			return 0, p.whyLost(i)
		}
		return p.fresh.blocks[p.old.partners[i]].Element, ""
	}
	first, end := p.old.within(element)
	isInlineText := a.from.BlockOf(element) != element && a.from.TextOf(element) != ""
	if first < end && !isInlineText {
		return p.followContainer(element)
	}
	return a.followPart(element)
}

func (p *pairing) whyLost(i int) review.PlacementStatus {
	if p.contested[i] || !p.old.isPaired(i) && p.doubtful[p.old.blocks[i].text] {
		return review.PlacedAmbiguous
	}
	return review.PlacedGone
}

// followPart finds a link, a bold phrase or an empty box within what its holder became.
func (a *Alignment) followPart(element int) (int, review.PlacementStatus) {
	e := a.from.Elements[element]
	holder := a.from.BlockOf(e.Parent)
	found := 0
	if holder > 0 {
		var lost review.PlacementStatus
		found, lost = a.followElement(holder)
		if found == 0 {
			return 0, lost
		}
	}
	before, after := a.twinsOf(element, a.from, holder), a.twinsOf(element, a.to, found)
	switch {
	case len(before) == len(after):
		return after[slices.Index(before, element)], ""
	case len(after) > 0:
		return 0, review.PlacedAmbiguous
	}
	// It was reworded, if an element with its tag holds just what its words became.
	if words, _ := a.followText(textSpan(a.from, element)); !words.isEmpty() {
		for at := a.to.Enclosing(words.start, words.end); at > found; at = a.to.Elements[at].Parent {
			if a.to.Elements[at].Tag == e.Tag && a.isNewText(at, holder) {
				return at, ""
			}
		}
	}
	return 0, review.PlacedGone
}

// twinsOf returns the elements inside another that have an old element's tag and text. If it has no text, they must
// have its attributes too.
func (a *Alignment) twinsOf(element int, doc *document.Document, within int) []int {
	text, attributes := a.from.TextOf(element), attributesOf(a.from, element)
	return slices.DeleteFunc(withTag(doc, within, a.from.Elements[element].Tag), func(other int) bool {
		return doc.TextOf(other) != text || text == "" && attributesOf(doc, other) != attributes
	})
}

func attributesOf(doc *document.Document, element int) [2]string {
	meaning, styling := doc.Attributes(element)
	return [2]string{meaning, styling}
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
