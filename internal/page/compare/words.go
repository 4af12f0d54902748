package compare

import (
	"slices"
	"strings"

	"github.com/lavish-editor/lavish/internal/page/document"
	"github.com/lavish-editor/lavish/internal/review"
)

// compareBlocks returns the hunks between an old block and a fresh one.
func (a *Alignment) compareBlocks(i, j int) []hunk {
	p := a.pairs()
	length := len(p.old.blocks[i].Text) + len(p.fresh.blocks[j].Text)
	return a.blockHunks.get([2]int{i, j}, length, func() []hunk {
		return compareWords(p.old.words(i), p.fresh.words(j))
	})
}

// showSpans returns the difference between a span of each revision.
func (a *Alignment) showSpans(was, is span) []review.Words {
	p := a.pairs()
	shown := a.shownSpans.get([2]span{was, is}, was.length()+is.length(), func() []review.Words {
		return showHunks(compareWords(p.old.wordsIn(was), p.fresh.wordsIn(is)))
	})
	return slices.Clone(shown)
}

// showHunks returns a difference for people to read, with long stretches cut short.
func showHunks(hunks []hunk) (shown []review.Words) {
	const contextWords, changedWords, mostHunks = 8, 150, 60
	add := func(kind review.ChangeKind, words []document.Word, head, tail int) {
		if len(words) == 0 {
			return
		}
		text := shorten(words, head, tail)
		if words[0].Spaced && len(shown) > 0 {
			text = " " + text
		}
		shown = append(shown, review.Words{Kind: kind, Text: text})
	}
	for i, h := range hunks[:min(len(hunks), mostHunks)] {
		switch {
		case !h.same:
			add(review.Removed, h.old, changedWords, 0)
			add(review.Added, h.fresh, changedWords, 0)
		case i == 0 && len(hunks) > 1:
			add(review.Kept, h.fresh, 0, contextWords)
		case i == len(hunks)-1:
			add(review.Kept, h.fresh, contextWords, 0)
		default:
			add(review.Kept, h.fresh, contextWords, contextWords)
		}
	}
	return shown
}

// shorten keeps that many words at each end, unless it would drop only one or two.
func shorten(words []document.Word, head, tail int) string {
	if len(words) <= head+tail+2 {
		return document.Prose(words)
	}
	return strings.TrimSpace(document.Prose(words[:head]) + " … " + document.Prose(words[len(words)-tail:]))
}
