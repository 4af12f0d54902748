package compare

import (
	"strings"

	"github.com/lavish-editor/lavish/internal/page/diff"

	"github.com/lavish-editor/lavish/internal/page/document"
	"github.com/lavish-editor/lavish/internal/review"
)

// span bounds a part of a document's squeezed text.
type span struct{ start, end int }

func textSpan(doc *document.Document, element int) span {
	return span{doc.Elements[element].TextStart, doc.Elements[element].TextEnd}
}

func (s span) length() int { return s.end - s.start }

func (s span) isEmpty() bool { return s.start >= s.end }

func (s span) overlaps(other span) bool { return s.start < other.end && other.start < s.end }

func (s span) in(doc *document.Document) string { return doc.Text[s.start:s.end] }

// selectionIn finds a selection in the revision where it was made. The offset
// is wrong when scripts have changed the element, so the quote decides.
func selectionIn(doc *document.Document, target review.Target) (span, bool) {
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

// followWords traces some words through the difference of their block, or returns an empty span and why it cannot.
func (a *Alignment) followWords(text span) (span, review.PlacementStatus) {
	if a.from == a.to || text.isEmpty() {
		return text, review.PlacedGone
	}
	quote := text.in(a.from)
	first, last := a.blockAt(text.start), a.blockAt(text.end-1)
	found := a.throughBlock(first, text)
	if last != first && !found.isEmpty() {
		rest := a.throughBlock(last, text)
		if found.end <= rest.start && rest.end-found.start < 3*len(quote) {
			found.end = rest.end
		}
	}
	old := a.pairs().old
	isInKeptCell := old.isPaired(first) && old.isCell(first)
	if found.in(a.to) != quote && len(quote) >= distinctive && !isInKeptCell {
		// A sentence can move to another paragraph.
		start, matches := findText(a.to.Text, quote)
		if _, before := findText(a.from.Text, quote); matches == 1 && before == 1 {
			return span{start, start + len(quote)}, ""
		}
	}
	if found.isEmpty() && a.mayHaveSurvived(first, text) {
		return found, review.PlacedAmbiguous
	}
	return found, a.pairs().whyLost(first)
}

func (a *Alignment) blockAt(offset int) int {
	i, _ := a.pairs().old.asBlock(a.from.BlockOf(a.from.Enclosing(offset, offset+1)))
	return i
}

// hunksAround returns the hunks between an old block and its partner that hold any of a span.
func (a *Alignment) hunksAround(i int, text span) (around []diff.Hunk) {
	old := a.pairs().old
	if !old.isPaired(i) || old.blocks[i].Wordless {
		return nil
	}
	for _, h := range a.compareBlocks(i, old.partners[i]) {
		if len(h.Old) > 0 && text.overlaps(spanOfWords(h.Old)) {
			around = append(around, h)
		}
	}
	return around
}

func spanOfWords(words []document.Word) span { return span{words[0].Offset, words[len(words)-1].End()} }

// throughBlock maps the part of a span that is in one block into that block's partner.
func (a *Alignment) throughBlock(i int, text span) (found span) {
	take := func(part span) {
		if found.isEmpty() {
			found.start = part.start
		}
		found.end = part.end
	}
	for _, h := range a.hunksAround(i, text) {
		first, end := overlapping(h.Old, text)
		if h.Same {
			for n := first; n < end; n++ {
				word, shift := h.Old[n], h.Fresh[n].Offset-h.Old[n].Offset
				take(span{max(word.Offset, text.start) + shift, min(word.End(), text.end) + shift})
			}
		} else if len(h.Fresh) > 0 && 2*(end-first) > len(h.Old) {
			// Replaced words are followed if they were most of what was replaced.
			take(spanOfWords(h.Fresh))
		}
	}
	return found
}

// mayHaveSurvived reports whether some words are still in a stretch that was too long to compare exactly.
func (a *Alignment) mayHaveSurvived(i int, text span) bool {
	for _, h := range a.hunksAround(i, text) {
		isRough := len(h.Fresh) > 0 && len(h.Old)+len(h.Fresh) > diff.ExactWords
		if isRough && strings.Contains(spanOfWords(h.Fresh).in(a.to), text.in(a.from)) {
			return true
		}
	}
	return false
}

// findText returns where quote first stands and how often, counting to two.
func findText(text, quote string) (start, matches int) {
	start = strings.Index(text, quote)
	switch {
	case start < 0:
		return start, 0
	case strings.Contains(text[start+1:], quote):
		return start, 2
	default:
		return start, 1
	}
}
