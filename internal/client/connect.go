// Package client is the command line's way to the server.
package client

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"time"

	"github.com/lavish-editor/lavish/internal/config"
	"github.com/lavish-editor/lavish/internal/daemon"
	"github.com/lavish-editor/lavish/internal/protocol"
)

const probePatience = 3 * time.Second

// Client talks to a server that has proved it belongs to this state folder.
type Client struct {
	Port   int
	Health protocol.Health
	token  string
	http   *http.Client
}

// Stranger is something else that answers on the port.
type Stranger struct {
	Port int
	// What completes "the port is taken by".
	What string
}

func (s *Stranger) Error() string { return fmt.Sprintf("port %d is taken by %s", s.Port, s.What) }

// Connect returns the folder's server, starting it if need be.
func Connect(ctx context.Context, settings config.Config) (*Client, error) {
	found, err := Find(ctx, settings)
	if found == nil && err == nil {
		err = daemon.Start(settings, func() (bool, error) {
			found, err := Find(ctx, settings)
			return found == nil, err
		})
		if err == nil {
			found, err = Find(ctx, settings)
		}
	}
	if stranger, taken := errors.AsType[*Stranger](err); taken {
		return nil, daemon.PortTaken(stranger.Port, stranger.What)
	}
	if found == nil && err == nil {
		// Some sandboxes refuse connections to a port that they let us bind.
		return nil, daemon.LoopbackBlocked(errors.New("the server started, but refuses connections"))
	}
	return found, err
}

// Find returns the folder's running server, or nil. There is one server for a
// folder, so one that runs on another port than the settings name is used.
func Find(ctx context.Context, settings config.Config) (*Client, error) {
	if port := settings.StateDir.RecordedPort(); port != 0 && port != settings.Port {
		if found, _ := Probe(ctx, settings.StateDir, port); found != nil {
			return found, nil
		}
	}
	return Probe(ctx, settings.StateDir, settings.Port)
}

// Probe returns the folder's server if it is on the port, nil if nothing is,
// and a Stranger otherwise. The control token is not sent before then.
func Probe(ctx context.Context, dir config.StateDir, port int) (*Client, error) {
	ctx, cancel := context.WithTimeout(ctx, probePatience)
	defer cancel()
	// A transport of its own, so that no proxy setting applies.
	c := &Client{Port: port, http: &http.Client{
		Transport:     &http.Transport{},
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}}
	challenge := protocol.NewToken()
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, c.url("/health?challenge="+challenge), nil)
	if err != nil {
		return nil, err
	}
	response, err := c.http.Do(request)
	if err != nil {
		return nil, explainProbe(ctx, err, port)
	}
	defer func() { _ = response.Body.Close() }()
	if body, err := io.ReadAll(io.LimitReader(response.Body, 1<<20)); err == nil {
		_ = json.Unmarshal(body, &c.Health) // whatever does not parse is another program
	}
	if c.token, err = dir.ControlToken(); err != nil {
		return nil, err
	}
	switch {
	case c.token != "" && protocol.SameSecret(c.Health.Proof, protocol.Prove(c.token, port, challenge)):
		return c, nil
	case c.Health.App != protocol.App:
		return nil, &Stranger{port, "another program"}
	case c.Health.Impl != protocol.Impl:
		return nil, &Stranger{port, "the server of the npm package lavish-axi"}
	case c.Health.StateDir != string(dir):
		return nil, &Stranger{port, "the Lavish server of another state folder, " + c.Health.StateDir}
	}
	return nil, &Stranger{port, fmt.Sprintf("a Lavish server whose control token was replaced (process %d)", c.Health.PID)}
}

func explainProbe(ctx context.Context, err error, port int) error {
	if errors.Is(ctx.Err(), context.Canceled) {
		return context.Cause(ctx)
	}
	if ctx.Err() != nil {
		return &Stranger{port, "a program that does not answer"}
	}
	if failed, ok := errors.AsType[*net.OpError](err); ok && failed.Op == "dial" && !daemon.NobodyListens(err) {
		return daemon.LoopbackBlocked(failed)
	}
	// Our own server hangs up as it stops. Any other program will fail the bind.
	return nil
}

func (c *Client) url(path string) string { return fmt.Sprintf("http://127.0.0.1:%d%s", c.Port, path) }
