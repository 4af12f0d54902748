package agent

import (
	"context"
	"strings"

	"github.com/lavish-editor/lavish/internal/agent/client"
	"github.com/lavish-editor/lavish/internal/agent/next"
	"github.com/lavish-editor/lavish/internal/protocol"
)

// Guests is the answer to a call that makes, lists or revokes the links of a review's guests.
type Guests struct {
	protocol.InviteResult
	// Invited is the link that the call made, if it made one.
	Invited protocol.Invite
	Next    []next.Step
}

// Invite makes a guest's link or revokes it. With no name it only lists the links.
func (a *Agent) Invite(ctx context.Context, target Target, request protocol.InviteRequest) (Guests, error) {
	request.Reach = a.Settings.Reach
	result, err := once(ctx, a, func(server *client.Client) (protocol.InviteResult, error) {
		return server.Invite(ctx, target.Key(), request)
	})
	if err != nil {
		return Guests{}, target.Advise(err)
	}
	guests := Guests{InviteResult: result}
	action := next.InviteSomeone
	if request.Name != "" && !request.Revoke {
		guests.Invited = inviteOf(request.Name, result.Invites)
		action = next.GiveGuestLink
		if protocol.IsLocal(guests.Invited.URL) {
			action = next.StartTunnel
		}
	}
	guests.Next = []next.Step{target.step(action)}
	return guests, nil
}

func inviteOf(name string, invites []protocol.Invite) protocol.Invite {
	for _, invite := range invites {
		if strings.EqualFold(invite.Name, name) {
			return invite
		}
	}
	return protocol.Invite{}
}
