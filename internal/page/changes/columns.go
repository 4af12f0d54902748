package changes

import (
	"slices"

	"github.com/lavish-editor/lavish/internal/page/diff"
	"github.com/lavish-editor/lavish/internal/page/document"
	"github.com/lavish-editor/lavish/internal/protocol"
	"github.com/lavish-editor/lavish/internal/review"
)

// This file sees a column of a table as one thing, though each of its cells is in another row.

// columnFrom returns the cells at one place in the rows of a table that both versions have, if a cell is the first of
// them and there are several. Otherwise it returns nil.
func (t *tree) columnFrom(cell int) []int {
	if t.familyOf(cell) != "cell" || t.tagOf(t.parents[cell]) != "tr" {
		return nil
	}
	row := t.parents[cell]
	table := t.parents[row]
	if t.tagOf(table) == "thead" {
		table = t.parents[table]
	}
	if t.tagOf(table) != "table" || t.firstRowOf(table) != row || !t.isPaired(row) {
		return nil
	}
	place := slices.Index(t.children(row), cell)
	// Each column costs a walk through the table.
	const mostColumns = 30
	if place >= mostColumns {
		return nil
	}
	var cells []int
	for at := row; at <= t.Elements[table].Last; at++ {
		if t.tagOf(at) != "tr" {
			continue
		}
		if others := t.children(at); t.isPaired(at) && place < len(others) {
			cells = append(cells, others[place])
		}
		at = t.Elements[at].Last
	}
	if len(cells) < 2 {
		return nil
	}
	return cells
}

func (t *tree) firstRowOf(table int) int {
	for at := table + 1; at <= t.Elements[table].Last; at++ {
		if t.tagOf(at) == "tr" {
			return at
		}
	}
	return 0
}

// unpairedColumnFrom is columnFrom for a column that only one version has. It marks the other cells as accounted for.
func (t *tree) unpairedColumnFrom(cell int) []int {
	cells := t.columnFrom(cell)
	if slices.ContainsFunc(cells, func(each int) bool { return !t.isWhollyUnpaired(each) }) {
		return nil
	}
	t.account(cells)
	return cells
}

func (t *tree) account(cells []int) {
	for _, cell := range cells {
		t.inColumn[cell] = true
	}
}

func (t *tree) nameOfColumn(cells []int) string {
	if label := t.openingOf(cells[0]); label != "" {
		return "Column " + quoted(label)
	}
	return "Column"
}

// describeColumn describes one that was added or removed.
func (t *tree) describeColumn(kind review.ChangeKind, cells []int) protocol.Change {
	change := t.changeAt(kind, cells[0])
	change.Name, change.Elements = t.nameOfColumn(cells), cells[:min(len(cells), mostElements)]
	var words []document.Word
	for _, cell := range change.Elements {
		words = setApart(words, t.wordsIn(cell, max(shownWords-len(words), 0)))
	}
	change.Lines = t.linesIn(kind, change.Elements)
	hunk := diff.Hunk{Fresh: words}
	if kind == review.Removed {
		hunk = diff.Hunk{Old: words}
	}
	change.Words = diff.Show([]diff.Hunk{hunk})
	return change
}

// addRestyledColumn lists as one the cells of a column whose markup has all changed alike, and reports whether it did.
func (l *lister) addRestyledColumn(cell int, details []review.Detail) bool {
	cells := l.fresh.columnFrom(cell)
	differs := func(is int) bool {
		return !l.fresh.isPaired(is) || !slices.Equal(l.markupDetails(l.fresh.partners[is], is), details)
	}
	if len(cells) == 0 || slices.ContainsFunc(cells, differs) {
		return false
	}
	l.fresh.account(cells)
	l.add(func() protocol.Change {
		change := l.fresh.changeAt(review.Changed, cell)
		change.Name, change.Details = l.fresh.nameOfColumn(cells), bounded(details)
		change.Elements = cells[:min(len(cells), mostElements)]
		return change
	})
	return true
}
