package cli

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/lavish-editor/lavish/internal/agent"
	"github.com/lavish-editor/lavish/internal/protocol"
	"github.com/lavish-editor/lavish/internal/review"
)

// longEvent is the size past which process monitors start to cut lines.
const longEvent = 2000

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
	Type    string         `json:"type"`
	EndedBy review.Party   `json:"ended_by"`
	Verdict review.Verdict `json:"verdict,omitempty"`
}

func (a *app) watchCommand() *cobra.Command {
	var options agent.ListenOptions
	command := &cobra.Command{
		Use:     "watch <file>",
		Short:   "Stay on and print one JSON line for each event: ready, note, failure, ended",
		Example: examples("lavish watch plan.html", "lavish watch plan.html --no-ack --owner monitor"),
		Args:    oneFile,
	}
	addListenFlags(command, &options)
	command.RunE = func(_ *cobra.Command, args []string) error {
		a.json = true
		target, err := a.agent.Target(args[0])
		if err != nil {
			return err
		}
		if err := checkOwner(command, options.Owner); err != nil {
			return err
		}
		return interruptible(func(ctx context.Context) error {
			return a.agent.Watch(ctx, target, options, eventPrinter{app: a, target: target})
		})
	}
	return command
}

// eventPrinter prints a line for each event of a watch.
type eventPrinter struct {
	app    *app
	target agent.Target
}

func (p eventPrinter) Ready(waiting protocol.Waiting) error {
	ready := readyEvent{Type: "ready", File: p.target.ReviewName(), Cursor: waiting.Cursor, Tabs: waiting.Tabs}
	return p.app.print(ready)
}

func (p eventPrinter) Note(note protocol.Prompt) error {
	line, err := p.app.encode(noteEvent{Type: "note", Prompt: note})
	if err != nil {
		return err
	}
	if len(line) <= longEvent {
		return p.app.write(line)
	}
	path, err := p.app.saveResult(p.target, line)
	if err != nil {
		// Where no file can be written, a long line is better than none.
		return p.app.write(line)
	}
	preview := review.Clip(note.Prompt, review.MaxLabelLength)
	return p.app.print(pointerEvent{
		Type: "note", ID: note.ID, Tag: note.Tag, Line: note.Line, Preview: preview, Path: path,
	})
}

func (p eventPrinter) Failure(failure protocol.ArtifactFailure) error {
	return p.app.print(failureEvent{Type: "failure", ArtifactFailure: failure})
}

func (p eventPrinter) Paused() {
	p.app.progress("The server was stopped. Watching resumes when a command starts it again.")
}

func (p eventPrinter) Ended(last protocol.PollResult) error {
	return p.app.print(endedEvent{Type: "ended", EndedBy: last.EndedBy, Verdict: last.Verdict})
}
