package compare

import "slices"

// This file says which column of a table became which, by their headers.

// These stand for a column with no counterpart. It is unsure if new columns stand where it stood.
const (
	columnGone   = -1
	columnUnsure = -2
)

// matchColumns returns the fresh column for each old one, given the first row of each table.
// It returns nil if those rows are values that have changed, since nothing then names the columns.
func (p *pairing) matchColumns(oldRow, freshRow int) []int {
	was, is := p.old.appendCells(nil, oldRow), p.fresh.appendCells(nil, freshRow)
	readSame := func(old, fresh int) bool { return p.old.TextOf(old) == p.fresh.TextOf(fresh) }
	haveHeaders := p.old.areHeaders(was) && p.fresh.areHeaders(is)
	if !haveHeaders && !slices.EqualFunc(was, is, readSame) {
		return nil
	}
	columns, taken := slices.Repeat([]int{columnGone}, len(was)), make([]bool, len(is))
	before, after := p.old.columnsByHeader(was), p.fresh.columnsByHeader(is)
	for header, old := range before {
		if fresh := after[header]; len(fresh) == len(old) {
			for n, column := range old {
				columns[column], taken[fresh[n]] = fresh[n], true
			}
		}
	}
	for column, cell := range was {
		i, isBlock := p.old.asBlock(cell)
		if columns[column] >= 0 || !isBlock || !p.old.isPaired(i) {
			continue
		}
		// The header was reworded, and was recognised all the same.
		if at, found := slices.BinarySearch(is, p.fresh.blocks[p.old.partners[i]].Element); found && !taken[at] {
			columns[column], taken[at] = at, true
		}
	}
	matchRenamed(columns, taken)
	return columns
}

// areHeaders looks at the last cell, because the first may be a header in any row, or an empty corner.
func (s *side) areHeaders(cells []int) bool {
	last := &s.Elements[cells[len(cells)-1]]
	return last.Tag == "th" || s.Elements[s.Elements[last.Parent].Parent].Tag == "thead"
}

func (s *side) columnsByHeader(headers []int) map[string][]int {
	columns := map[string][]int{}
	for column, cell := range headers {
		columns[s.TextOf(cell)] = append(columns[s.TextOf(cell)], column)
	}
	return columns
}

// matchRenamed pairs each run of columns that is left with the new ones after the same neighbour, if they are as many.
func matchRenamed(columns []int, taken []bool) {
	for first := 0; first < len(columns); first++ {
		if columns[first] != columnGone {
			continue
		}
		start := 0
		if first > 0 {
			start = columns[first-1] + 1
		}
		lost, added := 0, 0
		for first+lost < len(columns) && columns[first+lost] == columnGone {
			lost++
		}
		for start+added < len(taken) && !taken[start+added] {
			added++
		}
		for n := range lost {
			if added == lost {
				columns[first+n] = start + n
			} else if added > 0 {
				columns[first+n] = columnUnsure
			}
		}
		first += lost
	}
}
