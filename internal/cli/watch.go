package cli

import (
	"context"
	"errors"
	"time"

	"github.com/spf13/cobra"

	"github.com/lavish-editor/lavish/internal/agent/client"
	"github.com/lavish-editor/lavish/internal/protocol"
	"github.com/lavish-editor/lavish/internal/review"
)

const (
	// longEvent is the size past which process monitors start to cut lines.
	longEvent = 2000
	// reconnectPause is the time between two tries to reach a server that has gone.
	reconnectPause = 200 * time.Millisecond
)

type readyEvent struct {
	Type   string `json:"type"`
	File   string `json:"file"`
	Cursor int    `json:"cursor"`
	Tabs   int    `json:"tabs"`
}

type noteEvent struct {
	Type string `json:"type"`
	protocol.Prompt
}

// pointerEvent stands for a noteEvent that is too long for a line.
type pointerEvent struct {
	Type    string `json:"type"`
	ID      int    `json:"id"`
	Tag     string `json:"tag"`
	Line    *int   `json:"line"`
	Preview string `json:"preview"`
	Path    string `json:"event_path"`
}

type failureEvent struct {
	Type string `json:"type"`
	protocol.ArtifactFailure
}

type endedEvent struct {
	Type    string           `json:"type"`
	EndedBy protocol.Party   `json:"ended_by"`
	Verdict protocol.Verdict `json:"verdict,omitempty"`
}

// watcher is one run of `lavish watch`, across however many servers.
type watcher struct {
	*app
	listenFlags
	page    target
	request protocol.PollRequest
	ready   bool
	// unconfirmed has been printed, and the server has not said that it knows.
	unconfirmed protocol.AckRequest
}

func (a *app) watchCommand() *cobra.Command {
	w := &watcher{app: a, request: protocol.PollRequest{Stay: true}}
	command := &cobra.Command{
		Use:     "watch <file>",
		Short:   "Stay on and print one JSON line for each event: ready, note, failure, ended",
		Example: "lavish watch plan.html\nlavish watch plan.html --no-ack --owner monitor",
		Args:    oneFile,
	}
	w.addTo(command, &w.request)
	command.RunE = func(_ *cobra.Command, args []string) (err error) {
		a.json = true
		if w.page, err = a.targetOf(args[0]); err != nil {
			return err
		} else if err := checkOwner(command, w.request); err != nil {
			return err
		} else if w.page.inTask {
			return protocol.Failf(protocol.CodeForbidden, "an agent that Lavish started cannot watch its own review").WithHelp(endYourTurn)
		}
		ctx, stop := untilSignalled()
		defer stop()
		err = w.watch(ctx)
		if ended, ok := errors.AsType[signalled](context.Cause(ctx)); ok {
			return ended
		}
		return w.page.advise(err)
	}
	return command
}

func (w *watcher) watch(ctx context.Context) error {
	server, err := client.Connect(ctx, w.settings)
	for err == nil {
		var last protocol.PollResult
		w.confirm(ctx, server)
		last, err = server.Poll(ctx, w.page.key(), w.request, func(line protocol.PollLine) error { return w.receive(ctx, server, line) })
		crashed, stopped := errors.Is(err, client.ErrInterrupted), protocol.HasCode(err, protocol.CodeServer)
		if err == nil {
			return w.print(endedEvent{"ended", last.EndedBy, last.Verdict})
		} else if ctx.Err() == nil && (crashed || stopped && w.ready) {
			server, err = w.reconnect(ctx, crashed)
		}
	}
	return err
}

// reconnect starts a server that crashed, but only waits for one that someone stopped.
func (w *watcher) reconnect(ctx context.Context, crashed bool) (*client.Client, error) {
	find := client.Connect
	if !crashed {
		find = client.Find
		w.progress("The server was stopped. Watching resumes when a command starts it again.")
	}
	for {
		select {
		case <-ctx.Done():
			return nil, context.Cause(ctx)
		case <-time.After(reconnectPause):
		}
		if server, err := find(ctx, w.settings); server != nil || crashed {
			return server, err
		}
	}
}

func (w *watcher) receive(ctx context.Context, server *client.Client, line protocol.PollLine) error {
	if line.Waiting != nil && !w.ready {
		w.ready, w.request.Takeover = true, false
		return w.print(readyEvent{"ready", w.page.file, line.Waiting.Cursor, line.Waiting.Tabs})
	} else if line.Result == nil {
		return nil
	}
	for _, prompt := range line.Result.Prompts {
		if err := w.printNote(prompt); err != nil {
			return err
		}
		w.request.After = prompt.ID
	}
	for _, failure := range line.Result.Failures {
		if err := w.print(failureEvent{"failure", failure}); err != nil {
			return err
		}
	}
	printed := w.confirmation(*line.Result)
	w.unconfirmed = protocol.AckRequest{Through: max(printed.Through, w.unconfirmed.Through), LastFailure: max(printed.LastFailure, w.unconfirmed.LastFailure)}
	w.confirm(ctx, server)
	return nil
}

// confirm keeps what it could not confirm for the next try.
func (w *watcher) confirm(ctx context.Context, server *client.Client) {
	if w.unconfirmed == (protocol.AckRequest{}) {
		return
	}
	if _, err := server.Acknowledge(context.WithoutCancel(ctx), w.page.key(), w.unconfirmed); err == nil {
		w.unconfirmed = protocol.AckRequest{}
	}
}

func (w *watcher) printNote(prompt protocol.Prompt) error {
	line, err := w.encode(noteEvent{"note", prompt})
	if err != nil {
		return err
	}
	if len(line) > longEvent {
		// Where no file can be written, a long line is better than none.
		if path, err := w.saveResult(w.page, line); err == nil {
			return w.print(pointerEvent{"note", prompt.ID, prompt.Tag, prompt.Line, review.Clip(prompt.Prompt, protocol.MaxLabelLength), path})
		}
	}
	return w.write(line)
}
