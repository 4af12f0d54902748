package cli

import (
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/lavish-editor/lavish/internal/page/document"
	"github.com/lavish-editor/lavish/internal/protocol"
)

// target is the file that a command is about.
type target struct {
	// file is its canonical path, and typed how to write it in the next command.
	file, typed string
	// inTask says that the server started this command's agent for this file.
	isRemote, inTask bool
}

func (a *app) targetOf(argument string) (target, error) {
	if argument == "" {
		return target{}, protocol.Failf(protocol.CodeValidation, "the file's name is empty")
	}
	if a.settings.Remote.URL != "" {
		return remoteTarget(argument)
	}
	file, err := document.Locate(argument)
	return target{file: file, typed: protocol.ShellWord(argument), inTask: file == a.settings.Tasks.File}, err
}

// remoteTarget takes a path on the server's machine as it is: there is nothing here to resolve it against.
func remoteTarget(file string) (target, error) {
	if !strings.HasPrefix(file, "/") && !strings.Contains(file, `:\`) {
		return target{}, protocol.Failf(protocol.CodeValidation, "with LAVISH_AXI_SERVER_URL, name the file by its whole path on the server, not %q", file).
			WithHelp("Use session.file as `lavish <file>` printed it there")
	}
	return target{file: file, typed: protocol.ShellWord(file), isRemote: true}, nil
}

func (t target) key() string { return protocol.Key(t.file) }

// command returns a command on this file, in backticks. An empty verb opens it.
func (t target) command(verb string, flags ...string) string {
	words := append(strings.Fields("lavish "+verb), t.typed)
	return "`" + strings.Join(append(words, flags...), " ") + "`"
}

// toWait is the next step of an agent that has said its piece.
func (t target) toWait(forWhat string) string {
	if t.inTask {
		return endYourTurn
	}
	return "Run " + t.command("poll") + " to wait for " + forWhat
}

// advise adds the next step to the failures that any command on a review can meet.
func (t target) advise(err error) error {
	failure, ok := errors.AsType[*protocol.Failure](err)
	if !ok || len(failure.Help) > 0 {
		return err
	}
	switch failure.Code {
	case protocol.CodeNotFound:
		failure.Message = "there is no review of " + t.file
		if t.isRemote {
			return failure.WithHelp("Use session.file as `lavish <file>` printed it on the server")
		} else if protocol.HasCode(document.Check(t.file), protocol.CodeNotFound) {
			failure.Message += ", which does not exist"
		}
		return failure.WithHelp("Run "+t.command("")+" to open it", "Run `lavish` to list the open reviews")
	case protocol.CodeSessionEnded:
		return failure.WithHelp("Give your reply in chat. Run " + t.command("", "--reopen") + " only if the user asks for more review")
	case protocol.CodeConflict:
		return failure.WithHelp("Run " + t.command("end") + " first")
	case protocol.CodeListenerActive:
		return failure.WithHelp("Leave that poll running, or run " + t.command("poll", "--takeover") + " to replace it")
	case protocol.CodeListenerReplaced:
		return failure.WithHelp("Stop polling: the other poll gets the notes. Run `lavish` to see who is listening")
	}
	return failure
}

func oneFile(command *cobra.Command, args []string) error {
	if len(args) == 0 {
		return protocol.Failf(protocol.CodeValidation, "%s needs a file", command.Name()).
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
	return protocol.Failf(protocol.CodeValidation, "%s takes one file, but got %q and %q", command.Name(), args[0], args[1])
}

func noArguments(command *cobra.Command, args []string) error {
	if len(args) > 0 {
		return protocol.Failf(protocol.CodeValidation, "%s takes no argument, but got %q", command.Name(), args[0])
	}
	return nil
}
