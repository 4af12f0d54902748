package cli

import (
	"github.com/spf13/cobra"

	"github.com/lavish-editor/lavish/internal/agent/wording"
)

func (a *app) handoffCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "handoff <id>",
		Short:   "Collect the notes that a person handed off in the review page",
		Example: examples("lavish handoff k3vq7mz2xa", "lavish handoff k3vq7mz2xa --json"),
		RunE: func(command *cobra.Command, args []string) error {
			if len(args) != 1 {
				return invalid("handoff takes the one id that Hand off shows in the review page")
			}
			handoff, err := a.agent.Collect(command.Context(), args[0])
			if err != nil {
				return err
			}
			brief := handoff.Brief
			if len(brief.Prompts) == 0 {
				brief.Help = wording.Sentences(handoff.Next...)
				return a.print(brief)
			}
			// The id is used up, so only a poll can get these notes again.
			retry := "run " + wording.CommandOn(handoff.Target.Name, "poll")
			return a.deliver(handoff.Lease, retry, func() error {
				return a.printLong(handoff.Target, &brief, &brief.Session.FullOutput, &brief.FullOutput)
			})
		},
	}
}
