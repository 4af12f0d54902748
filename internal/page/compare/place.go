package compare

import (
	"strings"

	"github.com/lavish-editor/lavish/internal/page/document"
	"github.com/lavish-editor/lavish/internal/review"
)

// Place finds in the later revision a target that was picked in the earlier one.
func (a *Alignment) Place(target review.Target) review.Placement {
	if target.Element < 1 || target.Element >= len(a.from.Elements) {
		return Search(target, a.to)
	}
	if selected, found := selectionIn(a.from, target); found && target.Kind == review.AnchorText {
		return a.placeSelection(selected)
	}
	element, lost := a.followElement(target.Element)
	if element == 0 {
		return review.Placement{Status: lost}
	}
	placement, line := atElement(a.to, element), a.from.Elements[target.Element].Line
	if target.Generated || target.Kind == review.AnchorText {
		// What a script wrote is not in the source; its container has to do.
		placement.Offset, placement.Length, placement.Editable = target.Offset, target.Length, false
		return a.compared(placement, line, span{}, span{})
	}
	return a.compared(placement, line, textSpan(a.from, target.Element), textSpan(a.to, element))
}

func (a *Alignment) placeSelection(selected span) review.Placement {
	text, lost := a.followText(selected)
	if text.isEmpty() {
		return review.Placement{Status: lost}
	}
	placement := a.compared(atText(a.to, text), a.from.LineAt(selected.start), selected, text)
	if wordsAround(a.from, selected) != wordsAround(a.to, text) {
		placement.Status = review.PlacedChanged
	}
	return placement
}

// wordsAround returns what stands on each side of a selection, within its block.
func wordsAround(doc *document.Document, text span) [2]string {
	const near = 16
	block := textSpan(doc, doc.BlockOf(doc.Enclosing(text.start, text.end)))
	before := span{max(text.start-near, block.start), text.start}
	after := span{text.end, min(text.end+near, block.end)}
	return [2]string{before.in(doc), after.in(doc)}
}

// withTag returns the elements inside another that have a tag.
func withTag(doc *document.Document, within int, tag string) (all []int) {
	for at := within + 1; at <= doc.Elements[within].Last; at++ {
		if doc.Elements[at].Tag == tag {
			all = append(all, at)
		}
	}
	return all
}

// compared completes a placement with how the target differs from what it was.
func (a *Alignment) compared(placement review.Placement, line int, was, is span) review.Placement {
	if was.in(a.from) != is.in(a.to) {
		placement.Status, placement.Words = review.PlacedChanged, a.showSpans(was, is)
	} else if line != placement.Line {
		placement.Status = review.PlacedMoved
	}
	return placement
}

// SpanOf returns the part of a document's text that a placement in it covers.
func SpanOf(placement review.Placement, doc *document.Document) (start, end int) {
	e := doc.Elements[placement.Element]
	if placement.Length == 0 {
		return e.TextStart, e.TextEnd
	}
	start = min(e.TextStart+max(placement.Offset, 0), len(doc.Text))
	return start, start + min(max(placement.Length, 0), len(doc.Text)-start)
}

func atElement(doc *document.Document, element int) review.Placement {
	e := &doc.Elements[element]
	return review.Placement{
		Status: review.PlacedExact, Element: element, Line: e.Line, EndLine: e.EndLine,
		Editable: doc.IsOneRun(e.TextStart, e.TextEnd),
	}
}

func atText(doc *document.Document, text span) review.Placement {
	element := doc.Enclosing(text.start, text.end)
	return review.Placement{
		Status: review.PlacedExact, Element: element,
		Offset: text.start - doc.Elements[element].TextStart, Length: text.end - text.start,
		Line: doc.LineAt(text.start), EndLine: doc.LineAt(text.end - 1), Editable: doc.IsOneRun(text.start, text.end),
	}
}

// Search places a target of which only a selector and a quote are known.
func Search(target review.Target, doc *document.Document) review.Placement {
	quote, clipped := quoteOf(target)
	if id := selectedID(target.Selector); id != "" && target.Kind != review.AnchorText && !target.Generated {
		if element := uniqueIDs(doc)[id]; element > 0 {
			return atElement(doc, element)
		}
	}
	if quote == "" || target.Generated && target.Kind != review.AnchorText {
		return review.Placement{Status: review.PlacedGone}
	}
	var elements []int
	for i := range doc.Elements {
		if doc.Elements[i].Tag != target.Tag {
			continue
		}
		if text := doc.TextOf(i); text == quote || clipped && strings.HasPrefix(text, quote) {
			elements = append(elements, i)
		}
	}
	start, matches := findText(doc.Text, quote)
	switch {
	case len(elements) == 1:
		return atElement(doc, elements[0])
	case matches == 1:
		return atText(doc, span{start, start + len(quote)})
	case matches > 1:
		return review.Placement{Status: review.PlacedAmbiguous}
	}
	return review.Placement{Status: review.PlacedGone}
}

// quoteOf returns the squeezed quote, and whether it is only the target's start.
func quoteOf(target review.Target) (quote string, clipped bool) {
	quote, clipped = strings.CutSuffix(target.Quote, "…")
	return document.Squeeze(quote), clipped
}

// selectedID returns the id of a selector such as "#risks" or "h2#risks".
func selectedID(selector string) string {
	_, id, _ := strings.Cut(selector, "#")
	if strings.ContainsAny(id, " >+~.:[#,") {
		return ""
	}
	return id
}
