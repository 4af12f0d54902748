package cli

import (
	"context"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"github.com/lavish-editor/lavish/internal/agent"
	"github.com/lavish-editor/lavish/internal/agent/next"
	"github.com/lavish-editor/lavish/internal/agent/wording"
	"github.com/lavish-editor/lavish/internal/protocol"
)

const (
	endedBeforeFlag = "ended-before"
	keyFlag         = "key"
)

type forgetResult struct {
	Session session `json:"session"`
	// Unread counts the notes that no agent had.
	Unread   int    `json:"unread,omitempty"`
	Warning  string `json:"warning,omitempty"`
	NextStep string `json:"next_step,omitempty"`
}

type forgetEndedResult struct {
	// EndedBefore is the moment that the age was taken to mean.
	EndedBefore string `json:"ended_before"`
	// One of these two is set, even if it is empty.
	Forgotten   []forgottenRow `json:"forgotten,omitzero"`
	WouldForget []forgottenRow `json:"would_forget,omitzero"`
	Kept        []keptRow      `json:"kept,omitempty"`
	Warning     string         `json:"warning,omitempty"`
	NextStep    string         `json:"next_step"`
}

type forgottenRow struct {
	File       string `json:"file"`
	LastChange string `json:"last_change"`
	Unread     int    `json:"unread"`
}

type keptRow struct {
	File   string `json:"file"`
	Reason string `json:"reason"`
}

func (a *app) forgetCommand() *cobra.Command {
	var request protocol.ForgetEndedRequest
	var age, key string
	command := &cobra.Command{
		Use:   "forget <file>",
		Short: "Delete an ended review: its notes, attachments, replies, revisions and link. The file itself stays",
		Example: examples(
			"lavish end plan.html && lavish forget plan.html", "lavish forget --ended-before 30d --dry-run"),
	}
	flags := command.Flags()
	flags.StringVar(&age, endedBeforeFlag, "",
		"In place of a file: every review that ended, and last changed, at least `AGE` ago, such as 12h, 30d or 8w")
	flags.StringVar(&key, keyFlag, "", "In place of a file that several reviews lead to: the `KEY` of one of them")
	flags.BoolVar(&request.WithUnread, "with-unread", false,
		"With --ended-before: also those with notes that no agent has read")
	flags.BoolVar(&request.DryRun, "dry-run", false, "Say what would be deleted, and delete nothing")
	command.Args = func(command *cobra.Command, args []string) error {
		given := []bool{len(args) > 0, flags.Changed(endedBeforeFlag), flags.Changed(keyFlag)}
		switch {
		case !slices.Contains(given, true):
			return invalid("forget needs a file or --ended-before").WithHelp(
				"Run `lavish forget <file>` for a review that has ended",
				"Run `lavish forget --ended-before 0s --dry-run` to list those")
		case !exactlyOne(given...):
			return invalid("forget takes only one of a file, --ended-before and --key")
		}
		return atMostOneFile(command, args)
	}
	command.RunE = func(command *cobra.Command, args []string) error {
		if flags.Changed(endedBeforeFlag) {
			return a.forgetEnded(command.Context(), age, request)
		}
		answer, err := a.forgetOne(command.Context(), args, key, request.DryRun)
		if err != nil {
			return err
		}
		return a.printForgotten(answer, request.DryRun)
	}
	return command
}

// forgetOne goes by the file if there is one, and otherwise by the key.
func (a *app) forgetOne(ctx context.Context, files []string, key string, dryRun bool) (protocol.ForgetResult, error) {
	if len(files) == 0 {
		return a.agent.ForgetKey(ctx, key, dryRun)
	}
	target, err := a.agent.Target(files[0])
	if err != nil {
		return protocol.ForgetResult{}, err
	}
	return a.agent.Forget(ctx, target, dryRun)
}

// printForgotten names the review as the server does, since only that is sure to be the one that was deleted.
func (a *app) printForgotten(answer protocol.ForgetResult, dryRun bool) error {
	result := forgetResult{Session: session{Status: answer.Status}, Warning: answer.Warning}
	for _, ended := range answer.Forgotten {
		result.Session.File, result.Unread = ended.File, ended.Unread
		if !dryRun {
			removeTempResults(ended.Key)
		}
	}
	if dryRun {
		result.NextStep = wording.NextStep(next.Step{Action: next.ForgetForReal})
	}
	return a.print(result)
}

func (a *app) forgetEnded(ctx context.Context, age string, request protocol.ForgetEndedRequest) error {
	parsed, err := parseAge(age)
	if err != nil {
		return err
	}
	request.AgeMS = max(parsed.Milliseconds(), 1)
	answer, err := a.agent.ForgetEnded(ctx, request)
	if err != nil {
		return err
	}
	rows := []forgottenRow{}
	for _, ended := range answer.Forgotten {
		rows = append(rows, forgottenRow{ended.File, ended.ChangedAt.Local().Format(time.DateOnly), ended.Unread})
		if !request.DryRun {
			removeTempResults(ended.Key)
		}
	}
	result := forgetEndedResult{
		EndedBefore: answer.Cutoff.Local().Format(time.RFC3339),
		Warning:     answer.Warning,
		NextStep:    wording.NextStep(agent.AfterForgetting(answer)...),
	}
	if request.DryRun {
		result.WouldForget = rows
	} else {
		result.Forgotten = rows
	}
	for _, kept := range answer.Kept {
		result.Kept = append(result.Kept, keptRow{kept.File, kept.Reason})
	}
	return a.print(result)
}
