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
	"net/url"
	"os"
	"time"

	"github.com/lavish-editor/lavish/internal/agent/daemon"
	"github.com/lavish-editor/lavish/internal/config"
	"github.com/lavish-editor/lavish/internal/protocol"
)

const probePatience = 3 * time.Second

// Client talks to a server that has proved it belongs to this state folder.
type Client struct {
	Port        int
	Health      protocol.Health
	base, token string
	http        *http.Client
}

// Stranger is something else that answers on the port.
type Stranger struct {
	Port int
	// What completes "the port is taken by".
	What string
	// Predecessor is set for a server of lavish-axi's that `stop` may stop.
	Predecessor *Client
}

func (s *Stranger) Error() string { return fmt.Sprintf("port %d is taken by %s", s.Port, s.What) }

// Connect returns the folder's server, starting it if need be, or replacing it if this binary is newer.
func Connect(ctx context.Context, settings config.Config) (*Client, error) {
	return ConnectToOpen(ctx, settings, "")
}

// ConnectToOpen is Connect for a command that opens a review, whose pages then reload after a replacement.
func ConnectToOpen(ctx context.Context, settings config.Config, key string) (*Client, error) {
	found, err := Find(ctx, settings)
	if err == nil && (found == nil || found.outdatedBy() != "") {
		var tabs []string
		err = daemon.Start(settings, func(next *config.Config) (bool, error) {
			old, err := Find(ctx, settings)
			if old == nil || old.outdatedBy() == "" {
				return old == nil, err
			}
			tabs = old.Health.LocalTabs
			return true, old.makeWay(ctx, next, key)
		})
		if err == nil {
			found, err = Find(ctx, settings)
		}
		if found != nil {
			found.Health.LocalTabs = append(found.Health.LocalTabs, tabs...) // they are on their way back
		}
	}
	if stranger, taken := errors.AsType[*Stranger](err); taken && stranger.Predecessor != nil {
		return nil, daemon.PortTaken(stranger.Port, stranger.What).WithHelp("Run `lavish stop` to stop it, then this command again: its reviews are imported",
			"To run both, give this one its own LAVISH_AXI_PORT= and LAVISH_AXI_STATE_DIR=")
	} else if taken {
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
	if settings.Remote.URL != "" {
		return remote(ctx, settings.Remote)
	}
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
	c, challenge := &Client{Port: port, base: protocol.LocalBase(port)}, protocol.NewToken()
	err := c.askHealth(ctx, challenge)
	if err != nil {
		return nil, explainProbe(ctx, err, port)
	}
	if c.token, err = dir.ControlToken(); err != nil {
		return nil, err
	}
	switch {
	case c.token != "" && protocol.SameSecret(c.Health.Proof, protocol.Prove(c.token, port, challenge)):
		return c, nil
	case c.Health.App != protocol.App:
		return nil, &Stranger{Port: port, What: "another program"}
	case c.Health.Impl != protocol.Impl && c.Health.StateDir != "" && !sameFolder(c.Health.StateDir, string(dir)):
		return nil, &Stranger{Port: port, What: "the server of the npm package lavish-axi, for another state folder, " + c.Health.StateDir}
	case c.Health.Impl != protocol.Impl:
		c.token = ""
		return nil, &Stranger{Port: port, What: "the server of the npm package lavish-axi", Predecessor: c}
	case c.Health.StateDir != string(dir):
		return nil, &Stranger{Port: port, What: "the Lavish server of another state folder, " + c.Health.StateDir}
	}
	return nil, &Stranger{Port: port, What: fmt.Sprintf("a Lavish server whose control token was replaced (process %d)", c.Health.PID)}
}

func sameFolder(one, other string) bool {
	first, _ := os.Stat(one) // one that is missing is the same as nothing
	second, _ := os.Stat(other)
	return one == other || os.SameFile(first, second)
}

func explainProbe(ctx context.Context, err error, port int) error {
	if errors.Is(ctx.Err(), context.Canceled) {
		return context.Cause(ctx)
	}
	if ctx.Err() != nil {
		return &Stranger{Port: port, What: "a program that does not answer"}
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
		_ = json.Unmarshal(body, &c.Health) // whatever does not parse is another program
	}
	return response.Body.Close()
}

// remote returns a server on another machine, which is never started or replaced from here.
func remote(ctx context.Context, server config.Backend) (*Client, error) {
	ctx, cancel := context.WithTimeout(ctx, probePatience)
	defer cancel()
	c := &Client{base: server.URL, token: server.Token}
	err := c.askHealth(ctx, "")
	if failed, ok := errors.AsType[*url.Error](err); ok {
		err = failed.Err
	} else if err == nil && c.Health.Impl != protocol.Impl {
		err = errors.New("what answers there is not Lavish, or does not go by that host")
	}
	if err != nil {
		return nil, protocol.Failf(protocol.CodeServer, "cannot reach the server at %s: %v", server.URL, err).
			WithHelp("Check LAVISH_AXI_SERVER_URL and Tailscale, and run `lavish <file>` on that machine to start its server")
	}
	return c, nil
}
