package agent

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/lavish-editor/lavish/internal/agent/client"
	"github.com/lavish-editor/lavish/internal/agent/next"
	"github.com/lavish-editor/lavish/internal/page/document"
	"github.com/lavish-editor/lavish/internal/protocol"
	"github.com/lavish-editor/lavish/internal/review"
)

// This file holds the calls that delete reviews. Repeating one finishes what it began, and deletes no other review.

// Forget deletes the ended review of a file.
func (a *Agent) Forget(ctx context.Context, target Target, dryRun bool) (protocol.ForgetResult, error) {
	// If one of several were deleted, the name would then mean the next.
	meant := review.Asked{Canonical: target.File}.AllAmong(a.storedNames(), document.Resolver())
	if len(meant) > 1 {
		var steps []next.Step
		for _, name := range meant {
			steps = append(steps, next.Step{Action: next.ForgetByKey, File: name.File, Key: name.Key})
		}
		failure := review.Failf(review.CodeConflict,
			"%d reviews lead to %s, so nothing was deleted", len(meant), target.File)
		return protocol.ForgetResult{}, withSteps(failure, steps...)
	}
	return a.forget(ctx, target, "of "+target.File, dryRun)
}

// ForgetKey deletes the ended review that has a key.
func (a *Agent) ForgetKey(ctx context.Context, key string, dryRun bool) (protocol.ForgetResult, error) {
	if !review.IsKey(key) {
		return protocol.ForgetResult{}, review.Failf(review.CodeValidation,
			"a key is the %d characters after /session/ in a review's link, not %q", review.KeyLength, key)
	}
	target := Target{key: key}
	for _, name := range a.storedNames() {
		if name.Key == key {
			target.Name = name.File
		}
	}
	return a.forget(ctx, target, "with the key "+key, dryRun)
}

// forget takes words that complete "there is no review".
func (a *Agent) forget(ctx context.Context, target Target, which string, dryRun bool) (protocol.ForgetResult, error) {
	result, err := once(ctx, a, func(server *client.Client) (protocol.ForgetResult, error) {
		result, err := server.Forget(ctx, target.Key(), protocol.ForgetRequest{DryRun: dryRun})
		return result, explainCutShort(err, dryRun)
	})
	if !review.HasCode(err, review.CodeNotFound) {
		return result, target.Advise(err)
	}
	// The server's help says what of an earlier forget it still could not finish.
	unfinished := review.AsFailure(err, review.CodeNotFound).Help
	failure := review.Failf(review.CodeNotFound, "there is no review %s", which).WithHelp(unfinished...)
	if len(unfinished) > 0 {
		return result, failure
	}
	return result, withSteps(failure, next.Step{Action: next.CheckForgottenName})
}

// ForgetEnded deletes the reviews that ended long enough ago.
func (a *Agent) ForgetEnded(ctx context.Context, request protocol.ForgetEndedRequest) (protocol.ForgetResult, error) {
	if err := a.RequireLocal("forget reviews"); err != nil {
		return protocol.ForgetResult{}, err
	}
	return once(ctx, a, func(server *client.Client) (protocol.ForgetResult, error) {
		result, err := server.ForgetEnded(ctx, request)
		return result, explainCutShort(err, request.DryRun)
	})
}

func explainCutShort(err error, dryRun bool) error {
	if dryRun || !errors.Is(err, client.ErrInterrupted) {
		return err
	}
	failure := fmt.Errorf("%w, so the deleting may be only partly done", client.ErrInterrupted)
	return withSteps(failure, next.Step{Action: next.FinishForgetting})
}

// AfterForgetting returns what is left to do after ForgetEnded.
func AfterForgetting(result protocol.ForgetResult) (steps []next.Step) {
	if len(result.Forgotten)+len(result.Kept) == 0 {
		return []next.Step{{Action: next.NothingToForget}}
	}
	if result.Status == protocol.StatusWouldForget && len(result.Forgotten) > 0 {
		steps = append(steps, next.Step{Action: next.ForgetForReal})
	}
	if slices.ContainsFunc(result.Kept, func(kept protocol.EndedReview) bool { return kept.Unread > kept.Unsent }) {
		steps = append(steps, next.Step{Action: next.ReadBeforeLoss})
	}
	if slices.ContainsFunc(result.Kept, func(kept protocol.EndedReview) bool { return kept.Unsent > 0 }) {
		steps = append(steps, next.Step{Action: next.SendBeforeLoss})
	}
	if slices.ContainsFunc(result.Kept, func(kept protocol.EndedReview) bool { return kept.Unread > 0 }) {
		steps = append(steps, next.Step{Action: next.ForgetUnread})
	}
	if len(steps) == 0 {
		return []next.Step{{Action: next.ListReviews}}
	}
	return steps
}
