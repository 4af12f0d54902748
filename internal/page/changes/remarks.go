package changes

import (
	"slices"
	"strings"

	"github.com/lavish-editor/lavish/internal/page/document"
	"github.com/lavish-editor/lavish/internal/protocol"
	"github.com/lavish-editor/lavish/internal/review"
)

// This file compares what a source says without showing it, such as its comments.

// addRemarks adds an entry for each run of remarks that differ in more than white space.
func (l *List) addRemarks(name string, old, fresh []document.Line) {
	keysOf := func(remarks []document.Line) []string {
		keys := make([]string, len(remarks))
		for i, remark := range remarks {
			keys[i] = collapsed(remark.Text)
		}
		return keys
	}
	was, is := keysOf(old), keysOf(fresh)
	for _, s := range differingStretches(was, is) {
		l.add(func() protocol.Change {
			change := protocol.Change{Kind: review.Changed, Name: name}
			switch {
			case s.at == s.end:
				change.Kind, change.Line = review.Removed, old[s.from].Number
			case s.from == s.to:
				change.Kind, change.Line = review.Added, fresh[s.at].Number
			default:
				change.Line = fresh[s.at].Number
			}
			change.Lines = slices.Concat(
				changedLines(review.Removed, was[s.from:s.to], is[s.at:s.end], 0),
				changedLines(review.Added, is[s.at:s.end], was[s.from:s.to], 0),
			)
			return change
		})
	}
}

func collapsed(text string) string { return strings.Join(strings.Fields(text), " ") }

// remarks returns a page's doctype and comments, but for those in an element that was added or removed as a whole.
func (t *tree) remarks() (doctypes, comments []document.Line) {
	for element := 0; element < len(t.Elements); element++ {
		if inner, _ := t.Inner(element); !strings.Contains(inner, "<!") && !strings.Contains(inner, "<?") || t.isWhollyUnpaired(element) {
			element = t.Elements[element].Last
			continue
		}
		for piece := range t.Pieces(element) {
			switch piece.Kind {
			case document.CommentPiece:
				comments = append(comments, document.Line{Number: piece.Offset, Text: piece.Text})
			case document.DoctypePiece:
				doctypes = append(doctypes, document.Line{Number: 1, Text: "<!doctype " + strings.ToLower(piece.Text) + ">"})
			case document.TextPiece, document.ChildPiece:
			}
		}
	}
	// Until here each comment has its offset in place of its line.
	slices.SortFunc(comments, func(a, b document.Line) int { return a.Number - b.Number })
	for i := range comments {
		comments[i].Number = t.lineAt(comments[i].Number)
	}
	return doctypes, comments
}
