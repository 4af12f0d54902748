package cli

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/lavish-editor/lavish/internal/agent"
	"github.com/lavish-editor/lavish/internal/page/document"
	"github.com/lavish-editor/lavish/internal/review"
)

// This file holds what the commands share to describe and check their arguments.

// examples makes a command's Example.
func examples(lines ...string) string { return strings.Join(lines, "\n") }

// invalid returns the failure of a command line that is wrong.
func invalid(format string, args ...any) *review.Failure {
	return review.Failf(review.CodeValidation, format, args...)
}

func oneFile(command *cobra.Command, args []string) error {
	if len(args) == 0 {
		return invalid("%s needs a file", command.Name()).
			WithHelp(fmt.Sprintf("Run `%s <file>`", command.CommandPath()), "Run `lavish` to list the open reviews")
	}
	return atMostOneFile(command, args)
}

func atMostOneFile(command *cobra.Command, args []string) error {
	if len(args) <= 1 {
		return nil
	}
	if err := mistypedCommand(command, args[0]); err != nil {
		return err
	}
	return invalid("%s takes one file, but got %q and %q", command.Name(), args[0], args[1])
}

func noArguments(command *cobra.Command, args []string) error {
	if len(args) > 0 {
		return invalid("%s takes no argument, but got %q", command.Name(), args[0])
	}
	return nil
}

// laterCommands were not in the first release, in which each of these words opened the folder of that name.
var laterCommands = []string{"changes"}

// opensFolder reports whether a command line is one that opened a folder before its name became a command.
func (a *app) opensFolder(args []string) bool {
	if !slices.ContainsFunc(args, func(arg string) bool { return slices.Contains(laterCommands, arg) }) {
		return false
	}
	flags := a.openCommand().Flags()
	flags.SetOutput(io.Discard)
	flags.Bool("json", false, "")
	if flags.Parse(args) != nil || flags.NArg() != 1 || !slices.Contains(laterCommands, flags.Arg(0)) {
		return false
	}
	_, err := os.Stat(filepath.Join(flags.Arg(0), document.Index))
	return err == nil
}

// onFile makes the RunE of a command whose first argument is a file.
func (a *app) onFile(run func(*cobra.Command, agent.Target) error) func(*cobra.Command, []string) error {
	return func(command *cobra.Command, args []string) error {
		target, err := a.agent.Target(args[0])
		if err != nil {
			return err
		}
		return run(command, target)
	}
}
