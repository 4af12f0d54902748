// Package cli is the command line: flags in, TOON or JSON out. What a command does is in package agent.
package cli

import (
	"context"
	"os"
	"os/signal"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/lavish-editor/lavish/internal/agent"
	"github.com/lavish-editor/lavish/internal/agent/daemon"
	"github.com/lavish-editor/lavish/internal/agent/wording"
	"github.com/lavish-editor/lavish/internal/compat"
	"github.com/lavish-editor/lavish/internal/config"
	"github.com/lavish-editor/lavish/internal/install/setup"
	"github.com/lavish-editor/lavish/internal/install/telemetry"
	"github.com/lavish-editor/lavish/internal/protocol"
	"github.com/lavish-editor/lavish/internal/review"
	"github.com/lavish-editor/lavish/internal/service"
	"github.com/lavish-editor/lavish/internal/tasks/process"
)

// Parts are what the command line is handed, so that it need not import the server.
type Parts struct {
	// Serve runs the server until it stops.
	Serve func(context.Context, daemon.Launch) error
	// List reads the open reviews from a database without a server.
	List func(database string) ([]review.Summary, error)
	// Names reads those of all the reviews in the same way.
	Names func(database string) []review.Name
	// Archive opens the reviews for reading without a server.
	Archive func(config.Config) (archive service.Archive, done func())
	// DiagramScript returns the whiteboard's renderer, if the whiteboard is built into the binary or into that folder.
	DiagramScript func(installed string) (script string, found bool)
}

// app is one run of the program.
type app struct {
	Parts
	stdin, stdout, stderr *os.File
	// settings and agent are set once the flags have been parsed.
	settings config.Config
	agent    *agent.Agent
	json     bool
	// asAxi says that the binary was called as lavish-axi, and prints its shapes.
	asAxi bool
	usage *telemetry.Report
}

// Run runs one command line, which starts with the program's name, and returns its exit status.
func Run(line []string, parts Parts) int {
	a := &app{Parts: parts, stdin: os.Stdin, stdout: os.Stdout, stderr: os.Stderr}
	a.asAxi = strings.TrimSuffix(strings.ToLower(filepath.Base(line[0])), ".exe") == compat.Name
	followLauncher()
	// A closed pipe must fail the write instead of killing the process, so that
	// the reason can be given.
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE)

	root := a.rootCommand()
	args := line[1:]
	if a.asAxi {
		args = axiArguments(root, args)
	}
	if a.opensFolder(args) {
		args = append([]string{"open"}, args...)
	}
	root.SetArgs(append([]string{}, args...)) // For nil, cobra would read os.Args.
	command, err := root.ExecuteC()
	defer a.usage.Finish(err == nil)
	if err == nil {
		return 0
	}
	// A flag error stops parsing, maybe before --json was reached.
	if asksForJSON(args) {
		a.json = true
	}
	return a.fail(command, err)
}

func asksForJSON(args []string) bool {
	if end := slices.Index(args, "--"); end >= 0 {
		args = args[:end]
	}
	return slices.Contains(args, "--json")
}

func (a *app) rootCommand() *cobra.Command {
	root := a.openCommand()
	root.Use = "lavish [file]"
	root.Short = wording.Description
	root.Args = atMostOneFile
	root.SilenceErrors, root.SilenceUsage = true, true
	open := root.RunE
	var version, skill bool
	root.RunE = func(command *cobra.Command, args []string) error {
		switch {
		case version:
			return a.write([]byte(protocol.Version + "\n"))
		case skill:
			return a.write(setup.Skill())
		case len(args) == 0:
			return a.home(command.Context())
		}
		return open(command, args)
	}
	root.Flags().BoolVarP(&version, "version", "v", false, "Print the version")
	root.Flags().BoolVar(&skill, "skill", false, "Print the skill that teaches an agent to start")
	root.Flags().BoolVarP(&version, "V", "V", false, "")
	root.Flags().Lookup("V").Hidden = true
	root.PersistentFlags().BoolVar(&a.json, "json", false, "Print JSON instead of TOON")
	root.PersistentPreRunE = func(command *cobra.Command, args []string) error {
		if version {
			return nil
		}
		return a.prepare(command, args)
	}
	root.AddCommand(
		a.openCommand(), a.pollCommand(), a.watchCommand(), a.ackCommand(), a.replyCommand(), a.askCommand(),
		a.snapshotCommand(), a.runCommand(), a.changesCommand(), a.historyCommand(), a.endCommand(), a.forgetCommand(),
		a.inviteCommand(), a.inboxCommand(), a.exportCommand(), a.shareCommand(),
		a.playbookCommand(), a.designCommand(), a.checkCommand(), a.librariesCommand(),
		a.handoffCommand(), a.tasksCommand(), a.superviseCommand(),
		a.setupCommand(), a.hookCommand(), a.updateCommand(), a.stopCommand(), a.serverCommand(),
	)
	root.SetOut(a.stdout)
	root.SetFlagErrorFunc(explainFlag)
	addCompletion(root)
	root.SetHelpFunc(a.help)
	return root
}

// prepare reads the settings. Wrong ones are reported last, so that the warnings and the usage report still go out.
func (a *app) prepare(command *cobra.Command, args []string) (err error) {
	a.settings, err = config.Load(os.Getenv)
	a.settings.Tell = func(notice string) { a.progress("%s", notice) }
	a.agent = &agent.Agent{Settings: a.settings, Harness: process.Harness(), ReadReviews: a.List, ReadNames: a.Names}
	if !command.Hidden && !command.Flags().Changed(daemon.DetachedFlag) {
		a.usage = telemetry.Start(os.Getenv, nameOf(command, args))
	}
	for _, warning := range a.settings.Warnings {
		a.progress("%s", warning)
	}
	return err
}

// nameOf is the command's first word, and never a word of the user's.
func nameOf(command *cobra.Command, args []string) string {
	words := strings.Fields(command.CommandPath())
	switch {
	case len(words) > 1:
		return words[1]
	case len(args) > 0:
		return "open"
	}
	return "home"
}
