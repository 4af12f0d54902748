package agent

import (
	"context"
	"slices"

	"github.com/lavish-editor/lavish/internal/agent/client"
	"github.com/lavish-editor/lavish/internal/agent/next"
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

// Forget deletes an ended review.
func (a *Agent) Forget(ctx context.Context, target Target, dryRun bool) (protocol.ForgetResult, error) {
	result, err := once(ctx, a, func(server *client.Client) (protocol.ForgetResult, error) {
		return server.Forget(ctx, target.Key(), protocol.ForgetRequest{DryRun: dryRun})
	})
	return result, target.Advise(err)
}

// ForgetEnded deletes the reviews that ended long enough ago.
func (a *Agent) ForgetEnded(ctx context.Context, request protocol.ForgetEndedRequest) (protocol.ForgetResult, error) {
	if err := a.RequireLocal("forget reviews"); err != nil {
		return protocol.ForgetResult{}, err
	}
	return once(ctx, a, func(server *client.Client) (protocol.ForgetResult, error) {
		return server.ForgetEnded(ctx, request)
	})
}

// AfterForgetting returns what is left to do after ForgetEnded.
func AfterForgetting(result protocol.ForgetResult) (steps []next.Step) {
	if len(result.Forgotten)+len(result.Kept) == 0 {
		return []next.Step{{Action: next.NothingToForget}}
	}
	if result.Status == protocol.StatusWouldForget && len(result.Forgotten) > 0 {
		steps = append(steps, next.Step{Action: next.ForgetForReal})
	}
	if slices.ContainsFunc(result.Kept, func(kept protocol.EndedReview) bool { return kept.Unread > 0 }) {
		steps = append(steps, next.Step{Action: next.ReadBeforeLoss})
	}
	if len(steps) == 0 {
		return []next.Step{{Action: next.ListReviews}}
	}
	return steps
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
