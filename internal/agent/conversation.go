package agent

import (
	"context"

	"github.com/lavish-editor/lavish/internal/agent/client"
	"github.com/lavish-editor/lavish/internal/agent/next"
	"github.com/lavish-editor/lavish/internal/protocol"
)

// Reply answers the notes that the agent has seen.
func (a *Agent) Reply(
	ctx context.Context, target Target, reply protocol.ReplyRequest,
) (protocol.Closed, []next.Step, error) {
	reply.FromTask = target.InTask
	result, err := once(ctx, a, func(server *client.Client) (protocol.ReplyResult, error) {
		return server.Reply(ctx, target.Key(), reply)
	})
	if err != nil {
		return protocol.Closed{}, nil, target.Advise(err)
	}
	var steps []next.Step
	if result.HasDoubts() {
		steps = append(steps, target.step(next.MendUnchanged))
	}
	return result.Closed, append(steps, target.waitStep(next.WaitForMoreNotes)), nil
}

// Ask puts a question in the conversation. Its answer comes as a note.
func (a *Agent) Ask(ctx context.Context, target Target, question protocol.AskRequest) ([]next.Step, error) {
	question.FromTask = target.InTask
	steps, err := once(ctx, a, func(server *client.Client) ([]next.Step, error) {
		if err := server.Ask(ctx, target.Key(), question); err != nil {
			return nil, err
		}
		return []next.Step{target.waitStep(next.WaitForAnswer)}, nil
	})
	return steps, target.Advise(err)
}

// History returns the newest entries of the conversation, or all of them if the limit is 0.
func (a *Agent) History(ctx context.Context, target Target, limit int) (protocol.History, []next.Step, error) {
	history, err := retrying(ctx, a, "", func(server *client.Client) (protocol.History, error) {
		return server.History(ctx, target.Key(), limit)
	})
	if err != nil {
		return protocol.History{}, nil, target.Advise(err)
	}
	if history.Total > len(history.Entries) {
		return history, []next.Step{target.step(next.ReadOlderEntries)}, nil
	}
	return history, nil, nil
}

// Changes returns what differs since one of the owner's rounds, or for nil since the last.
func (a *Agent) Changes(ctx context.Context, target Target, round *int) (protocol.ChangeList, []next.Step, error) {
	list, err := retrying(ctx, a, "", func(server *client.Client) (protocol.ChangeList, error) {
		return server.Changes(ctx, target.Key(), round)
	})
	if err != nil {
		return protocol.ChangeList{}, nil, target.Advise(err)
	}
	return list, []next.Step{target.step(next.ReplyAboutChanges)}, nil
}
