// Package client is the agent's way to the server.
package client

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"os"
	"time"

	"github.com/lavish-editor/lavish/internal/agent/daemon"
	"github.com/lavish-editor/lavish/internal/config"
	"github.com/lavish-editor/lavish/internal/protocol"
	"github.com/lavish-editor/lavish/internal/review"
)

const probeTimeout = 3 * time.Second

// ErrUnresponsive is in the chain of a search that found the folder's server running, but silent.
var ErrUnresponsive = errors.New("the server is frozen")

// ErrNotStarted is in the chain of a failure to find or start a server on this machine.
var ErrNotStarted = errors.New("no server could be started")

// ErrUnreachable is in the chain of a failure to reach a server on another machine.
var ErrUnreachable = errors.New("the server cannot be reached")

// Client talks to a server that has proved it belongs to this state folder.
type Client struct {
	Port        int
	Health      protocol.Health
	base, token string
	http        *http.Client
}

// PortTakenError says that something other than this folder's server answers on the port.
type PortTakenError struct {
	Port int
	// Holder completes "the port is taken by".
	Holder string
	// Predecessor is set for a server of lavish-axi's that `stop` may stop.
	Predecessor *Client
}

func (e *PortTakenError) Error() string {
	return fmt.Sprintf("port %d is taken by %s", e.Port, e.Holder)
}

// failure adds what the agent can do about it.
func (e *PortTakenError) failure() *review.Failure {
	failure := daemon.PortTaken(e.Port, e.Holder)
	if e.Predecessor == nil {
		return failure
	}
	return failure.WithHelp(
		"Run `lavish stop` to stop it, then this command again: its reviews are imported",
		"To run both, give this one its own LAVISH_AXI_PORT= and LAVISH_AXI_STATE_DIR=",
	)
}

// Connect returns the folder's server, starting it if need be, or replacing it if this binary is newer.
func Connect(ctx context.Context, settings config.Config) (*Client, error) {
	return ConnectToOpen(ctx, settings, "")
}

// ConnectToOpen is Connect for a command that opens a review, whose pages then reload after a replacement.
func ConnectToOpen(ctx context.Context, settings config.Config, key string) (*Client, error) {
	found, err := Find(ctx, settings)
	isNeeded := err == nil && (found == nil || found.outdatedBy() != "")
	// A server that is upgrading its database is silent too. Starting one waits for the command that started it.
	isStarting := errors.Is(err, ErrUnresponsive) && daemon.IsStarting(settings.StateDir)
	if isNeeded || isStarting {
		found, err = start(ctx, settings, key)
	}
	if taken, ok := errors.AsType[*PortTakenError](err); ok {
		err = taken.failure()
	}
	switch {
	case !review.HasCode(err, review.CodeServer):
		return found, err
	case settings.Remote.URL != "":
		return nil, fmt.Errorf("%w: %w", ErrUnreachable, err)
	default:
		return nil, fmt.Errorf("%w: %w", ErrNotStarted, err)
	}
}

// start returns a new server, which takes the place of any that is outdated. If another command started one
// meanwhile, it returns that.
func start(ctx context.Context, settings config.Config, reloadKey string) (*Client, error) {
	var oldTabs []string
	err := daemon.Start(settings, func(next *config.Config) (bool, error) {
		old, err := Find(ctx, settings)
		if err != nil {
			return false, err
		}
		if old == nil {
			return true, nil
		}
		if old.outdatedBy() == "" {
			return false, nil
		}
		oldTabs = old.Health.LocalTabs
		return true, old.makeWay(ctx, next, reloadKey)
	})
	if err != nil {
		return nil, err
	}
	started, err := Find(ctx, settings)
	if err != nil {
		return nil, err
	}
	if started == nil {
		// Some sandboxes refuse connections to a port that they let us bind.
		return nil, daemon.LoopbackBlocked(errors.New("the server started, but refuses connections"))
	}
	// The old server's tabs are on their way back.
	started.Health.LocalTabs = append(started.Health.LocalTabs, oldTabs...)
	return started, nil
}

// Find returns the folder's running server, or nil. There is one server for a
// folder, so one that runs on another port than the settings name is used.
func Find(ctx context.Context, settings config.Config) (*Client, error) {
	if settings.Remote.URL != "" {
		return remote(ctx, settings.Remote)
	}
	if port := settings.StateDir.RecordedPort(); port != 0 && port != settings.Port {
		found, err := Probe(ctx, settings.StateDir, port)
		if found != nil || errors.Is(err, ErrUnresponsive) {
			return found, err
		}
	}
	return Probe(ctx, settings.StateDir, settings.Port)
}

