package cli

import (
	"github.com/spf13/cobra"

	"github.com/lavish-editor/lavish/internal/agent"
	"github.com/lavish-editor/lavish/internal/agent/wording"
)

func (a *app) changesCommand() *cobra.Command {
	var round int
	var all bool
	command := &cobra.Command{
		Use:     "changes <file>",
		Short:   "Print what differs since the owner last sent, in the page and every file that it uses",
		Example: examples("lavish changes plan.html", "lavish changes plan.html --round 0"),
		Args:    oneFile,
	}
	command.Flags().IntVar(&round, "round", 0, "Compare with the owner's send number `N`; 0 is the first opening")
	command.Flags().BoolVar(&all, "all", false, "Print as many as the review page lists, and not only the first 40")
	command.RunE = a.onFile(func(_ *cobra.Command, target agent.Target) error {
		var asked *int
		if command.Flags().Changed("round") {
			asked = &round
		}
		list, steps, err := a.agent.Changes(command.Context(), target, asked)
		if err != nil {
			return err
		}
		return a.print(wording.ChangesOf(target.ReviewName(), list, all, steps))
	})
	return command
}
