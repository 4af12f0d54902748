package wording

import (
	"fmt"
	"strings"

	"github.com/lavish-editor/lavish/internal/agent/next"
	"github.com/lavish-editor/lavish/internal/protocol"
	"github.com/lavish-editor/lavish/internal/review"
)

// This file words a list of changes as one row for each, in few tokens.

const firstChanges, longestSide = 40, 240

// Changes is what an agent is told of a list of changes.
type Changes struct {
	File     string      `json:"file"`
	Round    int         `json:"round"`
	Summary  string      `json:"summary"`
	Total    int         `json:"total"`
	Changes  []ChangeRow `json:"changes"`
	NextStep string      `json:"next_step"`
}

// ChangeRow is one change. Line is nil for a whole file.
type ChangeRow struct {
	Kind   review.ChangeKind `json:"kind"`
	File   string            `json:"file"`
	Line   *int              `json:"line"`
	Before string            `json:"before"`
	After  string            `json:"after"`
}

// ChangesOf words the first changes of a list, or all of them.
func ChangesOf(file string, list protocol.ChangeList, all bool, steps []next.Step) Changes {
	result := Changes{File: file, Round: list.Round, Summary: list.Summary, Total: list.Total, Changes: []ChangeRow{}}
	shown := list.Changes
	if !all {
		shown = firstOfEachFile(shown, firstChanges)
	}
	for _, change := range shown {
		result.Changes = append(result.Changes, rowOf(change))
	}
	if len(shown) < len(list.Changes) {
		result.Summary += fmt.Sprintf(" %d are printed here; add --all for more.", len(shown))
	}
	result.NextStep = NextStep(steps...)
	return result
}

// firstOfEachFile shares some room between the files, so that many changes of one do not hide that another changed.
func firstOfEachFile(changes []protocol.Change, room int) []protocol.Change {
	ranks := make([]int, len(changes))
	for i := 1; i < len(changes); i++ {
		if changes[i].File == changes[i-1].File {
			ranks[i] = ranks[i-1] + 1
		}
	}
	isTaken := make([]bool, len(changes))
	for rank, left := 0, room; rank < room && left > 0; rank++ {
		for i := range changes {
			if ranks[i] == rank && left > 0 {
				isTaken[i], left = true, left-1
			}
		}
	}
	var taken []protocol.Change
	for i, change := range changes {
		if isTaken[i] {
			taken = append(taken, change)
		}
	}
	return taken
}

func rowOf(change protocol.Change) ChangeRow {
	row := ChangeRow{Kind: change.Kind, File: change.File}
	if change.Line > 0 {
		row.Line = &change.Line
	}
	if change.Kind != review.Added {
		row.Before = sideOf(change, review.Removed)
	}
	if change.Kind != review.Removed {
		row.After = sideOf(change, review.Added)
	}
	return row
}

// sideOf describes a thing as it was, given review.Removed, or as it is, given review.Added.
func sideOf(change protocol.Change, own review.ChangeKind) string {
	var parts []string
	if words := wordsOfSide(change.Words, own); words != "" && !strings.HasSuffix(change.Name, "“"+words+"”") {
		parts = append(parts, words)
	}
	if lines := linesOfSide(change.Lines, own); lines != "" {
		parts = append(parts, lines)
	}
	// The details come last, and must not be cut off by a long text.
	for i := range parts {
		parts[i] = review.Clip(parts[i], longestSide)
	}
	for _, detail := range change.Details {
		value := detail.After
		if own == review.Removed {
			value = detail.Before
		}
		if value == "" {
			value = "(none)"
		}
		parts = append(parts, detail.Name+": "+value)
	}
	described := review.Clip(strings.Join(parts, "; "), 2*longestSide)
	hasText := len(change.Words) > 0 || len(change.Lines) > 0
	// These two names say nothing that the words do not.
	isProse := change.Name == "Paragraph" || change.Name == "Text"
	switch {
	case len(change.Words) > 0 && needsContext(change):
		return change.Section + ": " + described
	case hasText && (isProse || described == "" && change.Kind == review.Changed):
		return described
	case described == "":
		return change.Name
	case hasText:
		return change.Name + ": " + described
	}
	return change.Name + ", " + described
}

// needsContext reports whether some words are a value, which means nothing without the name of its row or key.
func needsContext(change protocol.Change) bool {
	return change.Section != "" && (change.Name == "Cell" || change.Name == "Definition")
}

func wordsOfSide(words []review.Words, own review.ChangeKind) string {
	var text strings.Builder
	for _, piece := range words {
		if piece.Kind == own || piece.Kind == review.Kept {
			text.WriteString(piece.Text)
		}
	}
	return strings.TrimSpace(text.String())
}

func linesOfSide(lines []review.CodeLine, own review.ChangeKind) string {
	var texts []string
	for _, line := range lines {
		if line.Kind == own {
			texts = append(texts, line.Text)
		}
	}
	joined := strings.Join(texts, "\n")
	if len(texts) > 0 && strings.TrimSpace(joined) == "" {
		return "(blank line)"
	}
	return joined
}
