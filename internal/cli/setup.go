package cli

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/lavish-editor/lavish/internal/install/setup"
	"github.com/lavish-editor/lavish/internal/protocol"
)

type setupSummary struct {
	Status       string `json:"status"`
	Integrations string `json:"integrations,omitempty"`
	Name         string `json:"name,omitempty"`
	Root         string `json:"root,omitempty"`
}

type setupResult struct {
	Hooks   *setupSummary   `json:"hooks,omitempty"`
	Plugin  *setupSummary   `json:"plugin,omitempty"`
	Skill   *setupSummary   `json:"skill,omitempty"`
	Clients []setup.Outcome `json:"clients"`
	Help    []string        `json:"help"`
}

func (a *app) setupCommand() *cobra.Command {
	command := &cobra.Command{
		Use:     "setup agent|hooks|plugin|skill|whiteboard",
		Short:   "Let agents find Lavish or be started by it, or add its whiteboard",
		Example: "lavish setup skill\nlavish setup hooks --dry-run",
		Args:    cobra.ArbitraryArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			var names []string
			for _, each := range command.Commands() {
				names = append(names, each.Name())
			}
			return protocol.Failf(protocol.CodeValidation, "setup needs one of: %s", strings.Join(names, ", "))
		},
	}
	var inProject bool
	skill := a.setupStep("skill", "Install the skill for Claude Code, Codex and the other agents that are here", func(options setup.Options, result *setupResult) (summary *setupSummary, err error) {
		var project string
		if inProject {
			project, err = os.Getwd()
		}
		if result.Skill = new(setupSummary); err == nil {
			result.Clients = options.Skills(project)
		}
		return result.Skill, err
	})
	skill.Flags().BoolVar(&inProject, "project", false, "Install it in this folder, for this project alone")
	command.AddCommand(skill, a.setupAgentCommand(), a.setupWhiteboardCommand(),
		a.setupStep("hooks", "Show Lavish and this folder's reviews at the start of each Claude Code, Codex, OpenCode and Copilot CLI session", func(options setup.Options, result *setupResult) (*setupSummary, error) {
			result.Hooks, result.Clients = &setupSummary{Integrations: "Claude Code, Codex, OpenCode, GitHub Copilot CLI"}, options.Hooks()
			return result.Hooks, nil
		}),
		a.setupStep("plugin", "Register the skill as an Agent Plugin with VS Code, Cursor and Copilot CLI", func(options setup.Options, result *setupResult) (_ *setupSummary, err error) {
			result.Plugin = &setupSummary{Name: setup.PluginName, Root: options.StateDir.Plugin()}
			result.Clients, err = options.Plugin()
			return result.Plugin, err
		}),
	)
	return command
}

func (a *app) setupStep(name, description string, run func(setup.Options, *setupResult) (*setupSummary, error)) *cobra.Command {
	var options setup.Options
	command := &cobra.Command{Use: name, Short: description, Example: "lavish setup " + name + "\nlavish setup " + name + " --remove --dry-run", Args: noArguments}
	command.Flags().BoolVar(&options.DryRun, "dry-run", false, "Say what would change, and change nothing")
	command.Flags().BoolVar(&options.Remove, "remove", false, "Take out what this command, or lavish-axi's, put in")
	command.RunE = func(*cobra.Command, []string) (err error) {
		options.StateDir = a.settings.StateDir
		if options.Home, err = os.UserHomeDir(); err != nil {
			return err
		} else if options.Binary, err = lastingPath(); err != nil {
			return err
		}
		var result setupResult
		summary, err := run(options, &result)
		if err != nil {
			return err
		}
		summary.Status, result.Help = summarize(options, result.Clients)
		return a.print(result)
	}
	return command
}

func summarize(options setup.Options, clients []setup.Outcome) (status string, help []string) {
	has := func(statuses ...setup.Status) bool {
		return slices.ContainsFunc(clients, func(each setup.Outcome) bool { return slices.Contains(statuses, each.Status) })
	}
	switch {
	case options.DryRun:
		return "dry-run", []string{"Nothing was changed. Run it again without --dry-run"}
	case has(setup.Manual, setup.Failed):
		return "partial", []string{"Mend what the details name, then run it again. Restart the clients that changed"}
	case options.Remove:
		return "removed", []string{"Restart the clients that changed"}
	case !has(setup.Installed, setup.Registered, setup.Current):
		return "no-clients", []string{"None of these clients is here. Run `lavish setup skill` or `lavish setup hooks` for other agents"}
	case !has(setup.Installed, setup.Registered):
		return "installed", []string{"Everything was in place already"}
	}
	return "installed", []string{"Restart each client, or start a new session in it"}
}

// lastingPath prefers the binary's name on PATH, or the link that it was run by, which outlives an upgrade that moves the file behind it.
func lastingPath() (string, error) {
	self, err := os.Executable()
	if err != nil {
		return "", err
	}
	mine, _ := os.Stat(self)
	for _, name := range []string{"lavish", os.Args[0]} {
		named, _ := exec.LookPath(name) // then the next Stat fails
		if theirs, err := os.Stat(named); err == nil && os.SameFile(mine, theirs) {
			return filepath.Abs(named)
		}
	}
	return self, nil
}
