package diff

import (
	"strings"

	"github.com/lavish-editor/lavish/internal/page/document"
	"github.com/lavish-editor/lavish/internal/review"
)

// Show returns a difference for people to read, with long stretches cut short.
func Show(hunks []Hunk) (shown []review.Words) {
	const contextWords, changedWords, mostHunks = 8, 150, 60
	add := func(kind review.ChangeKind, words []document.Word, head, tail int) {
		if len(words) == 0 {
			return
		}
		text := Shorten(words, head, tail)
		if words[0].Spaced && len(shown) > 0 {
			text = " " + text
		}
		shown = append(shown, review.Words{Kind: kind, Text: text})
	}
	for i, h := range hunks[:min(len(hunks), mostHunks)] {
		switch {
		case !h.Same:
			add(review.Removed, h.Old, changedWords, 0)
			add(review.Added, h.Fresh, changedWords, 0)
		case i == 0 && len(hunks) > 1:
			add(review.Kept, h.Fresh, 0, contextWords)
		case i == len(hunks)-1:
			add(review.Kept, h.Fresh, contextWords, 0)
		default:
			add(review.Kept, h.Fresh, contextWords, contextWords)
		}
	}
	return shown
}

// Shorten keeps that many words at each end, unless it would drop only one or two.
func Shorten(words []document.Word, head, tail int) string {
	if len(words) <= head+tail+2 {
		return document.Prose(words)
	}
	return strings.TrimSpace(document.Prose(words[:head]) + " … " + document.Prose(words[len(words)-tail:]))
}
