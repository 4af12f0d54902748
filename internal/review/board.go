package review

import "strings"

// Displace returns a copy to keep of a drawing that a write would erase unseen, or nil.
func Displace(stored *Board, incoming Board) *Board {
	if stored == nil || stored.Displaced {
		return nil
	}
	isUnseen := stored.Writer != incoming.Writer && stored.Version > incoming.Version
	wouldBeLost := len(stored.Edits) > 0 && stored.Scene != incoming.Scene
	if !isUnseen || !wouldBeLost {
		return nil
	}
	kept := *stored
	kept.ID = "kept-" + Digest(stored.ID+stored.Scene)
	kept.Displaced = true
	return &kept
}

// MatchBoards gives each diagram its board, and returns the edited boards that are left over.
// placed has the element that each board's diagram is thought to have become, or 0.
func MatchBoards(diagrams []Diagram, boards []Board, placed []int) (aside []Board) {
	taken := make([]bool, len(boards))
	// The tests go from the surest evidence to the weakest.
	tests := []func(int, Diagram) bool{
		func(b int, d Diagram) bool { return placed[b] == d.Element && boards[b].SourceHash == d.Hash },
		func(b int, d Diagram) bool { return boards[b].SourceHash == d.Hash || boards[b].KeptFor == d.Hash },
		func(b int, d Diagram) bool { return placed[b] == d.Element },
		func(b int, d Diagram) bool { return sharesMostLines(boards[b].Source, d.Source) },
	}
	for _, fits := range tests {
		for b := range boards {
			if taken[b] || boards[b].Displaced {
				continue
			}
			if diagram := onlyFree(diagrams, func(d Diagram) bool { return fits(b, d) }); diagram != nil {
				diagram.Board, diagram.ID = &boards[b], boards[b].ID
				taken[b] = true
			}
		}
	}
	aside = []Board{}
	for b, board := range boards {
		if !taken[b] && len(board.Edits) > 0 {
			aside = append(aside, board)
		}
	}
	return aside
}

// onlyFree returns the one diagram without a board that fits, or nil if there is none or there are several.
func onlyFree(diagrams []Diagram, fits func(Diagram) bool) *Diagram {
	var found *Diagram
	for i, diagram := range diagrams {
		if diagram.Board != nil || !fits(diagram) {
			continue
		}
		if found != nil {
			return nil
		}
		found = &diagrams[i]
	}
	return found
}

// sharesMostLines reports whether most statements of one source are in another. The first only names the type.
func sharesMostLines(before, after string) bool {
	present := map[string]bool{}
	for line := range strings.SplitSeq(after, "\n") {
		present[strings.TrimSpace(line)] = true
	}
	statements := strings.Split(before, "\n")[1:]
	shared := 0
	for _, line := range statements {
		if present[strings.TrimSpace(line)] {
			shared++
		}
	}
	return shared > len(statements)/2
}
