package cli

import (
	"context"
	"os/exec"
	"time"
)

// This file holds what depends on the program that the agent runs in.

// howToWait says how a poll is kept alive in a harness, or "" for one that is not known.
func howToWait(harness string) string {
	return map[string]string{
		"claude":   "Poll with run_in_background: its exit wakes you",
		"codex":    "Keep the poll in this turn and re-read its session until it exits: a background exit will not wake you",
		"copilot":  "Poll in async mode without detach: its exit notifies you",
		"opencode": "Give the poll a timeout of 3600000 ms and run it again if it is killed",
	}[harness]
}

// chime has Herdr tell the person that the page is ready, if they asked for that.
// Nothing waits for it, and whatever goes wrong is Herdr's affair.
func (a *app) chime(ctx context.Context) (finish func()) {
	const patience = 2 * time.Second
	ctx, cancel := context.WithTimeout(ctx, patience)
	herdr := exec.CommandContext(ctx, "herdr", "notification", "show", "Lavish review ready", "--body", "The agent is waiting for your notes.", "--sound", "request")
	if !a.settings.HerdrChime || herdr.Start() != nil {
		return cancel
	}
	return func() {
		cancel()
		_ = herdr.Wait()
	}
}
