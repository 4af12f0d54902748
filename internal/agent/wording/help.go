package wording

import (
	"fmt"
	"slices"

	"github.com/lavish-editor/lavish/internal/protocol"
	"github.com/lavish-editor/lavish/internal/review"
)

// WithHelp returns a copy of a failure in which its steps have become help for the command line.
func WithHelp(failure review.Failure) review.Failure {
	failure.Help = slices.Clone(failure.Help)
	for _, step := range failure.Steps {
		failure.Help = append(failure.Help, remedy(step))
	}
	failure.Steps = nil
	return failure
}

func remedy(step review.Step) string {
	switch step.Action {
	case review.ReadWithoutAcknowledging:
		return "Run " + CommandOn(step.File, "poll", "--no-ack") + " to read it"
	case review.LookUpNoteIDs:
		return "Run " + CommandOn(step.File, "history") + " for the ids"
	case review.LookUpTaskIDs:
		return "Run `lavish tasks` for the ids"
	case review.LookUpGuests:
		return "Run " + CommandOn(step.File, "invite", "--list")
	case review.LookUpLinks:
		return "Run `lavish` to list the open reviews with their new links, or `lavish <file>` to open one"
	case review.LookUpOwnLink:
		return "If the review is yours, run `lavish <file>` to get its link"
	case review.ReopenForGuest:
		return "Run " + CommandOn(step.File, "", "--reopen") + " first, if the user wants more review"
	case review.FreeAttachmentSpace:
		return "Raise LAVISH_AXI_MAX_ATTACHMENT_DISK_MB, or `lavish forget` a review that has ended"
	case review.WaitOrCancelTask:
		return fmt.Sprintf("Wait for it, or run `lavish tasks --cancel %d`", step.Task)
	case review.SetUpAgent:
		return "Run " + SetAgent
	}
	return ""
}

// Fault returns, as the agent gets it, something that did not load or run for the reviewer.
func Fault(of review.Review, fault review.Diagnosis) protocol.ArtifactFailure {
	const shownLength = 300
	worded := protocol.ArtifactFailure{
		Kind: "artifact-asset-unavailable", Detail: review.Clip(fault.Cause, shownLength), Severity: "error",
	}
	if fault.IsFatal(of.Page()) {
		worded.Severity = "fatal"
	}
	if fault.ScriptError != "" {
		worded.Kind = "script-failed"
	} else if fault.Name == fault.Page {
		worded.Kind = "artifact-unavailable"
	}
	if fault.Root != "" {
		worded.Detail += ": run " + CommandOn(of.File, "", "--root", protocol.ShellWord(fault.Root), "--no-open")
	}
	return worded
}
