package agent

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/lavish-editor/lavish/internal/agent/client"
	"github.com/lavish-editor/lavish/internal/agent/next"
	"github.com/lavish-editor/lavish/internal/protocol"
	"github.com/lavish-editor/lavish/internal/review"
)

// ListenOptions are shared by Poll and Watch.
type ListenOptions struct {
	// Owner labels the listener in the page and in the list of reviews.
	Owner string
	// Takeover replaces the review's present listener, which would otherwise refuse this one.
	Takeover bool
	// NoAck leaves the notes waiting until the agent calls Acknowledge.
	NoAck bool
}

// acknowledgement is what to confirm of a result that was taken. Failures of the page have no cursor that the agent
// could name, so they are confirmed even with NoAck.
func (o ListenOptions) acknowledgement(target Target, taken protocol.PollResult) protocol.AckRequest {
	request := protocol.AckRequest{LastFailure: taken.LastFailure, FromTask: target.InTask}
	if !o.NoAck {
		request.Through = taken.LastID()
	}
	return request
}

// PollOptions say how to wait.
type PollOptions struct {
	ListenOptions
	// Reply, unless it is zero, is posted once this poll is the review's listener.
	Reply protocol.ReplyRequest
	// Replay returns at once with the delivered notes that have no answer.
	Replay bool
	// TimeoutMS is nil to wait for as long as it takes.
	TimeoutMS *int64
	// Outline also asks for an outline of the page.
	Outline bool
	// OnWaiting, if set, is called when the server has nothing yet, and again by each server that replaces it.
	OnWaiting func(protocol.Waiting)
}

// Feedback is what a poll returned. The face passes it to the agent inside Lease.Deliver.
type Feedback struct {
	protocol.PollResult
	Next  []next.Step
	Lease Lease
}

// Poll waits until the review has something for the agent, or the time is up.
func (a *Agent) Poll(ctx context.Context, target Target, options PollOptions) (Feedback, error) {
	if target.InTask && !options.Replay {
		return a.pollInTask(ctx, target, options.Reply)
	}
	feedback, err := a.wait(ctx, target, options)
	err = target.Advise(err)
	if review.HasCode(err, review.CodeListenerActive) && !options.Reply.IsZero() {
		err = withSteps(err, target.step(next.ReplyAgain))
	}
	return feedback, err
}

// pollInTask posts the reply and takes no notes. Those sent meanwhile are for the task's next run, if the owner lets
// them through.
func (a *Agent) pollInTask(ctx context.Context, target Target, reply protocol.ReplyRequest) (Feedback, error) {
	result := protocol.PollResult{Status: protocol.StatusWaiting}
	if !reply.IsZero() {
		closed, _, err := a.Reply(ctx, target, reply)
		if err != nil {
			return Feedback{}, err
		}
		result.Replied = &closed
	}
	return Feedback{PollResult: result, Next: []next.Step{target.step(next.EndTurn)}}, nil
}

func (a *Agent) wait(ctx context.Context, target Target, options PollOptions) (Feedback, error) {
	options.Reply.FromTask = target.InTask
	request := protocol.PollRequest{
		Owner: options.Owner, Takeover: options.Takeover, Reply: options.Reply, Replay: options.Replay,
		TimeoutMS: options.TimeoutMS, Outline: options.Outline, FromTask: target.InTask,
	}
	return retrying(ctx, a, "", func(server *client.Client) (Feedback, error) {
		accepted := false
		result, err := server.Poll(ctx, target.Key(), request, func(line protocol.PollLine) error {
			accepted = true
			// The server has posted the reply and replaced the old listener. Its successor must do neither again.
			request.Reply, request.Takeover = protocol.ReplyRequest{}, false
			if line.Waiting != nil && options.OnWaiting != nil {
				options.OnWaiting(*line.Waiting)
			}
			return nil
		})
		if accepted && errors.Is(err, client.ErrInterrupted) && !errors.Is(err, client.ErrReplaced) {
			// This error is not retried, so the agent learns of the crash.
			failure := review.Failf(review.CodeServer, "the poll was interrupted: the server went away")
			if errors.Is(err, context.DeadlineExceeded) {
				failure.Message = "the poll's time is up, and the server has stopped answering"
			}
			return Feedback{}, fmt.Errorf("%w: %w", client.ErrPollCut, failure)
		}
		if err != nil {
			return Feedback{}, err
		}
		feedback := Feedback{PollResult: result, Next: stepsAfterPoll(target, options, result)}
		if result.Status == protocol.StatusFeedback {
			feedback.Lease = Lease{server: server, key: target.Key(), request: options.acknowledgement(target, result)}
		}
		return feedback, nil
	})
}

func stepsAfterPoll(target Target, options PollOptions, result protocol.PollResult) []next.Step {
	var steps []next.Step
	if options.NoAck && len(result.Prompts) > 0 {
		steps = append(steps, next.Step{Action: next.Acknowledge, File: target.Name, ID: result.LastID()})
	}
	action := actionAfterPoll(result, options.Replay)
	if action == next.EditAndReply {
		return append(steps, stepsForNotes(target, result.Prompts)...)
	}
	return append(steps, target.step(action))
}

// stepsForNotes does not tell the agent to edit when no note asks for that.
func stepsForNotes(target Target, notes []protocol.Prompt) []next.Step {
	wantsEdit, question := false, 0
	for _, note := range notes {
		switch note.Intent {
		case review.IntentQuestion:
			question = cmp.Or(question, note.ID)
		case review.IntentPraise:
		default:
			wantsEdit = true
		}
	}
	switch {
	case wantsEdit && question > 0:
		return []next.Step{target.step(next.EditAndReply), {Action: next.AlsoAnswer, ID: question}}
	case wantsEdit:
		return []next.Step{target.step(next.EditAndReply)}
	case question > 0:
		return []next.Step{{Action: next.AnswerOnly, File: target.Name, ID: question}}
	}
	return []next.Step{target.step(next.TakePraise)}
}

func actionAfterPoll(result protocol.PollResult, replay bool) next.Action {
	switch {
	case result.Status == protocol.StatusFeedback && result.EndedBy != "":
		return next.ActOnLastNotes
	case len(result.Failures) > 0 && len(result.Prompts) == 0:
		return next.MendPage
	case result.Status == protocol.StatusFeedback:
		return next.EditAndReply
	case result.Verdict == review.Approved:
		return next.ProceedApproved
	case result.Status == protocol.StatusEnded:
		return next.ReportEnd
	case result.Status == protocol.StatusDisconnected:
		return next.AskAboutClosed
	case replay:
		return next.WaitAfterReplay
	case result.Unanswered > 0:
		return next.ReplayUnanswered
	}
	return next.KeepWaiting
}
