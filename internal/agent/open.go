package agent

import (
	"context"
	"slices"
	"unicode/utf8"

	"github.com/lavish-editor/lavish/internal/agent/client"
	"github.com/lavish-editor/lavish/internal/agent/next"
	"github.com/lavish-editor/lavish/internal/protocol"
	"github.com/lavish-editor/lavish/internal/review"
	"github.com/lavish-editor/lavish/internal/tasks/process"
)

// OpenOptions say how to open a review. An empty Root or Folder, or a nil Wake, keeps what the review has.
type OpenOptions struct {
	// Reopen opens a review even though the person ended it.
	Reopen bool
	// NoGate shows the page without waiting for its layout check.
	NoGate bool
	// Root is the canonical path of the folder to serve.
	Root string
	// Folder is the canonical path at which an agent is started, and Wake says whether a send starts one.
	Folder string
	Wake   *bool
}

// Opened is a review that was opened, or that stayed ended.
type Opened struct {
	protocol.OpenResult
	// Port is the one that the server is on, which the settings may not name.
	Port int
	// HasTab says that the owner already has the review open on this machine.
	HasTab bool
	// LacksAgent says that notes are meant to start an agent, but that no command is set for one.
	LacksAgent bool

	target  Target
	harness string
}

// Open creates or resumes the review of a file that has passed CheckFile. It starts no browser.
func (a *Agent) Open(ctx context.Context, target Target, options OpenOptions) (Opened, error) {
	request := protocol.OpenRequest{
		File:   target.ReviewName(),
		Reopen: options.Reopen, NoGate: options.NoGate, Root: options.Root, Reach: a.Settings.Reach,
	}
	// A task that opens its own page again must not change how tasks are started.
	if !target.InTask {
		request.Folder, request.Wake = options.Folder, options.Wake
	}
	if err := checkPaths(request); err != nil {
		return Opened{}, err
	}
	return retrying(ctx, a, target.Key(), func(server *client.Client) (Opened, error) {
		result, err := server.Open(ctx, request)
		if err != nil {
			return Opened{}, err
		}
		return Opened{
			OpenResult: result,
			Port:       server.Port,
			HasTab:     slices.Contains(server.Health.LocalTabs, target.Key()),
			LacksAgent: result.Wake && !target.InTask && !a.hasAgentCommand(),
			target:     target,
			harness:    a.Harness,
		}, nil
	})
}

// checkPaths refuses a path that JSON would change on its way to the server.
func checkPaths(request protocol.OpenRequest) error {
	paths := []string{request.File, request.Root}
	if request.Wake != nil && *request.Wake {
		paths = append(paths, request.Folder)
	}
	for _, path := range paths {
		if !utf8.ValidString(path) {
			return review.Failf(review.CodeValidation, "the path %q is not UTF-8, which a review needs", path).
				WithHelp("Rename the file or folder that has such a name")
		}
	}
	return nil
}

func (a *Agent) hasAgentCommand() bool {
	stored, _ := process.Load(a.Settings.StateDir) // A command that cannot be read cannot be started.
	return len(stored.Command) > 0
}

// LinkForAgent is the review's link, or "" for the review's own task: what a task prints may be posted in the
// conversation, which guests can read.
func (o Opened) LinkForAgent() string {
	if o.target.InTask {
		return ""
	}
	return o.URL
}

// Route is how the link reaches the person.
type Route int

const (
	// ByBrowser means that the agent need not pass the link on.
	ByBrowser Route = iota
	// ByAgent means that no browser could be started.
	ByAgent
	// ByAgentOverSSH means that the person also has to forward the port.
	ByAgentOverSSH
)

// Next returns what the agent should do, given how the link reaches the person.
func (o Opened) Next(route Route) []next.Step {
	startsTasks := o.Wake && !o.LacksAgent
	step := o.target.step(next.WaitForNotes)
	switch {
	case o.Status == protocol.StatusUserEnded:
		step.Action = next.LeaveEnded
	case o.target.InTask:
		step.Action = next.EndTurn
	case startsTasks && route == ByBrowser:
		step.Action = next.LeaveToTask
	case startsTasks:
		step.Action = next.GiveLinkAndLeave
	case route == ByAgent:
		step.Action = next.GiveLink
	case route == ByAgentOverSSH:
		step.Action, step.Port = next.GiveLinkOverSSH, o.Port
	case o.harness != "":
		return []next.Step{step, {Action: next.KeepPollAlive, Harness: o.harness}}
	}
	return []next.Step{step}
}
