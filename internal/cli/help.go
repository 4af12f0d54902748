package cli

import (
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/agnivade/levenshtein"
	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/lavish-editor/lavish/internal/tasks/process"
)

type helpResult struct {
	Usage       string        `json:"usage"`
	Description string        `json:"description"`
	Commands    []helpCommand `json:"commands,omitempty"`
	Flags       []helpFlag    `json:"flags"`
	Examples    []string      `json:"examples,omitempty"`
}

type helpCommand struct {
	Command     string `json:"command"`
	Description string `json:"description"`
}

type helpFlag struct {
	Flag        string `json:"flag"`
	Description string `json:"description"`
}

func (a *app) help(command *cobra.Command, _ []string) {
	if a.asAxi && !command.HasParent() {
		home := guidance(process.Harness())
		home.Sessions = nil
		// Under this name --help lists no commands, so the guidance must not say that it does.
		home.Help[len(home.Help)-1] = "Run `lavish end <file>` when you are done; " +
			"`lavish <command> --help` gives a command's flags"
		_ = a.print(home)
		return
	}
	result := helpResult{Usage: command.UseLine(), Description: command.Short}
	if command.Example != "" {
		result.Examples = strings.Split(command.Example, "\n")
	}
	for _, child := range command.Commands() {
		if child.IsAvailableCommand() {
			result.Commands = append(result.Commands, helpCommand{child.Use, child.Short})
		}
	}
	for _, flag := range visibleFlags(command) {
		value, usage := pflag.UnquoteUsage(flag)
		result.Flags = append(result.Flags, helpFlag{strings.TrimSpace("--" + flag.Name + " " + value), usage})
	}
	if err := a.print(result); err != nil {
		a.progress("%v", err)
	}
}

func visibleFlags(command *cobra.Command) (flags []*pflag.Flag) {
	command.Flags().VisitAll(func(flag *pflag.Flag) {
		if !flag.Hidden && flag.Name != "help" {
			flags = append(flags, flag)
		}
	})
	return flags
}

// explainFlag names the nearest right flag for an unknown one.
func explainFlag(command *cobra.Command, err error) error {
	failure := invalid("%v", err)
	unknown, ok := errors.AsType[*pflag.NotExistError](err)
	if !ok {
		return failure
	}
	if args := command.Flags().Args(); len(args) > 0 {
		if err := mistypedCommand(command, args[0]); err != nil {
			return err
		}
	}
	typed := unknown.GetSpecifiedName()
	if group := unknown.GetSpecifiedShortnames(); group != "" {
		typed = group
	}
	var names []string
	for _, flag := range visibleFlags(command) {
		names = append(names, flag.Name)
	}
	name, _ := nearest(typed, names)
	return failure.WithHelp(fmt.Sprintf("The nearest flag is --%s. %s", name, seeHelp(command)))
}

// mistypedCommand explains a first word that is neither a command nor a file.
func mistypedCommand(root *cobra.Command, word string) error {
	if root.HasParent() || mayBeFile(word) {
		return nil
	}
	var names []string
	for _, command := range root.Commands() {
		if command.IsAvailableCommand() {
			names = append(names, command.Name())
		}
	}
	failure := invalid("%q is neither a command nor a file", word)
	if name, distance := nearest(word, names); distance <= 2 {
		return failure.WithHelp(fmt.Sprintf("The nearest command is %s. Run `lavish %[1]s --help`", name))
	}
	return failure
}

func mayBeFile(word string) bool {
	_, err := os.Lstat(word)
	return err == nil || word == "" || strings.ContainsAny(word, `./\`)
}

// nearest counts a word that is part of a name, as "reply" is of "agent-reply", as close.
func nearest(word string, names []string) (best string, distance int) {
	for _, name := range names {
		d := levenshtein.ComputeDistance(word, name)
		if len(word) > 2 && strings.Contains(name, word) {
			d = 0
		}
		if best == "" || d < distance {
			best, distance = name, d
		}
	}
	return best, distance
}

func addCompletion(root *cobra.Command) {
	root.InitDefaultCompletionCmd()
	all := append(root.Commands(), root)
	for _, command := range root.Commands() {
		all = append(all, command.Commands()...)
	}
	for _, command := range all {
		command.DisableFlagsInUseLine = true
		switch {
		case command.Name() == "completion":
			command.Short = "Print the completion script for a shell"
			command.Example = examples(
				"source <(lavish completion bash)",
				"lavish completion fish > ~/.config/fish/completions/lavish.fish",
			)
			command.Args = cobra.ArbitraryArgs
			command.RunE = func(*cobra.Command, []string) error {
				return invalid("completion needs one of bash, zsh, fish and powershell")
			}
		case command.ValidArgs != nil: // It completes its own words.
		case strings.Contains(command.Use, "file"):
			extensions := []string{"html", "htm", "md"}
			command.ValidArgsFunction = cobra.FixedCompletions(extensions, cobra.ShellCompDirectiveFilterFileExt)
		default:
			command.ValidArgsFunction = cobra.NoFileCompletions
		}
	}
	// The filter by extension would swallow the names of the commands.
	root.ValidArgsFunction = cobra.FixedCompletions(nil, cobra.ShellCompDirectiveDefault)
}
