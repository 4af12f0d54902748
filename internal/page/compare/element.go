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
	if found := a.sameIDs()[element]; found > 0 && (!hasSerialID(a.from, element) || !a.pairs().lostIDs[element]) {
		return found, ""
	}
	if found := a.pairs().cells[element]; found > 0 {
		return found, ""
	}
	if a.from.TextOf(element) == "" {
		return a.followWordlessOnce(element)
	}
	return a.followByContent(element)
}

// followed is what an element became, or 0 and why not.
type followed struct {
	element int
	lost    review.PlacementStatus
}

// followWordlessOnce remembers its answers, because each level of nested boxes may ask twice for the one above.
func (a *Alignment) followWordlessOnce(element int) (int, review.PlacementStatus) {
	stored, _ := a.wordless.Load(element)
	result, known := stored.(followed)
	if !known {
		result.element, result.lost = a.followWordless(element)
		a.wordless.Store(element, result)
	}
	return result.element, result.lost
}

// followWordless trusts the pairs of any pictures, shapes and fields in an element, then its place, and last its
// attributes.
func (a *Alignment) followWordless(element int) (int, review.PlacementStatus) {
	p, parent := a.pairs(), a.from.Elements[element].Parent
	if p.old.pairedWithin(element) > 0 {
		return a.followByContent(element)
	}
	around, lost := a.surroundingsOf(element)
	if lost != "" {
		if first, end := p.old.within(element); first == end && a.from.BlockOf(parent) == parent {
			return 0, lost
		}
		return a.followByContent(element)
	}
	if found := a.inSamePlace(element, around); found > 0 && p.fresh.pairedWithin(found) == 0 {
		return found, ""
	}
	found, lost := a.followByContent(element)
	if around.isSurvivingSibling(found) {
		return 0, review.PlacedAmbiguous
	}
	return found, lost
}

// followByContent finds an element by the blocks that it is, holds or is part of.
func (a *Alignment) followByContent(element int) (int, review.PlacementStatus) {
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
	if words := textSpan(a.from, element); !words.isEmpty() {
		if moved := a.inSecondPiece(a.blockAt(words.start), words); !moved.isEmpty() {
			found = a.to.BlockOf(a.to.Enclosing(moved.start, moved.end))
		}
	}
	before, after := a.twinsOf(element, a.from, holder), a.twinsOf(element, a.to, found)
	if len(before) == len(after) {
		return after[slices.Index(before, element)], ""
	}
	if successor := a.successorOf(element, holder, found); successor > 0 {
		return successor, ""
	}
	if len(after) > 0 {
		return 0, review.PlacedAmbiguous
	}
	// It was reworded, if an element with its tag holds just what its words became.
	if words, _ := a.followWords(textSpan(a.from, element)); !words.isEmpty() {
		for at := a.to.Enclosing(words.start, words.end); at > found; at = a.to.Elements[at].Parent {
			if a.to.Elements[at].Tag == e.Tag && a.isNewText(at, holder) {
				return at, ""
			}
		}
	}
	return 0, review.PlacedGone
}

// successorOf returns the label that stands where one stood among those with its tag, or 0. There must be as many as
// before, and its words must have taken the old one's place. Unless all the others are as they were, they must also be
// new, or the labels may just have moved up.
func (a *Alignment) successorOf(element, holder, freshHolder int) int {
	tag := a.from.Elements[element].Tag
	before, after := withTag(a.from, holder, tag), withTag(a.to, freshHolder, tag)
	if len(before) != len(after) {
		return 0
	}
	successor := after[slices.Index(before, element)]
	was, is := textSpan(a.from, element), textSpan(a.to, successor)
	if was.isEmpty() || is.isEmpty() || !a.standsIn(was, is) {
		return 0
	}
	isKept := func(old, fresh int) bool { return old == element || a.from.TextOf(old) == a.to.TextOf(fresh) }
	if slices.EqualFunc(before, after, isKept) || was.in(a.from) == is.in(a.to) || a.isNewText(successor, holder) {
		return successor
	}
	return 0
}

// standsIn reports whether some fresh words are among those that took the place of some old ones.
func (a *Alignment) standsIn(was, is span) bool {
	i := a.blockAt(was.start)
	return a.throughBlock(i, was).overlaps(is) || a.replacementOf(i, was).overlaps(is)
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
