// Package diff relates two revisions of a page.
package diff

import (
	"strings"

	"github.com/lavish-editor/lavish/internal/document"
	"github.com/lavish-editor/lavish/internal/protocol"
)

// Place finds in to the target that was picked in from, which is nil when that
// revision is not known. It only ever trusts an id or a quote that is unique
// in both: "gone" is a good answer, and a wrong element never is.
func Place(target protocol.Target, from, to *document.Document) protocol.Placement {
	if from == nil || target.Element < 1 || target.Element >= len(from.Elements) {
		return search(target, to)
	}
	if target.Kind == protocol.AnchorText {
		if selected, found := selectionIn(from, target); found {
			return placeText(selected, from, to)
		}
	}
	// Text that a script wrote is not in the source; its element has to do.
	element, status := followElement(target.Element, from, to)
	if element == 0 {
		return protocol.Placement{Status: status}
	}
	placement := atElement(to, element, status)
	placement.Offset = target.Offset
	return placement
}

func atElement(doc *document.Document, element int, status protocol.PlacementStatus) protocol.Placement {
	e := &doc.Elements[element]
	return protocol.Placement{Status: status, Element: element, Line: e.Line, EndLine: e.EndLine}
}

func lost(matches int) protocol.PlacementStatus {
	if matches == 0 {
		return protocol.PlacedGone
	}
	return protocol.PlacedAmbiguous
}

func moved(fromLine, toLine int) protocol.PlacementStatus {
	if fromLine == toLine {
		return protocol.PlacedExact
	}
	return protocol.PlacedMoved
}

// search places a target of which only a selector and a quote are known.
func search(target protocol.Target, doc *document.Document) protocol.Placement {
	quote, clipped := quoteOf(target)
	if id := selectedID(target.Selector); id != "" && target.Kind != protocol.AnchorText {
		if element, matches := findElement(doc, hasID(doc, id)); matches == 1 {
			return atElement(doc, element, protocol.PlacedExact)
		}
	}
	if quote == "" || target.Generated {
		return protocol.Placement{Status: protocol.PlacedGone}
	}
	element, matches := findElement(doc, func(i int) bool {
		text := doc.TextOf(i)
		return doc.Elements[i].Tag == target.Tag && (text == quote || clipped && strings.HasPrefix(text, quote))
	})
	if matches == 1 {
		return atElement(doc, element, protocol.PlacedExact)
	}
	start, matches := findText(doc.Text, quote)
	if matches == 1 {
		return atText(doc, span{start, start + len(quote)}, protocol.PlacedExact)
	}
	return protocol.Placement{Status: lost(matches)}
}

// quoteOf returns the squeezed quote, and whether it is only the target's start.
func quoteOf(target protocol.Target) (quote string, clipped bool) {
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
