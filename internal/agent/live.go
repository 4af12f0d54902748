package agent

import (
	"context"

	"github.com/lavish-editor/lavish/internal/agent/client"
	"github.com/lavish-editor/lavish/internal/agent/next"
	"github.com/lavish-editor/lavish/internal/protocol"
)

// This file holds the calls that reach into the open page.

// Snapshot outlines the page as it is in the person's tab.
func (a *Agent) Snapshot(ctx context.Context, target Target) (protocol.SnapshotResult, []next.Step, error) {
	live, err := once(ctx, a, func(server *client.Client) (protocol.SnapshotResult, error) {
		return server.Snapshot(ctx, target.Key())
	})
	if err != nil {
		return protocol.SnapshotResult{}, nil, target.Advise(err)
	}
	if live.Tabs == 0 {
		return live, []next.Step{target.step(next.ReadFileInstead)}, nil
	}
	return live, nil, nil
}

// Run runs a script in every open tab, and stores it for the tabs that open later.
func (a *Agent) Run(
	ctx context.Context, target Target, script protocol.RunRequest,
) (protocol.RunResult, []next.Step, error) {
	script.FromTask = target.InTask
	ran, err := once(ctx, a, func(server *client.Client) (protocol.RunResult, error) {
		return server.Run(ctx, target.Key(), script)
	})
	if err != nil {
		return protocol.RunResult{}, nil, target.Advise(err)
	}
	return ran, []next.Step{target.step(actionAfterRun(ran))}, nil
}

func actionAfterRun(ran protocol.RunResult) next.Action {
	switch ran.Status {
	case protocol.ScriptFailed:
		return next.MendWithScript
	case protocol.ScriptRan:
		return next.WaitForNotes
	case protocol.ScriptRunning:
		return next.WaitForScript
	}
	return next.WaitForTab
}
