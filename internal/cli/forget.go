package cli

import (
	"context"
	"time"

	"github.com/spf13/cobra"

	"github.com/lavish-editor/lavish/internal/agent"
	"github.com/lavish-editor/lavish/internal/agent/next"
	"github.com/lavish-editor/lavish/internal/agent/wording"
	"github.com/lavish-editor/lavish/internal/protocol"
)

const endedBeforeFlag = "ended-before"

type forgetResult struct {
	Session session `json:"session"`
	// Unread counts the notes that no agent had.
	Unread   int    `json:"unread,omitempty"`
	Warning  string `json:"warning,omitempty"`
	NextStep string `json:"next_step,omitempty"`
}

type forgetEndedResult struct {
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
	var age string
	command := &cobra.Command{
		Use:   "forget <file>",
		Short: "Delete an ended review: its notes, attachments, replies, revisions and link. The file itself stays",
		Example: examples(
			"lavish end plan.html && lavish forget plan.html", "lavish forget --ended-before 30d --dry-run"),
	}
	flags := command.Flags()
	flags.StringVar(&age, endedBeforeFlag, "",
		"In place of a file: every review that ended, and last changed, at least `AGE` ago, such as 30d or 12h")
	flags.BoolVar(&request.WithUnread, "with-unread", false,
		"With --ended-before: also those with notes that no agent has read")
	flags.BoolVar(&request.DryRun, "dry-run", false, "Say what would be deleted, and delete nothing")
	command.Args = func(command *cobra.Command, args []string) error {
		if !flags.Changed(endedBeforeFlag) {
			return oneFile(command, args)
		}
		if len(args) > 0 {
			return invalid("forget takes a file or --ended-before, but got both")
		}
		return nil
	}
	command.RunE = func(command *cobra.Command, args []string) error {
		if len(args) == 0 {
			return a.forgetEnded(command.Context(), age, request)
		}
		target, err := a.agent.Target(args[0])
		if err != nil {
			return err
		}
		return a.forget(command.Context(), target, request.DryRun)
	}
	return command
}

func (a *app) forget(ctx context.Context, target agent.Target, dryRun bool) error {
	answer, err := a.agent.Forget(ctx, target, dryRun)
	if err != nil {
		return err
	}
	result := forgetResult{Session: session{File: target.File, Status: answer.Status}, Warning: answer.Warning}
	for _, ended := range answer.Forgotten {
		result.Unread += ended.Unread
	}
	if dryRun {
		result.NextStep = wording.NextStep(next.Step{Action: next.ForgetForReal})
	} else {
		removeTempResults(target.Key())
	}
	return a.print(result)
}

func (a *app) forgetEnded(ctx context.Context, age string, request protocol.ForgetEndedRequest) error {
	parsed, err := parseLifetime(age)
	if err != nil || parsed < 0 {
		return invalid("--ended-before takes an age such as 30d or 12h, not %q", age)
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
	result := forgetEndedResult{Warning: answer.Warning, NextStep: wording.NextStep(agent.AfterForgetting(answer)...)}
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
