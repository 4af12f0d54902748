package wording

import (
	"fmt"

	"github.com/lavish-editor/lavish/internal/protocol"
)

// This file holds the words that say how things stand, rather than what to do next.

// NoAgentCommand warns that a review is meant to start an agent, and cannot.
const NoAgentCommand = "No agent command is set, so notes start nothing. The user can run " + SetAgent

// EmptyHandoff takes the place of a hand-off's task when it has no notes.
const EmptyHandoff = "Every note of this review has been answered or taken since"

// Waiting says that a poll of the file has begun to wait.
func Waiting(file string, waiting protocol.Waiting) string {
	text := "Waiting for notes."
	if waiting.Tabs == 0 {
		text = "Waiting for notes; no browser is connected."
	}
	if waiting.Unanswered > 0 {
		text += fmt.Sprintf(" %d unanswered: %s", waiting.Unanswered, CommandOn(file, "poll", "--replay"))
	}
	return text
}
