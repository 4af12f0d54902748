package agent

import (
	"context"
	"errors"
	"time"

	"github.com/lavish-editor/lavish/internal/agent/client"
	"github.com/lavish-editor/lavish/internal/agent/next"
	"github.com/lavish-editor/lavish/internal/protocol"
	"github.com/lavish-editor/lavish/internal/review"
)

// reconnectPause is the time between two tries to reach a server that has gone.
const reconnectPause = 200 * time.Millisecond

// Watcher is the face of a watch. A method returns nil only once the agent has what it was given. An error ends the
// watch, and the notes of that batch are not acknowledged.
type Watcher interface {
	// Ready is called once, before any other method.
	Ready(protocol.Waiting) error
	Note(protocol.Prompt) error
	Failure(protocol.ArtifactFailure) error
	// Paused says that someone stopped the server. The watch goes on when it runs again.
	Paused()
	Ended(protocol.PollResult) error
}

// Watch passes on each note once, until the review or the context ends. It outlives any number of servers.
func (a *Agent) Watch(ctx context.Context, target Target, options ListenOptions, watcher Watcher) error {
	if target.InTask {
		failure := review.Failf(review.CodeForbidden, "an agent that Lavish started cannot watch its own review")
		return withSteps(failure, target.step(next.EndTurn))
	}
	w := &watch{agent: a, target: target, options: options, watcher: watcher}
	return target.Advise(w.run(ctx))
}

// watch is what one call of Watch carries from server to server.
type watch struct {
	agent   *Agent
	target  Target
	options ListenOptions
	watcher Watcher

	server *client.Client
	ready  bool
	// lastTaken is the id of the last note that the watcher took.
	lastTaken int
	// unconfirmed is what the watcher took without the server having confirmed that it knows.
	unconfirmed protocol.AckRequest
}

func (w *watch) run(ctx context.Context) (err error) {
	w.server, err = client.Connect(ctx, w.agent.Settings)
	if err != nil {
		return err
	}
	for {
		last, err := w.listen(ctx)
		switch {
		case err == nil:
			return w.watcher.Ended(last)
		case ctx.Err() != nil:
			return err
		case errors.Is(err, client.ErrInterrupted):
			err = w.restartServer(ctx)
		case w.ready && review.HasCode(err, review.CodeServer):
			w.watcher.Paused()
			err = w.awaitServer(ctx)
		}
		if err != nil {
			return err
		}
	}
}

// listen stays with the present server until the review ends or that server goes.
func (w *watch) listen(ctx context.Context) (protocol.PollResult, error) {
	w.confirm(ctx)
	request := protocol.PollRequest{
		Stay: true, Owner: w.options.Owner, After: w.lastTaken,
		// After a restart, the watch must not push out a listener that came later.
		Takeover: w.options.Takeover && !w.ready,
	}
	return w.server.Poll(ctx, w.target.Key(), request, func(line protocol.PollLine) error {
		if line.Waiting != nil && !w.ready {
			w.ready = true
			return w.watcher.Ready(*line.Waiting)
		}
		if line.Result != nil {
			return w.deliver(ctx, *line.Result)
		}
		return nil
	})
}

func (w *watch) deliver(ctx context.Context, batch protocol.PollResult) error {
	for _, note := range batch.Prompts {
		if err := w.watcher.Note(note); err != nil {
			return err
		}
		w.lastTaken = note.ID
	}
	for _, failure := range batch.Failures {
		if err := w.watcher.Failure(failure); err != nil {
			return err
		}
	}
	taken := w.options.acknowledgement(w.target, batch)
	w.unconfirmed.Through = max(w.unconfirmed.Through, taken.Through)
	w.unconfirmed.LastFailure = max(w.unconfirmed.LastFailure, taken.LastFailure)
	w.confirm(ctx)
	return nil
}

// confirm acknowledges what the watcher took. If that fails, it is tried again with the next batch or server.
func (w *watch) confirm(ctx context.Context) {
	if w.unconfirmed == (protocol.AckRequest{}) {
		return
	}
	_, err := w.server.Acknowledge(context.WithoutCancel(ctx), w.target.Key(), w.unconfirmed)
	if err == nil {
		w.unconfirmed = protocol.AckRequest{}
	}
}

// restartServer is for a server that crashed or was replaced.
func (w *watch) restartServer(ctx context.Context) (err error) {
	if err := pause(ctx); err != nil {
		return err
	}
	w.server, err = client.Connect(ctx, w.agent.Settings)
	return err
}

// awaitServer is for a server that someone stopped. Starting it again would undo what they asked for.
func (w *watch) awaitServer(ctx context.Context) error {
	for {
		if err := pause(ctx); err != nil {
			return err
		}
		server, _ := client.Find(ctx, w.agent.Settings) // Whatever else has the port may yet leave it.
		if server != nil {
			w.server = server
			return nil
		}
	}
}

func pause(ctx context.Context) error {
	select {
	case <-ctx.Done():
		return context.Cause(ctx)
	case <-time.After(reconnectPause):
		return nil
	}
}
