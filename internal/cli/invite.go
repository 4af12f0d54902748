package cli

import (
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/lavish-editor/lavish/internal/agent/wording"
	"github.com/lavish-editor/lavish/internal/protocol"
	"github.com/lavish-editor/lavish/internal/review"
)

type inviteResult struct {
	Invite         protocol.Invite   `json:"invite,omitzero"`
	Audience       string            `json:"audience,omitempty"`
	Revoked        string            `json:"revoked,omitempty"`
	Invites        []protocol.Invite `json:"invites,omitzero"`
	NetworkWarning string            `json:"network_warning,omitempty"`
	NextStep       string            `json:"next_step"`
}

type inviteFlags struct {
	name, revoke, expires, baseURL string
	list                           bool
}

func (a *app) inviteCommand() *cobra.Command {
	var flags inviteFlags
	command := &cobra.Command{
		Use:   "invite <file>",
		Short: "Make, list or revoke a guest's link to one review",
		Example: examples(
			"lavish invite plan.html --name Design --expires 7d",
			"lavish invite plan.html --revoke Design",
		),
		Args: oneFile,
	}
	command.Flags().StringVar(&flags.name, "name", "", "Invite a guest, whose notes carry this `NAME`")
	command.Flags().StringVar(&flags.expires, "expires", "24h", "Let the link work for this `TIME`, such as 90m or 7d")
	command.Flags().StringVar(&flags.baseURL, "base-url", "",
		"Start the link with the `URL` of a tunnel or proxy that leads to this server")
	command.Flags().BoolVar(&flags.list, "list", false, "List the links that work")
	command.Flags().StringVar(&flags.revoke, "revoke", "", "End the link of the guest `NAME` now")
	command.RunE = func(_ *cobra.Command, args []string) error {
		request, err := flags.request(command)
		if err != nil {
			return err
		}
		target, err := a.agent.Target(args[0])
		if err != nil {
			return err
		}
		guests, err := a.agent.Invite(command.Context(), target, request)
		if err != nil {
			return err
		}
		nextStep := wording.NextStep(guests.Next...)
		if flags.name == "" {
			return a.print(inviteResult{Revoked: flags.revoke, Invites: guests.Invites, NextStep: nextStep})
		}
		defer a.showCode(guests.Invited.URL)
		return a.print(inviteResult{
			Invite:         guests.Invited,
			Audience:       guests.Audience,
			NetworkWarning: guests.NetworkWarning,
			NextStep:       nextStep,
		})
	}
	return command
}

func (f inviteFlags) request(command *cobra.Command) (protocol.InviteRequest, error) {
	given := command.Flags().Changed
	switch {
	case !exactlyOne(given("name"), given("revoke"), f.list):
		return protocol.InviteRequest{}, invalid("invite takes one of --name, --list and --revoke")
	case !given("name") && (given("expires") || given("base-url")):
		return protocol.InviteRequest{}, invalid("--expires and --base-url go with --name")
	case !given("name"):
		return protocol.InviteRequest{Name: f.revoke, Revoke: !f.list}, nil
	}
	lifetime, err := parseLifetime(f.expires)
	if err != nil || lifetime < time.Second {
		return protocol.InviteRequest{},
			invalid("--expires is a time of a second or more, such as 90m, 24h or 7d, not %q", f.expires)
	}
	request := protocol.InviteRequest{
		Name:      strings.TrimSpace(f.name),
		BaseURL:   f.baseURL,
		ExpiresMS: lifetime.Milliseconds(),
		AtLeast:   !given("expires"),
	}
	return request, review.CheckAuthor(request.Name)
}

func exactlyOne(conditions ...bool) bool {
	first := slices.Index(conditions, true)
	return first >= 0 && !slices.Contains(conditions[first+1:], true)
}

// parseLifetime reads a duration as Go writes it, or a whole number of days such as 7d.
func parseLifetime(text string) (time.Duration, error) {
	number, inDays := strings.CutSuffix(text, "d")
	if !inDays {
		return time.ParseDuration(text)
	}
	days, err := strconv.ParseUint(number, 10, 16)
	return time.Duration(days) * 24 * time.Hour, err
}
