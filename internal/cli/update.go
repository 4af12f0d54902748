package cli

import (
	"context"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"
	"golang.org/x/mod/semver"

	"github.com/lavish-editor/lavish/internal/install/update"
	"github.com/lavish-editor/lavish/internal/protocol"
	"github.com/lavish-editor/lavish/internal/review"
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
		Example: examples("lavish update --check", "lavish update"),
		Args:    noArguments,
	}
	command.Flags().BoolVar(&checkOnly, "check", false, "Only say whether there is one")
	command.RunE = func(*cobra.Command, []string) error { return a.update(command.Context(), checkOnly) }
	return command
}

func (a *app) update(ctx context.Context, checkOnly bool) error {
	binary, err := os.Executable()
	if err != nil {
		return err
	}
	binary, err = filepath.EvalSymlinks(binary)
	if err != nil {
		return err
	}
	channel := update.ChannelOf(binary)
	latest, err := channel.Latest(ctx)
	if err != nil {
		return review.Failf(review.CodeUnknown, "cannot find the newest release: %v", err).
			WithHelp("Check the network, and run it again", channel.ByHand())
	}
	var result updateResult
	result.Update.Channel = channel.Name()
	result.Update.Current = protocol.Version
	result.Update.Latest = latest
	switch {
	case latest == "":
		result.Update.Status = "no-channel"
		result.NextStep = channel.ByHand()
	case semver.Compare("v"+latest, "v"+protocol.Version) <= 0:
		result.Update.Status = "current"
	case checkOnly:
		result.Update.Status = "available"
		result.NextStep = "Run `lavish update` to install it"
	default:
		if err := channel.Install(ctx, latest); err != nil {
			return review.Failf(review.CodeUnknown, "%s was not installed: %v", latest, err).
				WithHelp(channel.ByHand())
		}
		result.Update.Status = "updated"
		result.NextStep = "The next command replaces the server. Reviews, links and drafts carry over"
	}
	return a.print(result)
}
