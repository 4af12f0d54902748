package agent

import (
	"errors"
	"slices"

	"github.com/lavish-editor/lavish/internal/agent/client"
	"github.com/lavish-editor/lavish/internal/agent/next"
	"github.com/lavish-editor/lavish/internal/page/document"
	"github.com/lavish-editor/lavish/internal/review"
)

// advisedError is an error together with what the agent can do about it.
type advisedError struct {
	error
	steps []next.Step
}

func (e advisedError) Unwrap() error { return e.error }

// withSteps adds steps after any that the error already has.
func withSteps(err error, steps ...next.Step) error {
	return advisedError{err, slices.Concat(stepsAfter(err), steps)}
}

// Explain returns the failure that any error stands for, and what the agent can do about it. A face shows the steps
// after any help that the failure itself carries.
func Explain(err error) (review.Failure, []next.Step) {
	failure := *review.AsFailure(err, review.CodeUnknown)
	if errors.Is(err, client.ErrInterrupted) {
		failure.Code = review.CodeServer
	}
	steps := stepsAfter(err)
	if failure.Code == review.CodeServer && len(failure.Help)+len(steps) == 0 {
		steps = []next.Step{{Action: next.TryAgain}}
	}
	return failure, steps
}

func stepsAfter(err error) []next.Step {
	advised, _ := errors.AsType[advisedError](err) // Any other error has no steps.
	return advised.steps
}

// Advise adds next steps to the failures that any call on a review can meet. It leaves alone a failure that already
// says what to do.
func (t Target) Advise(err error) error {
	failure, ok := errors.AsType[*review.Failure](err)
	if !ok || len(failure.Help) > 0 || len(stepsAfter(err)) > 0 {
		return err
	}
	switch failure.Code {
	case review.CodeNotFound:
		return t.noReview()
	case review.CodeSessionEnded:
		return withSteps(failure, t.step(next.ReplyInChat))
	case review.CodeConflict:
		return withSteps(failure, t.step(next.EndFirst))
	case review.CodeListenerActive:
		return withSteps(failure, t.step(next.LeaveOrReplace))
	case review.CodeListenerReplaced:
		return withSteps(failure, t.step(next.StopPolling))
	}
	return err
}

// noReview names the file, which the server cannot do: it was given only the key.
func (t Target) noReview() error {
	failure := review.Failf(review.CodeNotFound, "there is no review of %s", t.File)
	if t.Remote {
		return withSteps(failure, t.step(next.UseServersPath))
	}
	unfit := document.Check(t.File)
	if review.HasCode(unfit, review.CodeNotFound) {
		failure.Message += ", which does not exist"
	}
	// Opening it would only fail.
	if unfit != nil {
		return withSteps(failure, t.step(next.ListReviews))
	}
	return withSteps(failure, t.step(next.OpenFirst), t.step(next.ListReviews))
}

// CheckFile fails, with next steps, unless the file is a page that can be reviewed.
func (t Target) CheckFile() error {
	err := document.Check(t.File)
	failure, ok := errors.AsType[*review.Failure](err)
	if !ok {
		return err
	}
	switch failure.Code {
	case review.CodeNotFound:
		return withSteps(failure, t.step(next.WriteFile))
	case review.CodeUnreadable:
		return withSteps(failure, t.step(next.MakeReadable))
	}
	return withSteps(failure, t.step(next.NameAPage))
}

// AfterCheck returns what to do about a page that was checked in a headless browser.
func (t Target) AfterCheck(sound bool) next.Step {
	if sound {
		return t.step(next.ShowPage)
	}
	return t.step(next.MendAndCheck)
}
