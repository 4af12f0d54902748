package cli

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/lavish-editor/lavish/internal/agent/client"
	"github.com/lavish-editor/lavish/internal/protocol"
	"github.com/lavish-editor/lavish/internal/tasks/process"
)

const setAgent = "`lavish setup agent -- COMMAND [ARG]...`"

// endYourTurn takes the place of the advice to poll, inside a task.
const endYourTurn = "Answer any notes that are left, then end your turn. Do not poll: if you asked something, you are started again with the answer"

func (a *app) handoffCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "handoff <id>",
		Short:   "Collect the notes that a person handed off in the review page",
		Example: "lavish handoff k3vq7mz2xa\nlavish handoff k3vq7mz2xa --json",
		RunE: func(command *cobra.Command, args []string) error {
			if len(args) != 1 {
				return protocol.Failf(protocol.CodeValidation, "handoff takes the one id that Hand off shows in the review page")
			}
			server, err := client.Connect(command.Context(), a.settings)
			if err != nil {
				return err
			}
			brief, err := server.Collect(command.Context(), args[0])
			if err != nil {
				return err
			}
			page := target{file: brief.Session.File, typed: protocol.ShellWord(brief.Session.File)}
			if len(brief.Prompts) == 0 {
				brief.Task, brief.Help = "Every note of this review has been answered or taken since", []string{"Run " + page.command("poll") + " to wait for more"}
				return a.print(brief)
			}
			if err := a.printLong(page, &brief, func(path string) { brief.Session.FullOutput, brief.FullOutput = path, path }); err != nil {
				a.progress("%v. No note is lost: run %s.", err, page.command("poll"))
				return errReported
			}
			if _, err := server.Acknowledge(command.Context(), page.key(), protocol.AckRequest{Through: brief.Prompts[len(brief.Prompts)-1].ID}); err != nil {
				a.progress("The server did not confirm delivery, so the next poll prints these notes again.")
			}
			return nil
		},
	}
}

type agentResult struct {
	Agent struct {
		Status  string   `json:"status"`
		Command []string `json:"command,omitempty"`
	} `json:"agent"`
	Warnings []string `json:"warnings,omitempty"`
	NextStep string   `json:"next_step"`
}

func (a *app) setupAgentCommand() *cobra.Command {
	var remove bool
	command := &cobra.Command{
		Use:     "agent -- COMMAND [ARG]...",
		Short:   "Store the command that gets notes on its stdin when no agent is waiting; it runs as you. With none, show it",
		Example: "lavish setup agent -- claude -p --permission-mode acceptEdits\nlavish setup agent --remove",
	}
	command.Flags().BoolVar(&remove, "remove", false, "Forget the command")
	command.SetFlagErrorFunc(func(_ *cobra.Command, err error) error {
		return protocol.Failf(protocol.CodeValidation, "%v: the agent's own flags go after --", err).WithHelp("Run " + setAgent)
	})
	command.RunE = func(_ *cobra.Command, args []string) error {
		dir, result := a.settings.StateDir, agentResult{NextStep: "Run " + setAgent + " to set one"}
		switch {
		case len(args) > 0 && (remove || command.ArgsLenAtDash() != 0):
			return protocol.Failf(protocol.CodeValidation, "setup agent takes either --remove, or -- and then the command").WithHelp("Run " + setAgent)
		case a.settings.Tasks.File != "" && (remove || len(args) > 0):
			return protocol.Failf(protocol.CodeForbidden, "an agent that Lavish started cannot change the command")
		case remove:
			if err := os.Remove(dir.Agent()); err != nil && !errors.Is(err, fs.ErrNotExist) {
				return dir.Unusable(err)
			}
		case len(args) > 0:
			agent, err := process.NewAgent(args)
			if err == nil {
				err = agent.Save(dir)
			}
			if err != nil {
				return err
			}
		}
		agent, err := process.Load(dir)
		if err != nil {
			return err
		}
		if result.Agent.Status, result.Agent.Command = "none", agent.Command; len(agent.Command) > 0 {
			result.Agent.Status, result.Warnings = "set", doubtsAbout(agent.Command)
			result.NextStep = "Run `lavish <file> --wake` to have Send start it; without --wake the page asks first"
		}
		return a.print(result)
	}
	return command
}

func doubtsAbout(command []string) (doubts []string) {
	if _, err := exec.LookPath(command[0]); err != nil && strings.Contains(filepath.Base(command[0]), " ") {
		doubts = append(doubts, fmt.Sprintf("%q is taken as one program's name. No shell splits it: leave out the quotes", command[0]))
	} else if err != nil {
		doubts = append(doubts, command[0]+" is not a program that can be run now")
	}
	for _, argument := range command[1:] {
		if info, err := os.Stat(argument); err == nil && !info.IsDir() && !filepath.IsAbs(argument) {
			doubts = append(doubts, argument+" will be looked for in each review's folder, where anyone's file could have that name. Give its whole path")
		}
	}
	return doubts
}

// adviseOnWake says what follows an open with --wake.
func (a *app) adviseOnWake(result *openResult) {
	if agent, _ := process.Load(a.settings.StateDir); len(agent.Command) == 0 { // one that cannot be read cannot be started
		result.WakeWarning = "No agent command is set, so notes start nothing. The user can run " + setAgent
		return
	}
	result.NextStep = "Tell the user that the page is open, and end your turn: their notes start an agent. Do not poll"
	if result.Session.Status == protocol.StatusReady {
		result.NextStep = "Give the user the url, and end your turn: their notes start an agent. Do not poll"
	}
}
