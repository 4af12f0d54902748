package changes

import (
	"slices"
	"strings"
	"unicode"

	"github.com/lavish-editor/lavish/internal/page/diff"
)

// This file pairs the cells of a table by row and column. A value such as "Yes" says nothing of which cell it is.

// pairTable overrules what the words of two tables' cells have suggested.
func (m *matching) pairTable(was, is int) {
	oldRows, freshRows := m.old.rowsOf(was), m.fresh.rowsOf(is)
	if len(oldRows) == 0 || len(freshRows) == 0 {
		return
	}
	m.pairRowsByName(oldRows, freshRows)
	m.pairSiblings(oldRows, freshRows)
	rows := slices.DeleteFunc(slices.Clone(freshRows), func(row int) bool {
		_, wasHere := slices.BinarySearch(oldRows, m.fresh.partners[row])
		return !wasHere
	})
	oldWidth := len(m.old.children(oldRows[0]))
	columns := m.pairColumns(oldRows[0], freshRows[0], rows)
	for _, row := range rows {
		old, fresh := m.old.children(m.fresh.partners[row]), m.fresh.children(row)
		// In a row with merged cells, a cell's place does not say which column it is in.
		if len(old) == oldWidth && len(fresh) == len(columns) {
			m.pairCells(old, fresh, columns)
			m.rearranged[row] = !keepsPlaces(columns, oldWidth)
		}
	}
}

// rowsOf leaves out the rows of any table inside.
func (t *tree) rowsOf(table int) []int {
	var rows []int
	for at := table + 1; at <= t.Elements[table].Last; at++ {
		if t.tagOf(at) == "tr" && t.takesPart(at) {
			rows = append(rows, at)
			at = t.Elements[at].Last
		}
	}
	return rows
}

func (m *matching) pairRowsByName(oldRows, freshRows []int) {
	old := m.old.rowsByName(oldRows)
	for name, is := range m.fresh.rowsByName(freshRows) {
		if was, found := old[name]; found && was != unpaired && is != unpaired {
			m.pair(was, is)
		}
	}
}

// rowsByName has unpaired for a name that several share. A name with a digit is left out, as rows get renumbered.
func (t *tree) rowsByName(rows []int) map[string]int {
	named := map[string]int{}
	for _, row := range rows {
		if t.Elements[row].Last == row {
			continue
		}
		name := t.TextOf(row + 1)
		if !strings.ContainsFunc(name, unicode.IsLetter) || strings.ContainsFunc(name, unicode.IsDigit) {
			continue
		}
		if _, isTaken := named[name]; isTaken {
			row = unpaired
		}
		named[name] = row
	}
	return named
}

// pairColumns returns the old place of each fresh column, or nil if nothing tells.
func (m *matching) pairColumns(oldHead, freshHead int, rows []int) []int {
	old, fresh := m.old.children(oldHead), m.fresh.children(freshHead)
	isValue := func(cell int) bool { return m.fresh.tagOf(cell) != "th" }
	hasHeaders := len(fresh) > 0 && !slices.ContainsFunc(fresh[1:], isValue)
	columns := slices.Repeat([]int{unpaired}, len(fresh))
	if hasHeaders || len(old) != len(fresh) {
		if m.fresh.partners[freshHead] != oldHead {
			return nil
		}
		pairEqual(columns, m.old.textsOf(old), m.fresh.textsOf(fresh))
		oldValues, freshValues := m.valuesOfColumns(rows[1:], len(old), len(fresh))
		pairEqual(columns, oldValues, freshValues)
	}
	pairBetween(columns, len(old))
	return columns
}

func (t *tree) textsOf(elements []int) []string {
	texts := make([]string, len(elements))
	for n, element := range elements {
		texts[n] = t.TextOf(element)
	}
	return texts
}

// valuesOfColumns joins the first values of each column, by which one with a new header is known.
func (m *matching) valuesOfColumns(rows []int, oldWidth, freshWidth int) (old, fresh []string) {
	const mostRows = 20
	old, fresh = make([]string, oldWidth), make([]string, freshWidth)
	add := func(columns, values []string) {
		for n := range min(len(columns), len(values)) {
			columns[n] += values[n] + " "
		}
	}
	for _, row := range rows[:min(len(rows), mostRows)] {
		add(old, m.old.textsOf(m.old.children(m.fresh.partners[row])))
		add(fresh, m.fresh.textsOf(m.fresh.children(row)))
	}
	return old, fresh
}

// pairEqual pairs, in order, the columns that are left and have the same key.
func pairEqual(columns []int, oldKeys, freshKeys []string) {
	isTaken := takenBy(columns)
	waiting := map[string][]int{}
	for place, key := range oldKeys {
		if !isTaken[place] && strings.TrimSpace(key) != "" {
			waiting[key] = append(waiting[key], place)
		}
	}
	for n, key := range freshKeys {
		if places := waiting[key]; columns[n] == unpaired && len(places) > 0 {
			columns[n], waiting[key] = places[0], places[1:]
		}
	}
}

func takenBy(columns []int) map[int]bool {
	isTaken := make(map[int]bool, len(columns))
	for _, place := range columns {
		isTaken[place] = true
	}
	return isTaken
}

// pairBetween pairs what is left between two columns that have stayed, if each version has as many there.
func pairBetween(columns []int, oldWidth int) {
	isTaken := takenBy(columns)
	pairGap := func(from, to, at, end int) {
		var old, fresh []int
		for place := from; place < to; place++ {
			if !isTaken[place] {
				old = append(old, place)
			}
		}
		for n := at; n < end; n++ {
			if columns[n] == unpaired {
				fresh = append(fresh, n)
			}
		}
		if len(old) == len(fresh) {
			for i, n := range fresh {
				columns[n] = old[i]
			}
		}
	}
	from, at := 0, 0
	for _, n := range diff.KeptInOrder(columns) {
		pairGap(from, columns[n], at, n)
		from, at = columns[n]+1, n+1
	}
	pairGap(from, oldWidth, at, len(columns))
}

func keepsPlaces(columns []int, oldWidth int) bool {
	return len(columns) == oldWidth && slices.IsSorted(columns) && !slices.Contains(columns, unpaired)
}

func (m *matching) pairCells(old, fresh, columns []int) {
	isRight := map[int]bool{}
	for n, is := range fresh {
		if columns[n] != unpaired && m.fresh.partners[is] == old[columns[n]] {
			isRight[columns[n]] = true
		} else {
			m.fresh.release(is, m.old)
		}
	}
	for place, was := range old {
		if !isRight[place] {
			m.old.release(was, m.fresh)
		}
	}
	for n, is := range fresh {
		if columns[n] != unpaired {
			m.pair(old[columns[n]], is)
		}
	}
}
