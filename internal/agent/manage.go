package agent

import (
	"context"

	"github.com/lavish-editor/lavish/internal/agent/client"
	"github.com/lavish-editor/lavish/internal/compat"
	"github.com/lavish-editor/lavish/internal/protocol"
)

// This file holds the calls that manage reviews, rather than take part in a conversation.

// End ends a review as the agent.
func (a *Agent) End(ctx context.Context, target Target) error {
	_, err := retrying(ctx, a, "", func(server *client.Client) (struct{}, error) {
		return struct{}{}, server.End(ctx, target.Key())
	})
	return target.Advise(err)
}

// Inbox returns the links to the page of all reviews.
func (a *Agent) Inbox(ctx context.Context) (protocol.Links, error) {
	return retrying(ctx, a, "", func(server *client.Client) (protocol.Links, error) {
		return server.Inbox(ctx, a.Settings.Reach)
	})
}

// ImportIfNeeded takes in any reviews that lavish-axi left in the state folder, so that List has them too. Only a
// server can import them, so it starts one if there are any.
func (a *Agent) ImportIfNeeded(ctx context.Context) error {
	foreign, _ := compat.ReadForeign(a.Settings.StateDir) // A file that cannot be read has nothing to import.
	if foreign == nil {
		return nil
	}
	_, err := retrying(ctx, a, "", func(server *client.Client) (struct{}, error) {
		return struct{}{}, server.Import(ctx)
	})
	return err
}
