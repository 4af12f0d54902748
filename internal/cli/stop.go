package cli

import (
	"errors"
	"time"

	"github.com/spf13/cobra"

	"github.com/lavish-editor/lavish/internal/agent/client"
	"github.com/lavish-editor/lavish/internal/agent/daemon"
	"github.com/lavish-editor/lavish/internal/protocol"
)

type stopResult struct {
	Server struct {
		Status string `json:"status"`
		Port   int    `json:"port"`
	} `json:"server"`
	Help []string `json:"help,omitempty"`
}

func (a *app) stopCommand() *cobra.Command {
	var port string
	command := &cobra.Command{
		Use:     "stop",
		Short:   "Stop the server; reviews, drafts and notes are kept",
		Example: "lavish stop\nlavish stop --port 4400",
		Args:    noArguments,
	}
	command.Flags().StringVar(&port, "port", "", "Stop the server only if it is on `PORT`")
	command.RunE = func(*cobra.Command, []string) error {
		if err := a.applyPort(command, port); err != nil {
			return err
		}
		if a.settings.Remote.URL != "" {
			return errRemote("stop the server")
		} else if a.settings.Tasks.File != "" {
			return protocol.Failf(protocol.CodeForbidden, "an agent that Lavish started cannot stop the server, which would end it and any other")
		}
		var server *client.Client
		var err error
		if port == "" {
			server, err = client.Find(command.Context(), a.settings)
		} else {
			server, err = client.Probe(command.Context(), a.settings.StateDir, a.settings.Port)
		}
		var result stopResult
		result.Server.Status, result.Server.Port = "not-running", a.settings.Port
		awaitExit := func(patience time.Duration) bool { return daemon.AwaitExit(a.settings.StateDir, patience) }
		if stranger, taken := errors.AsType[*client.Stranger](err); taken && stranger.Predecessor != nil {
			server, awaitExit = stranger.Predecessor, stranger.Predecessor.AwaitSilence
		} else if taken {
			result.Server.Status, result.Help = "not-lavish", []string{"Nothing was stopped: " + stranger.Error()}
		} else if err != nil {
			return err
		}
		if server != nil {
			if err := server.Shutdown(command.Context()); err != nil && !errors.Is(err, client.ErrInterrupted) {
				return err
			}
			result.Server.Status, result.Server.Port = "stopping", server.Port
			if awaitExit(5 * time.Second) {
				result.Server.Status = "stopped"
			}
		}
		return a.print(result)
	}
	return command
}
