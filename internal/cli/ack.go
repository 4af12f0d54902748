package cli

import (
	"github.com/spf13/cobra"

	"github.com/lavish-editor/lavish/internal/agent/client"
	"github.com/lavish-editor/lavish/internal/protocol"
)

type ackResult struct {
	Ack struct {
		File string `json:"file"`
		protocol.AckResult
	} `json:"ack"`
}

func (a *app) ackCommand() *cobra.Command {
	var request protocol.AckRequest
	command := &cobra.Command{
		Use:     "ack <file> --through ID",
		Short:   "Confirm the notes that a poll or watch with --no-ack has printed",
		Example: "lavish ack plan.html --through 7\nlavish poll plan.html --no-ack > notes.txt && lavish ack plan.html --through 7",
		Args:    oneFile,
	}
	command.Flags().IntVar(&request.Through, "through", 0, "Confirm every note up to `ID`; the cursor only moves forward")
	command.RunE = func(_ *cobra.Command, args []string) error {
		if !command.Flags().Changed("through") {
			return protocol.Failf(protocol.CodeValidation, "ack needs --through and the id of the last note that you have")
		}
		var result ackResult
		page, err := a.once(command, args[0], func(server *client.Client, key string) (err error) {
			result.Ack.AckResult, err = server.Acknowledge(command.Context(), key, request)
			return err
		})
		if err != nil {
			return err
		}
		result.Ack.File = page.file
		return a.print(result)
	}
	return command
}
