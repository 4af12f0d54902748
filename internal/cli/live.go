package cli

import (
	"github.com/spf13/cobra"

	"github.com/lavish-editor/lavish/internal/agent"
	"github.com/lavish-editor/lavish/internal/agent/wording"
	"github.com/lavish-editor/lavish/internal/protocol"
	"github.com/lavish-editor/lavish/internal/review"
)

// This file holds the commands that reach into the open page.

type snapshotResult struct {
	Session    session               `json:"session"`
	Page       string                `json:"page,omitempty"`
	Outline    []protocol.OutlineRow `json:"outline,omitempty"`
	Omitted    int                   `json:"omitted,omitempty"`
	NextStep   string                `json:"next_step,omitempty"`
	FullOutput string                `json:"full_output,omitempty"`
}

func (a *app) snapshotCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "snapshot <file>",
		Short:   "Outline the page as it is in the person's tab, with what its fields hold",
		Example: examples("lavish snapshot plan.html", "lavish snapshot plan.html --json"),
		Args:    oneFile,
		RunE: a.onFile(func(command *cobra.Command, target agent.Target) error {
			live, steps, err := a.agent.Snapshot(command.Context(), target)
			if err != nil {
				return err
			}
			result := snapshotResult{
				Session:  session{File: target.ReviewName(), Status: protocol.StatusLive},
				Page:     live.Page,
				Outline:  live.Outline,
				Omitted:  live.Omitted,
				NextStep: wording.NextStep(steps...),
			}
			if live.Tabs == 0 {
				result.Session.Status = protocol.StatusNoTab
			}
			return a.printLong(target, &result, &result.Session.FullOutput, &result.FullOutput)
		}),
	}
}

type runResult struct {
	Script   protocol.RunResult `json:"script"`
	NextStep string             `json:"next_step"`
}

func (a *app) runCommand() *cobra.Command {
	var request protocol.RunRequest
	var path string
	command := &cobra.Command{
		Use:   "run <file> --script FILE",
		Short: "Run JavaScript in every open tab, and again in new ones until the file next changes",
		Example: examples(
			"lavish run plan.html --script update.js --through 4",
			"echo 'return document.title' | lavish run plan.html --script -",
		),
		Args: oneFile,
	}
	command.Flags().StringVar(&path, "script", "",
		"Read the script from `FILE`, or from stdin if it is -. It may await, and return a value")
	command.Flags().IntVar(&request.Through, "through", 0, "Confirm the notes up to `ID` in the same commit")
	command.RunE = func(_ *cobra.Command, args []string) (err error) {
		if path == "" {
			return invalid("run needs --script with a file, or - for stdin")
		}
		request.Source, err = readText(path, a.stdin, review.MaxScriptBytes)
		if err != nil {
			return invalid("cannot read the script: %v", err)
		}
		if err := review.CheckScript(request.Source, nil); err != nil {
			return err
		}
		target, err := a.agent.Target(args[0])
		if err != nil {
			return err
		}
		ran, steps, err := a.agent.Run(command.Context(), target, request)
		if err != nil {
			return err
		}
		return a.print(runResult{Script: ran, NextStep: wording.NextStep(steps...)})
	}
	return command
}
