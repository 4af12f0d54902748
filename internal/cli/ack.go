package cli

import (
	"github.com/spf13/cobra"

	"github.com/lavish-editor/lavish/internal/protocol"
)

type ackResult struct {
	Ack struct {
		File string `json:"file"`
		protocol.AckResult
	} `json:"ack"`
}

func (a *app) ackCommand() *cobra.Command {
	var through int
	command := &cobra.Command{
		Use:   "ack <file> --through ID",
		Short: "Confirm the notes that a poll or watch with --no-ack has printed",
		Example: examples(
			"lavish ack plan.html --through 7",
			"lavish poll plan.html --no-ack > notes.txt && lavish ack plan.html --through 7",
		),
		Args: oneFile,
	}
	command.Flags().IntVar(&through, "through", 0, "Confirm every note up to `ID`; the cursor only moves forward")
	command.RunE = func(_ *cobra.Command, args []string) error {
		if !command.Flags().Changed("through") {
			return invalid("ack needs --through and the id of the last note that you have")
		}
		target, err := a.agent.Target(args[0])
		if err != nil {
			return err
		}
		var result ackResult
		result.Ack.File = target.ReviewName()
		result.Ack.AckResult, err = a.agent.Acknowledge(command.Context(), target, through)
		if err != nil {
			return err
		}
		return a.print(result)
	}
	return command
}
