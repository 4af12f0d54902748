package cli

import (
	"context"
	"os/exec"
	"time"

	"github.com/lavish-editor/lavish/internal/agent"
	"github.com/lavish-editor/lavish/internal/agent/wording"
	"github.com/lavish-editor/lavish/internal/protocol"
)

// This file holds what a poll shows while it waits.

const chimeTimeout = 2 * time.Second

// awaitFeedback polls. Unless the poll has a time limit, it also says that it is waiting.
func (a *app) awaitFeedback(
	ctx context.Context, target agent.Target, options agent.PollOptions,
) (agent.Feedback, error) {
	endChime := func() {}
	defer func() { endChime() }()
	options.OnWaiting = func(waiting protocol.Waiting) {
		a.announceReply(waiting.Replied)
		if options.TimeoutMS == nil {
			a.announceWait(ctx, target, waiting)
			endChime()
			endChime = a.chime(ctx)
		}
	}
	feedback, err := a.agent.Poll(ctx, target, options)
	a.announceReply(feedback.Replied)
	return feedback, err
}

// announceReply takes nil if there was no reply.
func (a *app) announceReply(closed *protocol.Closed) {
	if closed != nil && !a.asAxi {
		a.progress("%s", wording.Replied(*closed))
	}
}

// announceWait shows that the poll is not hung. It ticks only on a terminal,
// since an agent pays for every line.
func (a *app) announceWait(ctx context.Context, target agent.Target, waiting protocol.Waiting) {
	a.progress("%s", wording.Waiting(target.Name, waiting))
	if isTerminal(a.stderr) {
		go a.tickEachMinute(ctx)
	}
}

func (a *app) tickEachMinute(ctx context.Context) {
	ticks := time.Tick(time.Minute)
	for minutes := 1; ; minutes++ {
		select {
		case <-ticks:
			a.progress("Still waiting (%d min).", minutes)
		case <-ctx.Done():
			return
		}
	}
}

// chime has Herdr tell the person that the page is ready, if they asked for that.
// The poll does not wait for it, and ignores its failures.
func (a *app) chime(ctx context.Context) (finish func()) {
	if !a.settings.HerdrChime {
		return func() {}
	}
	ctx, cancel := context.WithTimeout(ctx, chimeTimeout)
	herdr := exec.CommandContext(ctx, "herdr", "notification", "show", "Lavish review ready",
		"--body", "The agent is waiting for your notes.", "--sound", "request")
	if err := herdr.Start(); err != nil {
		return cancel
	}
	return func() {
		cancel()
		_ = herdr.Wait()
	}
}
