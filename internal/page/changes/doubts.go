package changes

import (
	"slices"
	"strings"

	"github.com/lavish-editor/lavish/internal/page/document"
	"github.com/lavish-editor/lavish/internal/protocol"
)

// This file holds the changes that may show in a target in ways that the source does not tell.

// canVouchFor reports whether a target for which no change was found is sure to be as it was.
func (j *Judge) canVouchFor(target Target) bool {
	isListWhole := j.list.HasEarlier && j.list.Total == len(j.list.Changes)
	if target.Now.Line == 0 || !isListWhole {
		return false
	}
	return !slices.ContainsFunc(j.list.Changes, func(change protocol.Change) bool { return j.mayReach(change, target) })
}

func (j *Judge) mayReach(change protocol.Change, target Target) bool {
	switch noun, _, _ := strings.Cut(change.Name, " "); noun {
	case "Script", "Data":
		return j.mayBeScripted(target)
	case "Stylesheet":
		return true
	case "Style":
		// A rule with no selector, such as that of an animation or a font, is used by name.
		return target.Generated || len(change.Selectors) == 0 || !j.matcher().canRead(change.Selectors)
	}
	isInDrawing := j.doc.IsForeign(target.Now.Element)
	return isInDrawing && change.File == j.page && slices.ContainsFunc(change.Elements, j.isPaint)
}

// mayBeScripted reports whether a script seems to write or draw in a target.
func (j *Judge) mayBeScripted(target Target) bool {
	element := target.Now.Element
	quote, _ := strings.CutSuffix(target.Quote, "…")
	readsAsWritten := target.Then.Words != nil || strings.Contains(j.doc.TextOf(element), document.Squeeze(quote))
	if target.Generated || !readsAsWritten || j.doc.TextOf(element) == "" {
		return true
	}
	inside := j.doc.Elements[element : j.doc.Elements[element].Last+1]
	return slices.ContainsFunc(inside, func(e document.Element) bool { return e.Tag == "canvas" || e.ID != "" })
}

// isPaint reports whether an element of a drawing is one that others use, such as a gradient or an arrowhead.
func (j *Judge) isPaint(element int) bool {
	paints := []string{"defs", "lineargradient", "radialgradient", "pattern", "marker", "filter", "symbol"}
	for ; element > 0 && j.doc.IsForeign(element); element = j.doc.Elements[element].Parent {
		if slices.Contains(paints, j.doc.Elements[element].Tag) {
			return true
		}
	}
	return false
}

// isPageWide reports whether a change that reaches a target reaches nearly all others too, and so shows no more care
// for this note than for any.
func (j *Judge) isPageWide(change protocol.Change, target place) bool {
	if len(change.Selectors) == 0 {
		isAround := func(element int) bool { return j.isAround(element, target) && j.holdsPage(element) }
		return change.File == j.page && len(change.Edits) == 0 && slices.ContainsFunc(change.Elements, isAround)
	}
	m := j.matcher()
	if m.matchesAnything(change.Selectors) {
		return true
	}
	if m.matchesWithin(change.Selectors, target.Element, func(element int) bool { return j.holds(target, element) }) {
		return false
	}
	for at := j.doc.Elements[target.Element].Parent; at > 0 && !j.holdsPage(at); at = j.doc.Elements[at].Parent {
		if m.matches(change.Selectors, m.nodes[at]) {
			return false
		}
	}
	return true
}

func (j *Judge) holdsPage(element int) bool {
	const shortestPage = 500
	length := len(j.doc.TextOf(element))
	holdsMost := length > shortestPage && 4*length > 3*len(j.doc.Text)
	return holdsMost || slices.Contains([]string{"html", "body", "main"}, j.doc.Elements[element].Tag)
}
