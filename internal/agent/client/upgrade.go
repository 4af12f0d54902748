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
)

const handoverPatience = 10 * time.Second

// outdatedBy says why this binary should replace the server, or "". Of one version, only a later build at the
// same path does, so that two installed copies never take turns.
func (c *Client) outdatedBy() protocol.StopReason {
	order, ours, theirs := semver.Compare("v"+protocol.Version, "v"+c.Health.Version), daemon.ThisBuild(), c.Health.Build
	switch {
	case c.Port == 0: // it is on another machine
	case c.Health.RunningTasks > 0: // they would end with it, and this command may be theirs
	case order > 0:
		return protocol.StopUpgrade
	case order == 0 && ours.Path == theirs.Path && ours.At > theirs.At:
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
	} else if !daemon.AwaitExit(next.StateDir, handoverPatience) {
		return protocol.Failf(protocol.CodeServer, "the older server (process %d) did not stop", c.Health.PID)
	}
	return nil
}

// AwaitSuccessor returns once another server has taken this one's place, or should have.
func (c *Client) AwaitSuccessor(ctx context.Context, settings config.Config) {
	ctx, cancel := context.WithTimeout(ctx, handoverPatience)
	defer cancel()
	for again := time.Tick(50 * time.Millisecond); ctx.Err() == nil; {
		<-again
		if next, _ := Find(ctx, settings); next != nil && (next.Health.PID != c.Health.PID || next.Health.Version != c.Health.Version) {
			return
		}
	}
}

// AwaitSilence reports whether the server left its port within the time given. It is for one that holds no lock of ours.
func (c *Client) AwaitSilence(patience time.Duration) bool {
	for again, deadline := time.Tick(20*time.Millisecond), time.Now().Add(patience); time.Now().Before(deadline); <-again {
		conn, err := net.DialTimeout("tcp", strings.TrimPrefix(c.base, "http://"), patience)
		if err != nil {
			return true
		}
		_ = conn.Close()
	}
	return false
}
