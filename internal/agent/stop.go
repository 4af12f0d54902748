package agent

import (
	"cmp"
	"context"
	"errors"
	"time"

	"github.com/lavish-editor/lavish/internal/agent/client"
	"github.com/lavish-editor/lavish/internal/agent/daemon"
	"github.com/lavish-editor/lavish/internal/review"
)

const stopTimeout = 5 * time.Second

// StopStatus is what came of a call of Stop.
type StopStatus string

// Stopping means that the server was asked to stop, and had not exited when Stop returned.
const (
	Stopped    StopStatus = "stopped"
	Stopping   StopStatus = "stopping"
	NotRunning StopStatus = "not-running"
	NotLavish  StopStatus = "not-lavish"
)

// StopResult describes the server that Stop looked for.
type StopResult struct {
	Status StopStatus
	Port   int
	// Taken says what has the port if the status is NotLavish.
	Taken error
	// Process is the id of a server that did not answer, and so was ended by a signal.
	Process int
}

// Stop stops the state folder's server, or that of lavish-axi. With onlyOnPort, it leaves alone a server that is not
// on the port of the settings.
func (a *Agent) Stop(ctx context.Context, onlyOnPort bool) (StopResult, error) {
	if err := a.RequireLocal("stop the server"); err != nil {
		return StopResult{}, err
	}
	if a.isTask() {
		return StopResult{}, review.Failf(review.CodeForbidden,
			"an agent that Lavish started cannot stop the server, which would end it and any other")
	}
	server, err := a.findToStop(ctx, onlyOnPort)
	if pid := a.processToEnd(onlyOnPort); server == nil && pid != 0 && ctx.Err() == nil {
		return a.endProcess(pid)
	}
	taken, isTaken := errors.AsType[*client.PortTakenError](err)
	switch {
	case isTaken && taken.Predecessor != nil:
		return shutDown(ctx, taken.Predecessor, taken.Predecessor.AwaitSilence)
	case isTaken:
		return StopResult{Status: NotLavish, Port: a.Settings.Port, Taken: taken}, nil
	case err != nil:
		return StopResult{}, err
	case server == nil:
		return StopResult{Status: NotRunning, Port: a.Settings.Port}, nil
	}
	return shutDown(ctx, server, func(timeout time.Duration) bool {
		return daemon.AwaitExit(a.Settings.StateDir, timeout)
	})
}

func (a *Agent) findToStop(ctx context.Context, onlyOnPort bool) (*client.Client, error) {
	if onlyOnPort {
		return client.Probe(ctx, a.Settings.StateDir, a.Settings.Port)
	}
	return client.Find(ctx, a.Settings)
}

// processToEnd returns the id of the folder's server, or 0 if there is none that Stop may end.
func (a *Agent) processToEnd(onlyOnPort bool) int {
	dir := a.Settings.StateDir
	if onlyOnPort && dir.RecordedPort() != a.Settings.Port {
		return 0
	}
	return daemon.ProcessOf(dir)
}

func (a *Agent) endProcess(pid int) (StopResult, error) {
	dir := a.Settings.StateDir
	result := StopResult{Status: Stopping, Port: cmp.Or(dir.RecordedPort(), a.Settings.Port), Process: pid}
	exited, err := daemon.End(dir, pid, stopTimeout)
	if exited {
		result.Status = Stopped
	}
	return result, err
}

func shutDown(ctx context.Context, server *client.Client, awaitExit func(time.Duration) bool) (StopResult, error) {
	// A server may exit before its answer is written.
	if err := server.Shutdown(ctx); err != nil && !errors.Is(err, client.ErrInterrupted) {
		return StopResult{}, err
	}
	if !awaitExit(stopTimeout) {
		return StopResult{Status: Stopping, Port: server.Port}, nil
	}
	return StopResult{Status: Stopped, Port: server.Port}, nil
}
