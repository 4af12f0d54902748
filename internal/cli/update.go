package cli

import (
	"os"
	"path/filepath"

	"github.com/spf13/cobra"
	"golang.org/x/mod/semver"

	"github.com/lavish-editor/lavish/internal/install/update"
	"github.com/lavish-editor/lavish/internal/protocol"
)

type updateResult struct {
	Update struct {
		Status  string `json:"status"`
		Channel string `json:"channel"`
		Current string `json:"current"`
		Latest  string `json:"latest,omitempty"`
	} `json:"update"`
	NextStep string `json:"next_step,omitempty"`
}

func (a *app) updateCommand() *cobra.Command {
	var checkOnly bool
	command := &cobra.Command{
		Use:     "update",
		Short:   "Install the newest release, from where this one came",
		Example: "lavish update --check\nlavish update",
		Args:    noArguments,
	}
	command.Flags().BoolVar(&checkOnly, "check", false, "Only say whether there is one")
	command.RunE = func(*cobra.Command, []string) error {
		binary, err := os.Executable()
		if err == nil {
			binary, err = filepath.EvalSymlinks(binary)
		}
		if err != nil {
			return err
		}
		channel := update.ChannelOf(binary)
		latest, err := channel.Latest(command.Context())
		var result updateResult
		found := &result.Update
		switch found.Channel, found.Current, found.Latest = channel.Name(), protocol.Version, latest; {
		case err != nil:
			return protocol.Failf(protocol.CodeUnknown, "cannot find the newest release: %v", err).WithHelp("Check the network, and run it again", channel.ByHand())
		case latest == "":
			found.Status, result.NextStep = "no-channel", channel.ByHand()
		case semver.Compare("v"+latest, "v"+protocol.Version) <= 0:
			found.Status = "current"
		case checkOnly:
			found.Status, result.NextStep = "available", "Run `lavish update` to install it"
		default:
			if err := channel.Install(command.Context(), latest); err != nil {
				return protocol.Failf(protocol.CodeUnknown, "%s was not installed: %v", latest, err).WithHelp(channel.ByHand())
			}
			found.Status, result.NextStep = "updated", "The next command replaces the server. Reviews, links and drafts carry over"
		}
		return a.print(result)
	}
	return command
}
