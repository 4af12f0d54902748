// Package server is Lavish's HTTP face: routes, guards and the WebSocket. It is wired by cmd/lavish, and is not meant
// to be imported by other modules.
package server

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"net"
	"net/http"
	"sync"
	"time"

	"github.com/lavish-editor/lavish/internal/compat/statefile"
	"github.com/lavish-editor/lavish/internal/config"
	"github.com/lavish-editor/lavish/internal/hub"
	"github.com/lavish-editor/lavish/internal/network"
	"github.com/lavish-editor/lavish/internal/network/tailnet"
	"github.com/lavish-editor/lavish/internal/protocol"
	"github.com/lavish-editor/lavish/internal/service"
	"github.com/lavish-editor/lavish/internal/tasks"
	"github.com/lavish-editor/lavish/internal/tasks/process"
)

// Options are what Serve needs.
type Options struct {
	Service                  *service.Service
	StateFile                *statefile.Keeper
	Config                   config.Config
	ControlToken, InboxToken string
	Log                      *slog.Logger
	// Listener is on 127.0.0.1 and Config.Port.
	Listener net.Listener
	Build    protocol.Build
	// StopWhenDone also stops the server soon after the last review ends.
	StopWhenDone bool
	// StallPatience is how long a client may send or take nothing. Zero is a minute.
	StallPatience time.Duration
}

type server struct {
	Options
	hub     *hub.Hub
	tasks   *tasks.Dispatcher
	assets  *assets
	network *network.Network
	idle    *idleTimer
	tickets tickets
	stop    context.CancelCauseFunc
	// background counts what http.Server.Shutdown does not wait for: WebSockets, tasks and the bundler.
	background sync.WaitGroup
}

// stopped is the cause of a stop that a command asked for.
type stopped struct{ protocol.ShutdownRequest }

func (s stopped) Error() string { return "asked to stop " + string(s.Reason) }

func (s stopped) isReplaced() bool {
	return s.Reason == protocol.StopUpgrade || s.Reason == protocol.StopLocalBuild
}

func (s *server) release() protocol.Release {
	return protocol.Release{Version: protocol.Version, Assets: s.assets.hash()}
}

func newServer(options Options, stop context.CancelCauseFunc) *server {
	options.StallPatience = cmp.Or(options.StallPatience, defaultStallTimeout)
	settings := options.Config
	s := &server{
		Options: options,
		assets:  newAssets(settings.StateDir.Bundles()),
		idle:    startIdleTimer(options, stop),
		stop:    stop,
	}
	s.tasks = tasks.New(tasks.Options{
		Service: options.Service,
		Runner:  process.Runner{StateDir: settings.StateDir, Binary: options.Build.Path, Port: settings.Port},
		Limits:  settings.Tasks,
		Log:     options.Log,
		Busy:    s.idle.busy,
	})
	s.hub = hub.New(hub.Options{
		Service:         options.Service,
		ShowTask:        s.tasks.Show,
		Log:             options.Log,
		DisconnectGrace: settings.DisconnectGrace,
	})
	return s
}

// Serve answers requests until ctx ends, a client asks it to stop, or it has been idle for long enough.
func Serve(ctx context.Context, options Options) error {
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	s := newServer(options, stop)
	httpServer := &http.Server{
		Handler:           s.dropStalled(s.routes()),
		BaseContext:       func(net.Listener) context.Context { return ctx },
		ReadHeaderTimeout: 10 * time.Second,
		IdleTimeout:       2 * time.Minute,
		ErrorLog:          slog.NewLogLogger(s.Log.Handler(), slog.LevelWarn),
	}
	httpServer.RegisterOnShutdown(trackUnusedConnections(httpServer))
	serveOn := func(listener net.Listener) error { return httpServer.Serve(timedListener{listener, s.StallPatience}) }
	if err := s.setUpNetwork(serveOn); err != nil {
		return err
	}

	s.background.Go(s.tasks.Start(ctx))
	stopKeeping := s.StateFile.Keep(s.linkBase)
	defer stopKeeping()
	go s.network.Run(ctx)
	go func() { stop(serveOn(s.Listener)) }()
	s.background.Go(s.Service.ExpireAttachments)
	s.background.Go(s.tidyAtStart)
	<-ctx.Done()
	s.Log.Info("stopping", "cause", context.Cause(ctx))

	deadline, cancel := context.WithTimeout(context.Background(), 2*time.Second)
	defer cancel()
	if err := httpServer.Shutdown(deadline); err != nil {
		s.Log.Warn("requests were cut short", "error", errors.Join(err, httpServer.Close()))
	}
	s.background.Wait()
	return nil
}

// setUpNetwork prepares the addresses other than loopback, and lets in those that guests have been given.
func (s *server) setUpNetwork(serveOn func(net.Listener) error) error {
	serveUntilGone := func(listener net.Listener) {
		go func() { _ = serveOn(listener) }()
	}
	s.network = network.New(s.Config.Port, s.Config.Reach, tailnet.New(s.Config.TailscaleSocket), s.Log, serveUntilGone)
	bases, err := s.Service.GuestBases()
	for _, base := range bases {
		s.network.Allow(base)
	}
	return err
}

func (s *server) linkBase() string {
	base, _ := s.network.Base(protocol.Reach{})
	return base
}

// trackUnusedConnections returns a function that closes the connections that a browser opened in advance. Shutdown
// would wait seconds for each.
func trackUnusedConnections(httpServer *http.Server) (closeAll func()) {
	var unused sync.Map
	httpServer.ConnState = func(conn net.Conn, state http.ConnState) {
		if state == http.StateNew {
			unused.Store(conn, true)
		} else {
			unused.Delete(conn)
		}
	}
	return func() {
		for conn := range unused.Range {
			_ = conn.(net.Conn).Close()
		}
	}
}
