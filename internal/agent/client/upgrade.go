package client

import (
	"context"
	"errors"
	"net"
	"strings"
	"time"

	"golang.org/x/mod/semver"

	"github.com/lavish-editor/lavish/internal/agent/daemon"
	"github.com/lavish-editor/lavish/internal/config"
	"github.com/lavish-editor/lavish/internal/protocol"
	"github.com/lavish-editor/lavish/internal/review"
)

const handoverTimeout = 10 * time.Second

// outdatedBy says why this binary should replace the server, or "" if it should not. If their versions are equal,
// only a later build at the same path replaces it, so that two installed copies never take turns.
func (c *Client) outdatedBy() protocol.StopReason {
	if c.Port == 0 { // It is on another machine.
		return ""
	}
	if c.Health.RunningTasks > 0 { // They would end with it, and this command may be theirs.
		return ""
	}
	order := semver.Compare("v"+protocol.Version, "v"+c.Health.Version)
	if order > 0 {
		return protocol.StopUpgrade
	}
	ours, theirs := daemon.ThisBuild(), c.Health.Build
	if order == 0 && ours.Path == theirs.Path && ours.At > theirs.At {
		return protocol.StopLocalBuild
	}
	return ""
}

// makeWay stops the server, and gives the next its port and addresses.
func (c *Client) makeWay(ctx context.Context, next *config.Config, reloadKey string) error {
	asked := next.Reach
	next.Port, next.Reach = c.Port, c.Health.Reach
	next.Reach.Add(asked)
	err := c.post(ctx, "/shutdown", protocol.ShutdownRequest{Reason: c.outdatedBy(), ReloadKey: reloadKey})
	if err != nil && !errors.Is(err, ErrInterrupted) {
		return err
	}
	if !daemon.AwaitExit(next.StateDir, daemon.ExitTimeout) {
		return review.Failf(review.CodeServer, "the older server (process %d) did not stop", c.Health.PID)
	}
	return nil
}

// AwaitSuccessor returns once another server has taken this one's place, or should have.
func (c *Client) AwaitSuccessor(ctx context.Context, settings config.Config) {
	ctx, cancel := context.WithTimeout(ctx, handoverTimeout)
	defer cancel()
	for ctx.Err() == nil {
		time.Sleep(50 * time.Millisecond)
		found, _ := Find(ctx, settings) // Whatever else has the port may yet leave it.
		if found != nil && !found.isSameServer(c) {
			return
		}
	}
}

func (c *Client) isSameServer(other *Client) bool {
	return c.Health.PID == other.Health.PID && c.Health.Version == other.Health.Version
}

// AwaitSilence reports whether the server left its port within the time given. It is for a server that holds
// no lock of ours.
func (c *Client) AwaitSilence(timeout time.Duration) bool {
	deadline := time.Now().Add(timeout)
	for time.Now().Before(deadline) {
		conn, err := net.DialTimeout("tcp", strings.TrimPrefix(c.base, "http://"), timeout)
		if err != nil {
			return true
		}
		_ = conn.Close()
		time.Sleep(20 * time.Millisecond)
	}
	return false
}
