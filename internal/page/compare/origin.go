package compare

import (
	"crypto/sha256"
	"hash/maphash"
	"slices"
	"strings"

	"github.com/lavish-editor/lavish/internal/page/diff"
	"github.com/lavish-editor/lavish/internal/page/document"
	"github.com/lavish-editor/lavish/internal/review"
)

// This file follows a target through many revisions, one at a time, without going back to the one it was picked in.

// maxOriginText is the most text of which an Origin keeps the words.
const maxOriginText = 4 << 10

// An Origin knows this many of the blocks on each side of its target.
const knownNeighbours = 16

var neighbourSeed = maphash.MakeSeed()

// Origin is as much of a target's first revision as is needed to say how the target has changed since. It keeps no
// document alive.
type Origin struct {
	line int
	// isSelection says that it is words, and isScripted that its text is not in the source. Otherwise it is an element.
	isSelection, isScripted bool
	text                    [sha256.Size]byte
	// words is nil if there are too many.
	words  []document.Word
	around [2]string
	// neighbours holds the hashes of the texts of the blocks that stood near it.
	neighbours []uint64
}

// OriginOf returns nil for a target that the earlier revision does not have. It also does while the page has not
// changed, since the first comparison is with the target's own revision anyway.
func (a *Alignment) OriginOf(target review.Target) *Origin {
	if a.from == a.to || target.Element < 1 || target.Element >= len(a.from.Elements) {
		return nil
	}
	origin := &Origin{line: a.from.Elements[target.Element].Line}
	text := textSpan(a.from, target.Element)
	if selected, found := selectionIn(a.from, target); found && target.Kind == review.AnchorText {
		text = selected
		around := wordsAround(a.from, selected)
		origin.isSelection, origin.line = true, a.from.LineAt(selected.start)
		origin.around = [2]string{strings.Clone(around[0]), strings.Clone(around[1])}
	} else if target.Generated || target.Kind == review.AnchorText {
		origin.isScripted = true
		return origin
	}
	origin.text = sha256.Sum256([]byte(text.in(a.from)))
	origin.neighbours = a.pairs().old.neighboursOf(a.from.BlockOf(target.Element))
	if text.length() > maxOriginText {
		return origin
	}
	origin.words = []document.Word{}
	for _, word := range a.pairs().old.wordsIn(text) {
		word.Text = strings.Clone(word.Text)
		origin.words = append(origin.words, word)
	}
	return origin
}

// neighboursOf returns the hashes of the texts of the blocks before and after an element.
func (s *side) neighboursOf(element int) (hashes []uint64) {
	first, end := s.within(element)
	before := s.blocks[max(first-knownNeighbours, 0):first]
	after := s.blocks[end:min(end+knownNeighbours, len(s.blocks))]
	for _, b := range slices.Concat(before, after) {
		hashes = append(hashes, maphash.String(neighbourSeed, b.Text))
	}
	return hashes
}

// readsAsANeighbour reports whether an element of the later revision lies in a block that reads as one that stood near
// the target. That may be the neighbour itself, deleted by one save and brought back by another.
func (a *Alignment) readsAsANeighbour(origin *Origin, element int) bool {
	fresh := a.pairs().fresh
	j, isBlock := fresh.asBlock(a.to.BlockOf(element))
	return isBlock && slices.Contains(origin.neighbours, maphash.String(neighbourSeed, fresh.blocks[j].Text))
}

// Carry takes a target's placement in the earlier revision on to the later one. The result says how the target differs
// from its origin. It reports false if only a comparison with the target's first revision can tell.
func (a *Alignment) Carry(origin *Origin, last review.Placement) (review.Placement, bool) {
	placement, found := a.follow(origin, last)
	if !found {
		return placement, false
	}
	if placement.Line != origin.line {
		placement.Status = review.PlacedMoved
	}
	if origin.isScripted {
		placement.Offset, placement.Length, placement.Editable = last.Offset, last.Length, false
		return placement, true
	}

	was, is := spanOf(last, a.from), spanOf(placement, a.to)
	if origin.isSelection && wordsAround(a.to, is) != origin.around {
		placement.Status = review.PlacedChanged
	}
	switch {
	case sha256.Sum256([]byte(is.in(a.to))) == origin.text:
		return placement, true
	case was.in(a.from) == is.in(a.to):
		placement.Words = last.Words
	case a.readsAsANeighbour(origin, placement.Element):
		return placement, false
	case origin.words != nil && is.length() <= maxOriginText:
		placement.Words = diff.Show(diff.Words(origin.words, a.pairs().fresh.wordsIn(is)))
	default:
		return placement, false
	}
	placement.Status = review.PlacedChanged
	return placement, true
}

// BlockAfter returns the block of the later revision that holds a target placed in the earlier one, if any does.
func (a *Alignment) BlockAfter(origin *Origin, last review.Placement) (int, bool) {
	placement, found := a.follow(origin, last)
	return a.to.BlockOf(placement.Element), found
}

func (a *Alignment) follow(origin *Origin, last review.Placement) (review.Placement, bool) {
	if origin.isSelection {
		text, _ := a.followText(spanOf(last, a.from))
		if text.isEmpty() {
			return review.Placement{}, false
		}
		return atText(a.to, text), true
	}
	element, _ := a.followElement(last.Element)
	if element == 0 {
		return review.Placement{}, false
	}
	return atElement(a.to, element), true
}

func spanOf(placement review.Placement, doc *document.Document) span {
	start, end := SpanOf(placement, doc)
	return span{start, end}
}

// WasThere reports whether an element of the later revision lies in a block that the earlier one had too.
func (a *Alignment) WasThere(element int) bool {
	if a.from == a.to {
		return true
	}
	fresh := a.pairs().fresh
	block, isBlock := fresh.asBlock(a.to.BlockOf(element))
	return isBlock && fresh.isPaired(block)
}
