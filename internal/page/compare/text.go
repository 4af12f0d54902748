package compare

import (
	"strings"

	"github.com/lavish-editor/lavish/internal/page/document"
	"github.com/lavish-editor/lavish/internal/protocol"
)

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

// followText returns what some words became, or an empty span and why not.
func (a *Alignment) followText(text span) (span, protocol.PlacementStatus) {
	if a.from == a.to || text.start >= text.end {
		return text, protocol.PlacedGone
	}
	a.pairBlocks()
	quote := a.from.Text[text.start:text.end]
	first, last := a.blockAt(text.start), a.blockAt(text.end-1)
	found := a.throughBlock(first, text)
	if rest := a.throughBlock(last, text); last != first && found.start < found.end && found.end <= rest.start && rest.end-found.start < 3*len(quote) {
		found.end = rest.end
	}
	if a.to.Text[found.start:found.end] != quote && len(quote) >= distinctive {
		// A sentence can move to another paragraph.
		start, matches := findText(a.to.Text, quote)
		if _, before := findText(a.from.Text, quote); matches == 1 && before == 1 {
			return span{start, start + len(quote)}, ""
		}
	}
	return found, a.whyLost(first)
}

func (a *Alignment) blockAt(offset int) int {
	return a.old.byElement[a.from.BlockOf(a.from.Enclosing(offset, offset+1))]
}

// throughBlock maps the part of a span that is in one block into that block's partner.
func (a *Alignment) throughBlock(i int, text span) (found span) {
	b := a.old.blocks[i]
	if b.partner == unpaired || b.Wordless {
		return span{}
	}
	take := func(start, end int) {
		if found.start == found.end {
			found.start = start
		}
		found.end = end
	}
	inside := func(word document.Word) bool { return word.Offset < text.end && text.start < word.End() }
	for _, h := range compareWords(b.Words, a.fresh.blocks[b.partner].Words) {
		overlap := 0
		for n, word := range h.old {
			if !inside(word) {
				continue
			}
			if overlap++; h.same {
				shift := h.fresh[n].Offset - word.Offset
				take(max(word.Offset, text.start)+shift, min(word.End(), text.end)+shift)
			}
		}
		// Replaced words are followed if they were most of what was replaced.
		if !h.same && len(h.fresh) > 0 && 2*overlap > len(h.old) {
			take(h.fresh[0].Offset, h.fresh[len(h.fresh)-1].End())
		}
	}
	return found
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
