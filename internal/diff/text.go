package diff

import (
	"strings"

	"github.com/lavish-editor/lavish/internal/document"
	"github.com/lavish-editor/lavish/internal/protocol"
)

// surroundingBytes is how much text on each side tells a repeated quote apart.
const surroundingBytes = 32

// distinctive is the length past which the same words are taken for the same passage wherever they stand.
const distinctive = 32

// span bounds a part of a document's squeezed text.
type span struct{ start, end int }

// selectionIn finds a selection in the revision where it was made. The offset
// is wrong when scripts have changed the element, so the quote has the last word.
func selectionIn(doc *document.Document, target protocol.Target) (span, bool) {
	quote, _ := quoteOf(target)
	if quote == "" {
		return span{}, false
	}
	element := &doc.Elements[target.Element]
	start := element.TextStart + min(max(target.Offset, 0), len(doc.Text)-element.TextStart)
	if !strings.HasPrefix(doc.Text[start:], quote) {
		offset, matches := findText(doc.TextOf(target.Element), quote)
		if matches != 1 || target.Generated {
			return span{}, false
		}
		start = element.TextStart + offset
	}
	return span{start, start + min(max(target.Length, len(quote)), len(doc.Text)-start)}, true
}

func placeText(selected span, from, to *document.Document) protocol.Placement {
	start, matches := followText(selected, from, to)
	if start < 0 {
		return protocol.Placement{Status: lost(matches)}
	}
	status := moved(from.LineAt(selected.start), to.LineAt(start))
	return atText(to, span{start, start + selected.end - selected.start}, status)
}

// followText returns where the selected text starts in to, or -1.
func followText(selected span, from, to *document.Document) (start, matches int) {
	if from == to {
		return selected.start, 1
	}
	quote := from.Text[selected.start:selected.end]
	start, matches = uniqueTextInBoth(from.Text, to.Text, quote)
	if start >= 0 && len(quote) < distinctive && !keepsANeighbour(selected, from, start, to) && !keepsItsElement(selected, from, start, to) {
		return -1, 0
	}
	if start >= 0 || matches == 0 {
		return start, matches
	}
	if holder := from.Enclosing(selected.start, selected.end); holder > 0 {
		if found, _ := followElement(holder, from, to); found > 0 {
			before, after := from.TextOf(holder), to.TextOf(found)
			offset := selected.start - from.Elements[holder].TextStart
			if before != after {
				offset, _ = uniqueTextInBoth(before, after, quote)
			}
			if offset >= 0 {
				return to.Elements[found].TextStart + offset, 1
			}
		}
	}
	wide := span{max(selected.start-surroundingBytes, 0), min(selected.end+surroundingBytes, len(from.Text))}
	if start, _ = uniqueTextInBoth(from.Text, to.Text, from.Text[wide.start:wide.end]); start >= 0 {
		return start + selected.start - wide.start, 1
	}
	return -1, matches
}

// keepsANeighbour reports whether the words just before a span, or just after it, are the same in to.
func keepsANeighbour(was span, from *document.Document, start int, to *document.Document) bool {
	const near = 8
	before, after := from.Text[max(was.start-near, 0):was.start], from.Text[was.end:min(was.end+near, len(from.Text))]
	return before != "" && strings.HasSuffix(to.Text[:start], before) || after != "" && strings.HasPrefix(to.Text[start+was.end-was.start:], after)
}

// keepsItsElement reports whether selected words are still in the element that held them.
func keepsItsElement(was span, from *document.Document, start int, to *document.Document) bool {
	holder := from.Enclosing(was.start, was.end)
	if holder == 0 {
		return true
	}
	found, _ := followElement(holder, from, to)
	return found > 0 && to.Elements[found].TextStart <= start && start < to.Elements[found].TextEnd
}

func uniqueTextInBoth(before, after, quote string) (start, matches int) {
	start, matches = findText(after, quote)
	if _, earlier := findText(before, quote); earlier != 1 || matches != 1 {
		return -1, matches
	}
	return start, matches
}

// findText returns where quote first stands and how often, counting to two.
func findText(text, quote string) (start, matches int) {
	switch start = strings.Index(text, quote); {
	case start < 0:
		return start, 0
	case strings.Contains(text[start+1:], quote):
		return start, 2
	default:
		return start, 1
	}
}

func atText(doc *document.Document, text span, status protocol.PlacementStatus) protocol.Placement {
	element := doc.Enclosing(text.start, text.end)
	return protocol.Placement{
		Status: status, Element: element, Offset: text.start - doc.Elements[element].TextStart,
		Line: doc.LineAt(text.start), EndLine: doc.LineAt(text.end - 1),
	}
}