// Probe returns the folder's server if it is on the port, nil if nothing is, and a PortTakenError otherwise.
// The control token is sent only to a server that has proved that it knows the token already.
func Probe(ctx context.Context, dir config.StateDir, port int) (*Client, error) {
	ctx, cancel := context.WithTimeout(ctx, probeTimeout)
	defer cancel()
	c := &Client{Port: port, base: protocol.LocalBase(port)}
	challenge := review.NewToken()
	if err := c.askHealth(ctx, challenge); err != nil {
		return nil, explainProbe(ctx, err, dir, port)
	}
	token, err := dir.ControlToken()
	if err != nil {
		return nil, err
	}
	if token == "" || !protocol.SameSecret(c.Health.Proof, protocol.Prove(token, port, challenge)) {
		return nil, c.identify(dir)
	}
	c.token = token
	return c, nil
}

// identify says what has the port, given that it is not the folder's server.
func (c *Client) identify(dir config.StateDir) *PortTakenError {
	const predecessor = "the server of the npm package lavish-axi"
	health := c.Health
	taken := &PortTakenError{Port: c.Port}
	switch {
	case health.App != protocol.App:
		taken.Holder = "another program"
	case health.Impl != protocol.Impl && health.StateDir != "" && !sameFolder(health.StateDir, string(dir)):
		taken.Holder = predecessor + ", for another state folder, " + health.StateDir
	case health.Impl != protocol.Impl:
		taken.Holder, taken.Predecessor = predecessor, c
	case health.StateDir != string(dir):
		taken.Holder = "the Lavish server of another state folder, " + health.StateDir
	default:
		taken.Holder = fmt.Sprintf("a Lavish server whose control token was replaced (process %d)", health.PID)
	}
	return taken
}

func sameFolder(one, other string) bool {
	first, _ := os.Stat(one) // A missing folder is nil, which SameFile matches with nothing.
	second, _ := os.Stat(other)
	return one == other || os.SameFile(first, second)
}

func explainProbe(ctx context.Context, err error, dir config.StateDir, port int) error {
	if errors.Is(ctx.Err(), context.Canceled) {
		return context.Cause(ctx)
	}
	if ctx.Err() != nil {
		if pid := daemon.ProcessOf(dir); pid != 0 && dir.RecordedPort() == port {
			return fmt.Errorf("%w: %w", ErrUnresponsive, daemon.Unresponsive(pid))
		}
		return &PortTakenError{Port: port, Holder: "a program that does not answer"}
	}
	if failed, ok := errors.AsType[*net.OpError](err); ok && failed.Op == "dial" && !daemon.NobodyListens(err) {
		return daemon.LoopbackBlocked(failed)
	}
	// Our own server hangs up as it stops. Any other program will fail the bind.
	return nil
}

func (c *Client) askHealth(ctx context.Context, challenge string) error {
	// A transport of its own, so that no proxy setting applies.
	c.http = &http.Client{
		Transport:     &http.Transport{},
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, c.base+"/health?challenge="+challenge, nil)
	if err != nil {
		return err
	}
	response, err := c.http.Do(request)
	if err != nil {
		return err
	}
	if body, err := io.ReadAll(io.LimitReader(response.Body, 1<<20)); err == nil {
		_ = json.Unmarshal(body, &c.Health) // Whatever does not parse is another program.
	}
	return response.Body.Close()
}

// remote returns a server on another machine, which is never started or replaced from here.
func remote(ctx context.Context, server config.Backend) (*Client, error) {
	ctx, cancel := context.WithTimeout(ctx, probeTimeout)
	defer cancel()
	c := &Client{base: server.URL, token: server.Token}
	err := c.askHealth(ctx, "")
	if failed, ok := errors.AsType[*url.Error](err); ok {
		err = failed.Err
	}
	if err == nil && c.Health.Impl != protocol.Impl {
		err = errors.New("what answers there is not Lavish, or does not go by that host")
	}
	if err != nil {
		return nil, review.Failf(review.CodeServer, "cannot reach the server at %s: %v", server.URL, err).
			WithHelp("Check LAVISH_AXI_SERVER_URL and Tailscale, " +
				"and run `lavish <file>` on that machine to start its server")
	}
	return c, nil
}
