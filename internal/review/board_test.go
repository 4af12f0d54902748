package review_test

import (
	"testing"

	"github.com/lavish-editor/lavish/internal/review"
)

func TestADrawingGoesToOneSureDiagramOrIsSetAside(t *testing.T) {
	const drawnOn, edited, other = "graph\na-->b\nb-->c\nc-->d", "graph\na-->b\nb-->c\nc-->e", "graph\nx-->y"
	for name, each := range map[string]struct {
		sources      []string
		placed, want int
	}{
		"another took its place":    {[]string{other, drawnOn}, 1, 2},
		"a copy was added above":    {[]string{drawnOn, drawnOn}, 2, 2},
		"it was edited":             {[]string{other, edited}, 2, 2},
		"it was edited and moved":   {[]string{other, edited}, 0, 2},
		"two could be it":           {[]string{edited, edited}, 0, 0},
		"only another one is there": {[]string{other}, 0, 0},
	} {
		var diagrams []review.Diagram
		for i, source := range each.sources {
			diagrams = append(diagrams, review.Diagram{Element: i + 1, Source: source, Hash: review.Digest(source)})
		}
		var board review.Board
		board.Source, board.SourceHash, board.Edits = drawnOn, review.Digest(drawnOn), []string{"renamed a to A"}
		aside, got := review.MatchBoards(diagrams, []review.Board{board}, []int{each.placed}), 0
		for _, diagram := range diagrams {
			if diagram.Board != nil {
				got = diagram.Element
			}
		}
		if got != each.want || (len(aside) == 1) != (each.want == 0) {
			t.Errorf("%s: it went to diagram %d, and %d were set aside", name, got, len(aside))
		}
	}
}
