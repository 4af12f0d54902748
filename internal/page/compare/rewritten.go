package compare

import (
	"github.com/lavish-editor/lavish/internal/page/diff"
	"github.com/lavish-editor/lavish/internal/page/document"
	"github.com/lavish-editor/lavish/internal/review"
)

// This file follows a selection whose own words did not survive.

// followText returns what a selection became, or an empty span and why not. Where its own words cannot be traced
// through a rewrite, it becomes all that was written in their place.
func (a *Alignment) followText(text span) (span, review.PlacementStatus) {
	found, lost := a.followWords(text)
	if a.from == a.to || text.isEmpty() || found.in(a.to) == text.in(a.from) {
		return found, lost
	}
	i := a.blockAt(text.start)
	isInOneBlock := i == a.blockAt(text.end-1)
	if moved := a.inSecondPiece(i, text); isInOneBlock && !moved.isEmpty() {
		return moved, ""
	}
	if found.isEmpty() && lost == review.PlacedGone || isInOneBlock && a.isRewritten(i) {
		return a.narrowed(a.withinLabel(a.replacementOf(i, text), text), text), lost
	}
	return found, lost
}

// withinLabel cuts a replacement down to the label or link that the old words were in, if that is still there.
func (a *Alignment) withinLabel(replacement, text span) span {
	label := a.from.Enclosing(text.start, text.end)
	if replacement.isEmpty() || a.from.BlockOf(label) == label {
		return replacement
	}
	found, _ := a.followElement(label)
	words := textSpan(a.to, found)
	if found == 0 || !words.overlaps(replacement) {
		return replacement
	}
	return span{max(words.start, replacement.start), min(words.end, replacement.end)}
}

// isRewritten reports whether so little of a block is left in its partner that they share words only by chance.
func (a *Alignment) isRewritten(i int) bool {
	old := a.pairs().old
	if !old.isPaired(i) || old.blocks[i].Wordless || len(old.blocks[i].Text) > longText {
		return false
	}
	kept, written := 0, 0
	for _, h := range a.compareBlocks(i, old.partners[i]) {
		if h.Same {
			kept += lengthOf(h.Fresh)
		} else {
			written += lengthOf(h.Fresh)
		}
	}
	return kept < written && 3*kept < len(old.blocks[i].Text)
}

func lengthOf(words []document.Word) (length int) {
	for _, word := range words {
		length += len(word.Text)
	}
	return length
}

// replacementOf returns what was written in place of some words of a block: the whole block if that was rewritten, and
// otherwise the stretch that replaced them. It is empty if they were only deleted.
func (a *Alignment) replacementOf(i int, text span) span {
	p := a.pairs()
	if a.isRewritten(i) {
		return spanOfWords(p.fresh.words(p.old.partners[i]))
	}
	for _, h := range a.hunksAround(i, text) {
		if !h.Same && len(h.Fresh) > 0 && len(h.Old)+len(h.Fresh) <= diff.ExactWords {
			return spanOfWords(h.Fresh)
		}
	}
	return span{}
}

// narrowed returns the one place in a stretch of the later revision that has some old words, or else the stretch.
func (a *Alignment) narrowed(stretch, text span) span {
	start, matches := findText(stretch.in(a.to), text.in(a.from))
	if matches != 1 {
		return stretch
	}
	found := span{stretch.start + start, stretch.start + start + text.length()}
	// "24" is not to be found in "240".
	if words := a.pairs().fresh.wordsIn(found); len(words) == 0 || spanOfWords(words) != found {
		return stretch
	}
	return found
}
