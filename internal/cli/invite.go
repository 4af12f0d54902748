package cli

import (
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/lavish-editor/lavish/internal/agent/client"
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
		Use:     "invite <file>",
		Short:   "Make, list or revoke a guest's link to one review",
		Example: "lavish invite plan.html --name Design --expires 7d\nlavish invite plan.html --revoke Design",
		Args:    oneFile,
	}
	command.Flags().StringVar(&flags.name, "name", "", "Invite a guest, whose notes carry this `NAME`")
	command.Flags().StringVar(&flags.expires, "expires", "24h", "Let the link work for this `TIME`, such as 90m or 7d")
	command.Flags().StringVar(&flags.baseURL, "base-url", "", "Start the link with the `URL` of a tunnel or proxy that leads to this server")
	command.Flags().BoolVar(&flags.list, "list", false, "List the links that work")
	command.Flags().StringVar(&flags.revoke, "revoke", "", "End the link of the guest `NAME` now")
	command.RunE = func(_ *cobra.Command, args []string) error {
		request, err := flags.request(command)
		if err != nil {
			return err
		}
		request.Reach = a.settings.Reach
		var answer protocol.InviteResult
		page, err := a.once(command, args[0], func(server *client.Client, key string) (err error) {
			answer, err = server.Invite(command.Context(), key, request)
			return err
		})
		if err != nil {
			return err
		} else if flags.name == "" {
			return a.print(inviteResult{Revoked: flags.revoke, Invites: answer.Invites, NextStep: "Run " + page.command("invite", "--name <name>") + " to invite someone"})
		}
		return a.printInvite(page, request.Name, answer)
	}
	return command
}

func (a *app) printInvite(page target, name string, answer protocol.InviteResult) error {
	result := inviteResult{Audience: answer.Audience, NetworkWarning: answer.NetworkWarning, NextStep: "Give the url to that guest alone. Their notes come with " + page.command("poll")}
	if at := slices.IndexFunc(answer.Invites, func(each protocol.Invite) bool { return strings.EqualFold(each.Name, name) }); at >= 0 {
		result.Invite = answer.Invites[at]
	}
	if protocol.IsLocal(result.Invite.URL) {
		result.NextStep = "For a guest elsewhere, start Tailscale Funnel or a tunnel to this port, then run this again (a tunnel needs --base-url)"
	}
	defer a.showCode(result.Invite.URL)
	return a.print(result)
}

func (f inviteFlags) request(command *cobra.Command) (request protocol.InviteRequest, err error) {
	given := command.Flags().Changed
	switch {
	case len(slices.DeleteFunc([]bool{given("name"), given("revoke"), f.list}, func(is bool) bool { return !is })) != 1:
		return request, protocol.Failf(protocol.CodeValidation, "invite takes one of --name, --list and --revoke")
	case !given("name") && (given("expires") || given("base-url")):
		return request, protocol.Failf(protocol.CodeValidation, "--expires and --base-url go with --name")
	case !given("name"):
		return protocol.InviteRequest{Name: f.revoke, Revoke: !f.list}, nil
	}
	request.Name, request.BaseURL, request.AtLeast = strings.TrimSpace(f.name), f.baseURL, !given("expires")
	lasts, err := time.ParseDuration(f.expires)
	if days, failed := strconv.ParseUint(strings.TrimSuffix(f.expires, "d"), 10, 16); failed == nil && strings.HasSuffix(f.expires, "d") {
		lasts, err = time.Duration(days)*24*time.Hour, nil
	}
	if request.ExpiresMS = lasts.Milliseconds(); err != nil || lasts < time.Second {
		return request, protocol.Failf(protocol.CodeValidation, "--expires is a time of a second or more, such as 90m, 24h or 7d, not %q", f.expires)
	}
	return request, review.CheckAuthor(request.Name)
}
