package agent

import (
	"context"

	"github.com/lavish-editor/lavish/internal/agent/client"
	"github.com/lavish-editor/lavish/internal/agent/next"
	"github.com/lavish-editor/lavish/internal/agent/wording"
	"github.com/lavish-editor/lavish/internal/protocol"
)

// Handoff is what a person handed off in the review page. The face passes it to the agent inside Lease.Deliver.
type Handoff struct {
	Target Target
	Brief  protocol.Brief
	// Next is set only when no note is left. Otherwise the brief says what to do.
	Next  []next.Step
	Lease Lease
}

// Collect uses up the id of a hand-off, and returns the review's unanswered notes.
func (a *Agent) Collect(ctx context.Context, id string) (Handoff, error) {
	return once(ctx, a, func(server *client.Client) (Handoff, error) {
		brief, err := server.Collect(ctx, id)
		if err != nil {
			return Handoff{}, err
		}
		target := a.withStoredName(Target{File: brief.Session.File, Name: brief.Session.File})
		if len(brief.Prompts) == 0 {
			brief.Task = wording.EmptyHandoff
			return Handoff{Target: target, Brief: brief, Next: []next.Step{target.step(next.WaitAfterHandoff)}}, nil
		}
		// The server lends a hand-off's notes to the callers that are not tasks, even when a task collects it. So the
		// acknowledgement must not say that it is from a task.
		request := protocol.AckRequest{Through: brief.Prompts[len(brief.Prompts)-1].ID}
		lease := Lease{server: server, key: target.Key(), request: request}
		return Handoff{Target: target, Brief: brief, Lease: lease}, nil
	})
}
