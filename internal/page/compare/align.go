// Package compare relates two revisions of a page: which block became which, and where a note's target went.
package compare

import (
	"sync"

	"github.com/lavish-editor/lavish/internal/page/diff"

	"github.com/lavish-editor/lavish/internal/page/document"
	"github.com/lavish-editor/lavish/internal/review"
)

// Alignment pairs the blocks of two revisions. It only makes pairs that it is
// sure of: "gone" is a good answer, and a wrong element never is.
// It is safe for concurrent use.
type Alignment struct {
	from, to *document.Document

	// Each of these does its work when it is first called, which for one revision is never.
	sameIDs func() map[int]int
	pairs   func() *pairing

	// Only long texts are remembered, so that many notes on one of them cost about as much as a single note.
	blockHunks memo[[2]int, []diff.Hunk]
	shownSpans memo[[2]span, []review.Words]

	// wordless maps an element to how it was followed. A memo would not do, since that work calls itself.
	wordless sync.Map
}

// Align relates an earlier revision to a later one.
func Align(from, to *document.Document) *Alignment {
	if from.SameFile(to) {
		from = to
	}
	a := &Alignment{from: from, to: to}
	a.sameIDs = sync.OnceValue(func() map[int]int { return matchIDs(from, to) })
	a.pairs = sync.OnceValue(func() *pairing { return pairBlocks(from, to, a.sameIDs()) })
	return a
}

// Size estimates the bytes that the alignment holds once it has been used, without its two documents.
// It never changes, and does not wait for a comparison that is running.
func (a *Alignment) Size() int {
	const fixed, perElement, perTextByte = 1 << 10, 180, 12
	if a.from == a.to {
		return fixed
	}
	elements := len(a.from.Elements) + len(a.to.Elements)
	return fixed + perElement*elements + perTextByte*(len(a.from.Text)+len(a.to.Text))
}
