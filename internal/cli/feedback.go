package cli

import (
	"github.com/lavish-editor/lavish/internal/protocol"
	"github.com/lavish-editor/lavish/internal/review"
)

type pollResult struct {
	Session session `json:"session"`
	// Prompts is rows for TOON, and whole notes for JSON.
	Prompts     any                        `json:"prompts,omitempty"`
	Attachments []protocol.AttachmentRow   `json:"attachments,omitempty"`
	Failures    []protocol.ArtifactFailure `json:"artifact_failures,omitempty"`
	NextStep    string                     `json:"next_step"`
	FullOutput  string                     `json:"full_output,omitempty"`
}

func (a *app) printFeedback(page target, polled protocol.PollResult, next string) error {
	result := pollResult{
		Session: session{
			File: page.file, Status: polled.Status, EndedBy: polled.EndedBy, Verdict: polled.Verdict, Unanswered: polled.Unanswered,
			SessionEnded: polled.Status == protocol.StatusFeedback && polled.EndedBy != "",
		},
		Failures: polled.Failures, NextStep: next,
	}
	if a.asAxi {
		return a.print(axiFeedbackOf(result, polled))
	}
	if polled.Status == protocol.StatusFeedback {
		if result.Prompts = polled.Prompts; !a.json || len(polled.Prompts) == 0 {
			result.Prompts, result.Attachments = review.RowsOf(polled.Prompts), protocol.AttachmentRows(polled.Prompts...)
		}
	}
	return a.printLong(page, &result, func(path string) { result.Session.FullOutput, result.FullOutput = path, path })
}

func afterPoll(page target, polled protocol.PollResult, replay bool) string {
	switch {
	case polled.Status == protocol.StatusFeedback && polled.EndedBy != "":
		return "These are the last notes: act on them and report in chat. Do not poll again or reopen"
	case len(polled.Failures) > 0 && len(polled.Prompts) == 0:
		return "Mend what failed, then run " + page.command("poll")
	case polled.Status == protocol.StatusFeedback:
		return "Edit the file, then run " + page.command("poll", "--agent-reply '<what changed>'")
	case polled.Verdict == protocol.Approved:
		return "The user approved it. Go on with the work; do not poll again or reopen"
	case polled.Status == protocol.StatusEnded:
		return "The review is over. Report in chat; do not poll again or reopen"
	case polled.Status == protocol.StatusDisconnected:
		return "The user closed the page. Ask them whether to reopen it with " + page.command("") + " or finish with " + page.command("end")
	case replay:
		return "Every delivered note has an answer. Run " + page.command("poll") + " to wait for more"
	case polled.Unanswered > 0:
		return "No new notes. Run " + page.command("poll", "--replay") + " to read the unanswered ones again"
	}
	return "No notes yet. Run " + page.command("poll") + " to keep waiting"
}
