package cli

import (
	"errors"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"github.com/lavish-editor/lavish/internal/agent"
	"github.com/lavish-editor/lavish/internal/agent/wording"
	"github.com/lavish-editor/lavish/internal/protocol"
	"github.com/lavish-editor/lavish/internal/review"
)

// errReported ends a command that has already said why it failed.
var errReported = errors.New("reported")

// failureResult is all that is printed of a failure.
type failureResult struct {
	Message string      `json:"error"`
	Code    review.Code `json:"code"`
	Help    []string    `json:"help,omitempty"`
}

// fail prints why a command failed, and returns its exit status.
func (a *app) fail(command *cobra.Command, err error) int {
	if ended, ok := errors.AsType[signalled](err); ok {
		return 128 + int(ended.signal)
	}
	if errors.Is(err, errReported) {
		return 1
	}
	failure := explain(err, command)
	if a.asAxi {
		failure = a.axiFailure(failure, err)
	}
	if a.print(failureResult{Message: failure.Message, Code: failure.Code, Help: failure.Help}) != nil {
		a.progress("%s", failure.Message)
	}
	return protocol.ExitStatus(failure.Code)
}

// explain makes sure that every failure has a code and a next step.
func explain(err error, command *cobra.Command) review.Failure {
	failure, steps := agent.Explain(err)
	failure.Help = slices.Concat(failure.Help, wording.Sentences(steps...))
	if len(failure.Help) == 0 {
		failure.Help = []string{seeHelp(command)}
	}
	return failure
}

func seeHelp(command *cobra.Command) string {
	return fmt.Sprintf("Run `%s --help`", command.CommandPath())
}
