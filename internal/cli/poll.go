package cli

import (
	"context"
	"errors"
	"strings"

	"github.com/spf13/cobra"

	"github.com/lavish-editor/lavish/internal/agent"
	"github.com/lavish-editor/lavish/internal/agent/wording"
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

func (a *app) pollCommand() *cobra.Command {
	var options agent.PollOptions
	var reply replyFlags
	var timeout int64
	command := &cobra.Command{
		Use:     "poll <file>",
		Short:   "Wait for the person's notes and print them",
		Example: examples("lavish poll plan.html", "lavish poll plan.html --agent-reply 'Retries now last 72 hours'"),
		Args:    oneFile,
	}
	reply.addTo(command)
	addListenFlags(command, &options.ListenOptions)
	flags := command.Flags()
	flags.BoolVar(&options.Replay, "replay", false, "Print again, at once, the delivered notes that have no answer")
	flags.Int64Var(&timeout, "timeout-ms", 0, "Give up after `MS` milliseconds with status waiting")
	command.RunE = a.onFile(func(_ *cobra.Command, target agent.Target) (err error) {
		if err := checkOwner(command, options.Owner); err != nil {
			return err
		}
		if timeout < 0 {
			return invalid("--timeout-ms cannot be negative")
		}
		if flags.Changed("timeout-ms") {
			options.TimeoutMS = &timeout
		}
		if a.asAxi && strings.TrimSpace(reply.text) == "" {
			// A loop around lavish-axi may pass an empty reply on its first turn.
			flags.Lookup("agent-reply").Changed = false
			reply.text = ""
		}
		options.Reply, err = reply.read(command, a.stdin)
		if err != nil {
			return err
		}
		options.Outline = a.asAxi
		return a.poll(target, options)
	})
	return command
}

// addListenFlags adds the flags that poll and watch share.
func addListenFlags(command *cobra.Command, options *agent.ListenOptions) {
	flags := command.Flags()
	flags.StringVar(&options.Owner, "owner", "", "Name this listener `LABEL` in the page and in the list of reviews")
	flags.BoolVar(&options.Takeover, "takeover", false, "Replace the poll or watch that is listening")
	flags.BoolVar(&options.NoAck, "no-ack", false, "Leave notes waiting until the ack command confirms them")
}

func checkOwner(command *cobra.Command, owner string) error {
	if !command.Flags().Changed("owner") {
		return nil
	}
	return review.CheckOwner(owner)
}

func (a *app) poll(target agent.Target, options agent.PollOptions) error {
	retry := "run " + wording.CommandOn(target.Name, "poll") + " again"
	// Signals are caught only while waiting. One that comes while stdout is blocked must end the process.
	var feedback agent.Feedback
	err := interruptible(func(ctx context.Context) (err error) {
		feedback, err = a.awaitFeedback(ctx, target, options)
		return err
	})
	if _, ok := errors.AsType[signalled](err); ok {
		a.progress("Interrupted. No note is lost: %s.", retry)
		return err
	}
	if err != nil && a.asAxi {
		return axiPollError(target, options.Reply, err)
	}
	if err != nil {
		return err
	}
	return a.deliver(feedback.Lease, retry, func() error { return a.printFeedback(target, feedback) })
}

// deliver prints leased notes, which are acknowledged only once stdout has taken every byte. Retry says how to get
// them if it does not.
func (a *app) deliver(lease agent.Lease, retry string, printNotes func() error) error {
	err := lease.Deliver(context.Background(), printNotes)
	if errors.Is(err, agent.ErrUnconfirmed) {
		a.progress("The server did not confirm delivery, so the next poll prints these notes again.")
		return nil
	}
	if err != nil {
		a.progress("%v. No note is lost: %s.", err, retry)
		return errReported
	}
	return nil
}

func (a *app) printFeedback(target agent.Target, feedback agent.Feedback) error {
	hasNotes := feedback.Status == protocol.StatusFeedback
	result := pollResult{
		Session: session{
			File:         target.ReviewName(),
			Status:       feedback.Status,
			SessionEnded: hasNotes && feedback.EndedBy != "",
			EndedBy:      feedback.EndedBy,
			Verdict:      feedback.Verdict,
			Unanswered:   feedback.Unanswered,
		},
		Failures: feedback.Failures,
		NextStep: wording.NextStep(feedback.Next...),
	}
	switch {
	case a.asAxi:
		return a.print(axiFeedbackOf(result, feedback.PollResult))
	case hasNotes && a.json && len(feedback.Prompts) > 0:
		result.Prompts = feedback.Prompts
	case hasNotes:
		result.Prompts = wording.Rows(feedback.Prompts)
		result.Attachments = protocol.AttachmentRows(feedback.Prompts...)
	}
	return a.printLong(target, &result, &result.Session.FullOutput, &result.FullOutput)
}
