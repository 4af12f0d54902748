package file

import (
	"strings"

	"github.com/lavish-editor/lavish/internal/page/document"
	"github.com/lavish-editor/lavish/internal/review"
)

// This file decides, without a comparison, that a target which was gone or ambiguous still is.

// A target's words are looked for in about this many pieces, of this many characters.
const (
	piecesOfTarget = 8
	pieceLength    = 6
)

// isStillLost reports whether nothing like the target has come or gone since its last sighting.
func (l locator) isStillLost(last sighting, target review.Target) (bool, error) {
	if target.Quote == "" || target.Generated {
		return false, nil
	}
	previous, err := l.file.document(l.history, last.revision.Number)
	if previous == nil {
		return false, err
	}
	difference, known := l.differences[last.revision.Number]
	if !known {
		difference = differenceBetween(previous, l.doc)
		l.differences[last.revision.Number] = difference
	}
	return !hasLikeness(difference, target), nil
}

// differenceBetween returns the text of the blocks that one page has more often than the other.
func differenceBetween(before, after *document.Document) string {
	surplus := map[string]int{}
	for _, block := range before.BlockTexts() {
		surplus[block.Text]--
	}
	for _, block := range after.BlockTexts() {
		surplus[block.Text]++
	}
	var difference strings.Builder
	for text, count := range surplus {
		if count != 0 {
			difference.WriteString(text + "\n")
		}
	}
	return difference.String()
}

// hasLikeness reports whether a text has a target's words, or a third of their pieces. A target that comes back
// reworded brings back most of them, and other words have few by chance.
func hasLikeness(text string, target review.Target) bool {
	quote := squeezedQuote(target)
	if strings.Contains(text, quote) {
		return true
	}
	characters := []rune(document.Squeeze(target.Prefix) + quote + document.Squeeze(target.Suffix))
	step := max(pieceLength, len(characters)/piecesOfTarget)
	pieces, found := 0, 0
	for start := 0; start+pieceLength <= len(characters); start += step {
		pieces++
		if strings.Contains(text, string(characters[start:start+pieceLength])) {
			found++
		}
	}
	return found > 0 && 3*found >= pieces
}
