package review

import (
	"encoding/json"
	"slices"
	"strings"

	"github.com/lavish-editor/lavish/internal/protocol"
)

// Displace returns a copy to keep of a drawing that a write would erase unseen, or nil.
func Displace(stored *protocol.Board, incoming protocol.Board) *protocol.Board {
	if stored == nil || stored.Displaced || stored.Writer == incoming.Writer || stored.Version <= incoming.Version || len(stored.Edits) == 0 || stored.Scene == incoming.Scene {
		return nil
	}
	kept := *stored
	kept.ID, kept.Displaced = "kept-"+protocol.Key(stored.ID+stored.Scene), true
	return &kept
}

// MatchBoards gives each diagram its board, and returns the edited boards that are left over.
// placed has the element that each board's diagram is thought to have become, or 0.
func MatchBoards(diagrams []protocol.Diagram, boards []protocol.Board, placed []int) (aside []protocol.Board) {
	taken := make([]bool, len(boards))
	// From the surest evidence to the weakest. Each must single out one diagram.
	for _, fits := range []func(int, protocol.Diagram) bool{
		func(b int, d protocol.Diagram) bool { return placed[b] == d.Element && boards[b].SourceHash == d.Hash },
		func(b int, d protocol.Diagram) bool {
			return boards[b].SourceHash == d.Hash || boards[b].KeptFor == d.Hash
		},
		func(b int, d protocol.Diagram) bool { return placed[b] == d.Element },
		func(b int, d protocol.Diagram) bool { return sharedLines(boards[b].Source, d.Source) },
	} {
		for b := range boards {
			var fitting []int
			for i, diagram := range diagrams {
				if !taken[b] && !boards[b].Displaced && diagram.Board == nil && fits(b, diagram) {
					fitting = append(fitting, i)
				}
			}
			if len(fitting) == 1 {
				taken[b], diagrams[fitting[0]].Board, diagrams[fitting[0]].ID = true, &boards[b], boards[b].ID
			}
		}
	}
	aside = []protocol.Board{}
	for b, board := range boards {
		if !taken[b] && len(board.Edits) > 0 {
			aside = append(aside, board)
		}
	}
	return aside
}

// sharedLines reports whether most statements of one source are in another. The first only names the type.
func sharedLines(before, after string) bool {
	was, shared := strings.Split(before, "\n")[1:], 0
	is := map[string]bool{}
	for line := range strings.SplitSeq(after, "\n") {
		is[strings.TrimSpace(line)] = true
	}
	for _, line := range was {
		if is[strings.TrimSpace(line)] {
			shared++
		}
	}
	return shared > len(was)/2
}

// AddBoardPaths completes the target of a whiteboard's note with where its two files are.
func AddBoardPaths(prompt *protocol.Prompt) {
	var target map[string]any
	if json.Unmarshal(prompt.Target, &target) != nil || target == nil {
		return
	}
	for _, field := range []string{"scene", "preview"} {
		if at := slices.IndexFunc(prompt.Attachments, func(file protocol.File) bool { return file.Field == field }); at >= 0 {
			target[field+"Path"] = prompt.Attachments[at].Path
		}
	}
	prompt.Target, _ = json.Marshal(target) // it came from JSON
}
