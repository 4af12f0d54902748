package cli

import (
	"github.com/spf13/cobra"

	"github.com/lavish-editor/lavish/internal/agent"
	"github.com/lavish-editor/lavish/internal/protocol"
)

type endResult struct {
	Session session `json:"session"`
}

func (a *app) endCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "end <file>",
		Short:   "End a review; its tabs turn read-only until the file is opened again",
		Example: examples("lavish end plan.html", "lavish end plan.html --json"),
		Args:    oneFile,
		RunE: a.onFile(func(command *cobra.Command, target agent.Target) error {
			err := a.agent.End(command.Context(), target)
			if a.asAxi {
				err = axiEndError(target, err)
			}
			if err != nil {
				return err
			}
			return a.print(endResult{session{File: target.ReviewName(), Status: protocol.StatusEnded}})
		}),
	}
}
