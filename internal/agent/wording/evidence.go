package wording

import (
	"strconv"
	"strings"

	"github.com/lavish-editor/lavish/internal/protocol"
	"github.com/lavish-editor/lavish/internal/review"
)

// This file words what a note asks for, and what became of it.

// intentOf tells the agent what sort of note it is, unless it is a plain request for a change.
func intentOf(note review.Note) string {
	var said string
	switch note.Intent {
	case review.IntentQuestion:
		said = "question: answer it and change nothing"
	case review.IntentDelete:
		said = "delete this"
	case review.IntentPraise:
		said = "praise: looks good and needs no work or reply"
	}
	if note.Blocking {
		return review.JoinPresent("; ", "blocking", said)
	}
	return said
}

// questionsClosed warns that the page no longer shows some questions as open, though a message need not answer them.
func questionsClosed(note review.Located) string {
	const shownLength = 80
	if len(note.Closes) == 0 {
		return ""
	}
	first := review.Clip(note.Closes[0], shownLength)
	if more := len(note.Closes) - 1; more > 0 {
		first += " and " + strconv.Itoa(more) + " more"
	}
	return "sent after you asked (ask again if it is no answer): " + first
}

// Replied says what a poll's reply has done, in the names of the reply command's result.
func Replied(closed protocol.Closed) string {
	if len(closed.Closed) == 0 {
		return "Replied; closed: none."
	}
	text := "Replied; closed: " + listOf(closed.Closed)
	if len(closed.Unchanged) > 0 {
		text += "; unchanged: " + listOf(closed.Unchanged)
	}
	if len(closed.Doubtful) > 0 {
		text += "; doubtful: " + listOf(closed.Doubtful)
	}
	if !closed.HasDoubts() {
		return text + "."
	}
	return text + ". " + howToMendUnchanged + "."
}

const howToMendUnchanged = "The reviewer is told that the files do not bear out the unchanged or doubtful notes: " +
	"make those changes, or say why not with --answered or --declined"

func listOf(ids []int) string {
	texts := make([]string, len(ids))
	for i, id := range ids {
		texts[i] = strconv.Itoa(id)
	}
	return strings.Join(texts, ",")
}
