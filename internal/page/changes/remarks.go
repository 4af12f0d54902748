package changes

import (
	"slices"
	"strings"

	"github.com/lavish-editor/lavish/internal/page/document"
	"github.com/lavish-editor/lavish/internal/protocol"
	"github.com/lavish-editor/lavish/internal/review"
)

// This file compares what a source says without showing it, such as its comments.

// addRemarks adds an entry for each remark that is new or gone. Where one stands, and how it is wrapped, mean nothing.
func (l *List) addRemarks(name string, old, fresh []document.Line) {
	gone, added := remarksMissingFrom(fresh, old), remarksMissingFrom(old, fresh)
	if len(gone) == len(added) {
		for n := range added {
			l.addRemark(name, review.Changed, added[n].Number, gone[n].Text, added[n].Text)
		}
		return
	}
	for _, remark := range gone {
		l.addRemark(name, review.Removed, remark.Number, remark.Text, "")
	}
	for _, remark := range added {
		l.addRemark(name, review.Added, remark.Number, "", remark.Text)
	}
}

func (l *List) addRemark(name string, kind review.ChangeKind, line int, before, after string) {
	l.add(func() protocol.Change {
		lines := diffLines(unindented(code{before, line}), unindented(code{after, line}), asWritten)
		return protocol.Change{Kind: kind, Name: name, Line: line, Lines: lines.showAll()}
	})
}

// remarksMissingFrom returns the wanted remarks that a list does not have, or not as often.
func remarksMissingFrom(list, wanted []document.Line) (missing []document.Line) {
	counts := map[string]int{}
	for _, remark := range list {
		counts[collapsed(remark.Text)]++
	}
	for _, remark := range wanted {
		key := collapsed(remark.Text)
		counts[key]--
		if counts[key] < 0 {
			missing = append(missing, remark)
		}
	}
	return missing
}

func collapsed(text string) string { return strings.Join(strings.Fields(text), " ") }

// remarks returns a page's doctype and comments, but for those in an element that was added or removed as a whole.
func (t *tree) remarks() (doctypes, comments []document.Line) {
	for element := 0; element < len(t.Elements); element++ {
		inner, _ := t.Inner(element)
		mayHoldRemark := strings.Contains(inner, "<!") || strings.Contains(inner, "<?")
		if !mayHoldRemark || t.isWhollyUnpaired(element) {
			element = t.Elements[element].Last
			continue
		}
		for piece := range t.Pieces(element) {
			switch piece.Kind {
			case document.CommentPiece:
				comments = append(comments, document.Line{Number: piece.Offset, Text: piece.Text})
			case document.DoctypePiece:
				written := "<!doctype " + strings.ToLower(piece.Text) + ">"
				doctypes = append(doctypes, document.Line{Number: 1, Text: written})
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
