package cli

import (
	"github.com/spf13/cobra"

	"github.com/lavish-editor/lavish/internal/agent/client"
	"github.com/lavish-editor/lavish/internal/protocol"
)

type endResult struct {
	Session session `json:"session"`
}

func (a *app) endCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "end <file>",
		Short:   "End a review; its tabs turn read-only until the file is opened again",
		Example: "lavish end plan.html\nlavish end plan.html --json",
		Args:    oneFile,
		RunE: func(command *cobra.Command, args []string) error {
			page, err := a.targetOf(args[0])
			if err != nil {
				return err
			}
			err = a.withServer(command.Context(), func(server *client.Client) error { return server.End(command.Context(), page.key()) })
			if err := a.axiWithoutReview(page, page.advise(err), ""); err != nil {
				return err
			}
			return a.print(endResult{session{File: page.file, Status: protocol.StatusEnded}})
		},
	}
}

func (a *app) forgetCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "forget <file>",
		Short:   "Delete an ended review: its notes, attachments, replies, revisions and link. The file itself stays",
		Example: "lavish forget plan.html\nlavish end plan.html && lavish forget plan.html",
		Args:    oneFile,
		RunE: func(command *cobra.Command, args []string) error {
			page, err := a.once(command, args[0], func(server *client.Client, key string) error { return server.Forget(command.Context(), key) })
			if err != nil {
				return err
			}
			a.removeResults(page)
			return a.print(endResult{session{File: page.file, Status: protocol.StatusForgotten}})
		},
	}
}
