package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/lavish-editor/lavish/internal/agent"
)

type stopResult struct {
	Server struct {
		Status agent.StopStatus `json:"status"`
		Port   int              `json:"port"`
	} `json:"server"`
	Help []string `json:"help,omitempty"`
}

func (a *app) stopCommand() *cobra.Command {
	var port string
	command := &cobra.Command{
		Use:     "stop",
		Short:   "Stop the server; reviews, drafts and notes are kept",
		Example: examples("lavish stop", "lavish stop --port 4400"),
		Args:    noArguments,
	}
	command.Flags().StringVar(&port, "port", "", "Stop the server only if it is on `PORT`")
	command.RunE = func(*cobra.Command, []string) error {
		if err := a.applyPort(command, port); err != nil {
			return err
		}
		stopped, err := a.agent.Stop(command.Context(), port != "")
		if err != nil {
			return err
		}
		var result stopResult
		result.Server.Status, result.Server.Port = stopped.Status, stopped.Port
		if stopped.Taken != nil {
			result.Help = []string{"Nothing was stopped: " + stopped.Taken.Error()}
		}
		if stopped.Process != 0 {
			result.Help = []string{fmt.Sprintf(
				"The server could not be asked, so process %d was told to end. Every review is kept", stopped.Process)}
		}
		return a.print(result)
	}
	return command
}
