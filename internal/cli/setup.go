package cli

import (
	"cmp"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/lavish-editor/lavish/internal/install/setup"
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

// summary returns the one of the three summaries that is set.
func (r setupResult) summary() *setupSummary { return cmp.Or(r.Hooks, r.Plugin, r.Skill) }

func (a *app) setupCommand() *cobra.Command {
	command := &cobra.Command{
		Use:     "setup agent|hooks|plugin|skill|whiteboard",
		Short:   "Let agents find Lavish or be started by it, or add its whiteboard",
		Example: examples("lavish setup skill", "lavish setup hooks --dry-run"),
		Args:    cobra.ArbitraryArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			var names []string
			for _, each := range command.Commands() {
				names = append(names, each.Name())
			}
			return invalid("setup needs one of: %s", strings.Join(names, ", "))
		},
	}
	command.AddCommand(
		a.setupAgentCommand(), a.setupHooksCommand(), a.setupPluginCommand(), a.setupSkillCommand(),
		a.setupWhiteboardCommand(),
	)
	return command
}

func (a *app) setupSkillCommand() *cobra.Command {
	const description = "Install the skill for Claude Code, Codex and the other agents that are here"
	var inProject bool
	command := a.installCommand("skill", description, func(options setup.Options) (setupResult, error) {
		if !inProject {
			return setupResult{Skill: &setupSummary{}, Clients: options.Skills("")}, nil
		}
		project, err := os.Getwd()
		if err != nil {
			return setupResult{}, err
		}
		return setupResult{Skill: &setupSummary{}, Clients: options.Skills(project)}, nil
	})
	command.Flags().BoolVar(&inProject, "project", false, "Install it in this folder, for this project alone")
	return command
}

func (a *app) setupHooksCommand() *cobra.Command {
	const description = "Show Lavish and this folder's reviews at the start of each " +
		"Claude Code, Codex, OpenCode and Copilot CLI session"
	return a.installCommand("hooks", description, func(options setup.Options) (setupResult, error) {
		summary := &setupSummary{Integrations: "Claude Code, Codex, OpenCode, GitHub Copilot CLI"}
		return setupResult{Hooks: summary, Clients: options.Hooks()}, nil
	})
}

func (a *app) setupPluginCommand() *cobra.Command {
	const description = "Register the skill as an Agent Plugin with VS Code, Cursor and Copilot CLI"
	return a.installCommand("plugin", description, func(options setup.Options) (setupResult, error) {
		summary := &setupSummary{Name: setup.PluginName, Root: options.StateDir.Plugin()}
		clients, err := options.Plugin()
		return setupResult{Plugin: summary, Clients: clients}, err
	})
}

// installCommand makes a command that edits the settings of other programs. Install returns a result with one of
// its three summaries set.
func (a *app) installCommand(
	name, description string, install func(setup.Options) (setupResult, error),
) *cobra.Command {
	var options setup.Options
	command := &cobra.Command{
		Use:     name,
		Short:   description,
		Example: examples("lavish setup "+name, "lavish setup "+name+" --remove --dry-run"),
		Args:    noArguments,
	}
	command.Flags().BoolVar(&options.DryRun, "dry-run", false, "Say what would change, and change nothing")
	command.Flags().BoolVar(&options.Remove, "remove", false, "Take out what this command, or lavish-axi's, put in")
	command.RunE = func(*cobra.Command, []string) (err error) {
		options.StateDir = a.settings.StateDir
		options.Home, err = os.UserHomeDir()
		if err != nil {
			return err
		}
		options.Binary, err = lastingPath()
		if err != nil {
			return err
		}
		result, err := install(options)
		if err != nil {
			return err
		}
		status, help := summarize(options, result.Clients)
		result.summary().Status = status
		result.Help = []string{help}
		return a.print(result)
	}
	return command
}

func summarize(options setup.Options, clients []setup.Outcome) (status, help string) {
	has := func(statuses ...setup.Status) bool {
		return slices.ContainsFunc(clients, func(each setup.Outcome) bool {
			return slices.Contains(statuses, each.Status)
		})
	}
	switch {
	case options.DryRun:
		return "dry-run", "Nothing was changed. Run it again without --dry-run"
	case has(setup.Manual, setup.Failed):
		return "partial", "Mend what the details name, then run it again. Restart the clients that changed"
	case options.Remove:
		return "removed", "Restart the clients that changed"
	case !has(setup.Installed, setup.Registered, setup.Current):
		return "no-clients", "None of these clients is here. " +
			"Run `lavish setup skill` or `lavish setup hooks` for other agents"
	case !has(setup.Installed, setup.Registered):
		return "installed", "Everything was in place already"
	}
	return "installed", "Restart each client, or start a new session in it"
}

// lastingPath prefers the binary's name on PATH, or the link that it was run by. Either outlives an upgrade
// that moves the file behind it.
func lastingPath() (string, error) {
	self, err := os.Executable()
	if err != nil {
		return "", err
	}
	mine, _ := os.Stat(self)
	for _, name := range []string{"lavish", os.Args[0]} {
		named, _ := exec.LookPath(name) // If there is none, the next Stat fails.
		if theirs, err := os.Stat(named); err == nil && os.SameFile(mine, theirs) {
			return filepath.Abs(named)
		}
	}
	return self, nil
}
