package compare

import (
	"slices"

	"github.com/lavish-editor/lavish/internal/page/diff"

	"github.com/lavish-editor/lavish/internal/review"
)

// compareBlocks returns the hunks between an old block and a fresh one.
func (a *Alignment) compareBlocks(i, j int) []diff.Hunk {
	p := a.pairs()
	length := len(p.old.blocks[i].Text) + len(p.fresh.blocks[j].Text)
	return a.blockHunks.get([2]int{i, j}, length, func() []diff.Hunk {
		return diff.Words(p.old.words(i), p.fresh.words(j))
	})
}

// showSpans returns the difference between a span of each revision.
func (a *Alignment) showSpans(was, is span) []review.Words {
	p := a.pairs()
	shown := a.shownSpans.get([2]span{was, is}, was.length()+is.length(), func() []review.Words {
		return diff.Show(diff.Words(p.old.wordsIn(was), p.fresh.wordsIn(is)))
	})
	return slices.Clone(shown)
}
