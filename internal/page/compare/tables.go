package compare

import "slices"

// This file has the last word on the cells of a table that was recognised: a cell is its row and its column, whatever
// it says. Values such as "Yes" pass from one cell to another in an edit, so their words are no evidence.

// table lists the rows that have a cell in every column. Merged cells make the columns of the others unsure.
type table struct {
	rows  []int
	width int
}

// tables returns the tables that hold no other, by their elements. One that does only lays out the page.
func (s *side) tables() map[int]*table {
	all := map[int]*table{}
	var cells []int
	open := 0
	for element := range s.Elements {
		isInside := open > 0 && element <= s.Elements[open].Last
		switch tag := s.Elements[element].Tag; {
		case tag == "table":
			if isInside {
				delete(all, open)
			}
			open, all[element] = element, &table{}
		case tag == "tr" && isInside:
			cells = s.appendCells(cells[:0], element)
			t := all[open]
			if len(cells) > t.width {
				t.rows, t.width = nil, len(cells)
			}
			if len(cells) == t.width && t.width > 0 {
				t.rows = append(t.rows, element)
			}
		}
	}
	return all
}

func (s *side) appendCells(cells []int, row int) []int {
	for child := row + 1; child <= s.Elements[row].Last; child = s.Elements[child].Last + 1 {
		if tag := s.Elements[child].Tag; tag == "td" || tag == "th" {
			cells = append(cells, child)
		}
	}
	return cells
}

// pairCells goes through the tables that are each other's counterparts.
func (m *matcher) pairCells() {
	before, after := m.old.tables(), m.fresh.tables()
	var pairs [][2]int
	for was := range before {
		if is := m.counterpart(was); after[is] != nil {
			pairs = append(pairs, [2]int{was, is})
		}
	}
	// One table's pairs can undo another's, so the order must be the same each time.
	slices.SortFunc(pairs, func(a, b [2]int) int { return a[0] - b[0] })
	for _, pair := range pairs {
		m.pairCellsOf(before[pair[0]], after[pair[1]])
	}
}

// counterpart returns the fresh table or row that an old one shares most of its paired blocks with, or 0.
func (p *pairing) counterpart(element int) int {
	found := p.old.mostlyIn(element, p.fresh)
	if found == 0 || p.fresh.mostlyIn(found, p.old) != element {
		return 0
	}
	return found
}

// mostlyIn returns the element with the same tag that holds the partners of most paired blocks in one, or 0.
func (s *side) mostlyIn(element int, other *side) int {
	first, end := s.within(element)
	holderOf := func(partner int) int {
		at := other.blocks[partner].Element
		for at > 0 && other.Elements[at].Tag != s.Elements[element].Tag {
			at = other.Elements[at].Parent
		}
		return at
	}
	// A holder with more than half of the votes is still in the lead when each other vote has cancelled one of its own.
	leader, lead := 0, 0
	for _, partner := range s.partners[first:end] {
		switch {
		case partner == unpaired:
		case lead == 0:
			leader, lead = holderOf(partner), 1
		case holderOf(partner) == leader:
			lead++
		default:
			lead--
		}
	}
	votes, all := 0, 0
	for _, partner := range s.partners[first:end] {
		if partner == unpaired {
			continue
		}
		all++
		if holderOf(partner) == leader {
			votes++
		}
	}
	if 2*votes <= all {
		return 0
	}
	return leader
}

func (m *matcher) pairCellsOf(was, is *table) {
	if len(was.rows) == 0 || len(is.rows) == 0 {
		return
	}
	columns := m.matchColumns(was.rows[0], is.rows[0])
	if columns == nil {
		return
	}
	var old, fresh []int
	for n, row := range m.matchRows(was, is) {
		if row == 0 {
			continue
		}
		old, fresh = m.old.appendCells(old[:0], was.rows[n]), m.fresh.appendCells(fresh[:0], row)
		for column, cell := range old {
			if at := columns[column]; at >= 0 {
				m.pairCell(cell, fresh[at])
			} else if at == columnGone {
				m.unpairStrays(m.old, m.fresh, cell, 0)
			}
		}
	}
}

// matchRows returns the fresh row for each old one, or 0. The first rows go together, since they named the columns.
func (p *pairing) matchRows(was, is *table) []int {
	rows := make([]int, len(was.rows))
	rows[0] = is.rows[0]
	for n := 1; n < len(rows); n++ {
		found := p.counterpart(was.rows[n])
		if _, isFull := slices.BinarySearch(is.rows[1:], found); isFull {
			rows[n] = found
		}
	}
	return rows
}

// pairCell takes two cells for one, and undoes any pair that says otherwise.
func (m *matcher) pairCell(was, is int) {
	if m.sameIDs[was] > 0 && m.sameIDs[was] != is {
		return
	}
	m.unpairStrays(m.old, m.fresh, was, is)
	m.unpairStrays(m.fresh, m.old, is, was)
	i, wasBlock := m.old.asBlock(was)
	j, isBlock := m.fresh.asBlock(is)
	if !wasBlock || !isBlock {
		m.cells[was] = is
	}
	haveOneText := wasBlock && isBlock || m.old.holdsOneBlock(was) && m.fresh.holdsOneBlock(is)
	if !haveOneText || m.old.isPaired(i) || m.fresh.isPaired(j) {
		return
	}
	if m.old.blocks[i].Wordless == m.fresh.blocks[j].Wordless {
		m.pair(i, j)
		m.contested[i] = false
	}
}

// unpairStrays undoes the pairs that lead from a cell to anywhere but its counterpart, which is 0 if it has none.
// A block that kept its id stays paired.
func (m *matcher) unpairStrays(own, other *side, cell, counterpart int) {
	first, end := own.within(cell)
	otherFirst, otherEnd := other.within(counterpart)
	for at := first; at < end; at++ {
		i, j := at, own.partners[at]
		if j == unpaired || counterpart > 0 && otherFirst <= j && j < otherEnd {
			continue
		}
		if own == m.fresh {
			i, j = j, i
		}
		if m.sameIDs[m.old.blocks[i].Element] == 0 {
			m.unpair(i, j)
		}
	}
}
