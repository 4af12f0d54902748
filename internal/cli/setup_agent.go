package cli

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/lavish-editor/lavish/internal/agent/wording"
	"github.com/lavish-editor/lavish/internal/tasks/process"
)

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
		Use: "agent -- COMMAND [ARG]...",
		Short: "Store the command that gets notes on its stdin when no agent is waiting; it runs as you. " +
			"With none, show it",
		Example: examples(
			"lavish setup agent -- claude -p --permission-mode acceptEdits",
			"lavish setup agent --remove",
		),
	}
	command.Flags().BoolVar(&remove, "remove", false, "Forget the command")
	command.SetFlagErrorFunc(func(_ *cobra.Command, err error) error {
		return invalid("%v: the agent's own flags go after --", err).WithHelp("Run " + wording.SetAgent)
	})
	command.RunE = func(_ *cobra.Command, args []string) error {
		if len(args) > 0 && (remove || command.ArgsLenAtDash() != 0) {
			return invalid("setup agent takes either --remove, or -- and then the command").
				WithHelp("Run " + wording.SetAgent)
		}
		if remove || len(args) > 0 {
			if err := a.agent.SetCommand(args); err != nil {
				return err
			}
		}
		return a.printAgentCommand()
	}
	return command
}

func (a *app) printAgentCommand() error {
	stored, err := process.Load(a.settings.StateDir)
	if err != nil {
		return err
	}
	var result agentResult
	if len(stored.Command) == 0 {
		result.Agent.Status = "none"
		result.NextStep = "Run " + wording.SetAgent + " to set one"
		return a.print(result)
	}
	result.Agent.Status = "set"
	result.Agent.Command = stored.Command
	result.Warnings = warningsAbout(stored.Command)
	result.NextStep = "Run `lavish <file> --wake` to have Send start it; without --wake the page asks first"
	return a.print(result)
}

func warningsAbout(command []string) (warnings []string) {
	program := command[0]
	if _, err := exec.LookPath(program); err != nil {
		warning := program + " is not a program that can be run now"
		if strings.Contains(filepath.Base(program), " ") {
			warning = fmt.Sprintf("%q is taken as one program's name. No shell splits it: leave out the quotes",
				program)
		}
		warnings = append(warnings, warning)
	}
	for _, argument := range command[1:] {
		if info, err := os.Stat(argument); err == nil && !info.IsDir() && !filepath.IsAbs(argument) {
			warnings = append(warnings, argument+" will be looked for in each review's folder, "+
				"where anyone's file could have that name. Give its whole path")
		}
	}
	return warnings
}
