package cli

import (
	"github.com/spf13/cobra"

	"github.com/lavish-editor/lavish/internal/agent/client"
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
		Example: "lavish snapshot plan.html\nlavish snapshot plan.html --json",
		Args:    oneFile,
		RunE: func(command *cobra.Command, args []string) error {
			var live protocol.SnapshotResult
			page, err := a.once(command, args[0], func(server *client.Client, key string) (err error) {
				live, err = server.Snapshot(command.Context(), key)
				return err
			})
			if err != nil {
				return err
			}
			result := snapshotResult{Session: session{File: page.file, Status: protocol.StatusLive}, Page: live.Page, Outline: live.Outline, Omitted: live.Omitted}
			if live.Tabs == 0 {
				result.Session.Status = protocol.StatusNoTab
				result.NextStep = "No browser tab is open, so there is no live page. Read the file, or run " + page.command("") + " to open one"
			}
			return a.printLong(page, &result, func(path string) { result.Session.FullOutput, result.FullOutput = path, path })
		},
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
		Use:     "run <file> --script FILE",
		Short:   "Run JavaScript in every open tab, and again in new ones until the file next changes",
		Example: "lavish run plan.html --script update.js --through 4\necho 'return document.title' | lavish run plan.html --script -",
		Args:    oneFile,
	}
	command.Flags().StringVar(&path, "script", "", "Read the script from `FILE`, or from stdin if it is -. It may await, and return a value")
	command.Flags().IntVar(&request.Through, "through", 0, "Confirm the notes up to `ID` in the same commit")
	command.RunE = func(_ *cobra.Command, args []string) (err error) {
		if path == "" {
			return protocol.Failf(protocol.CodeValidation, "run needs --script with a file, or - for stdin")
		}
		if request.Source, err = readText(path, a.stdin, protocol.MaxScriptBytes); err != nil {
			return protocol.Failf(protocol.CodeValidation, "cannot read the script: %v", err)
		} else if err := review.CheckScript(request.Source, nil); err != nil {
			return err
		}
		var ran protocol.RunResult
		page, err := a.once(command, args[0], func(server *client.Client, key string) (err error) {
			ran, err = server.Run(command.Context(), key, request)
			return err
		})
		if err != nil {
			return err
		}
		return a.print(runResult{ran, afterRun(page, ran)})
	}
	return command
}

func afterRun(page target, ran protocol.RunResult) string {
	switch ran.Status {
	case protocol.ScriptFailed:
		return "Later scripts still run: put the page right with another " + page.command("run", "--script <file>")
	case protocol.ScriptRan:
		return "Run " + page.command("poll") + " to wait for notes"
	case protocol.ScriptRunning:
		return "It is stored, and the tab has not finished it yet. If it fails, " + page.command("poll") + " says so"
	}
	return "No tab has this page open: the script is stored, and runs when one does. Run " + page.command("poll") + " to wait for notes"
}
