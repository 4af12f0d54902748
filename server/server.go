// Package server is Lavish's HTTP face: routes, guards and the WebSocket. It
// is wired by cmd/lavish and is not meant to be imported by other modules.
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

	"github.com/lavish-editor/lavish/internal/config"
	"github.com/lavish-editor/lavish/internal/network"
	"github.com/lavish-editor/lavish/internal/network/tailnet"
	"github.com/lavish-editor/lavish/internal/protocol"
	"github.com/lavish-editor/lavish/internal/service"
)

// Options are what Serve needs.
type Options struct {
	Service                  *service.Service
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
	assets  *assets
	network *network.Network
	idle    *idleTimer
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

// Serve answers requests until ctx ends, a client asks it to stop, or it has
// been idle for long enough.
func Serve(ctx context.Context, options Options) error {
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	options.StallPatience = cmp.Or(options.StallPatience, defaultStallPatience)
	s := &server{Options: options, assets: newAssets(options.Config.StateDir.Bundles()), stop: stop}
	s.idle = startIdleTimer(options, stop)
	httpServer := &http.Server{
		Handler:           s.dropStalled(s.routes()),
		BaseContext:       func(net.Listener) context.Context { return ctx },
		ReadHeaderTimeout: 10 * time.Second,
		IdleTimeout:       2 * time.Minute,
		ErrorLog:          slog.NewLogLogger(options.Log.Handler(), slog.LevelWarn),
	}
	closeUnused := trackUnusedConnections(httpServer)
	s.network = network.New(options.Config.Port, options.Config.Reach, tailnet.New(options.Config.TailscaleSocket), options.Log, func(listener net.Listener) {
		go func() { _ = httpServer.Serve(patientListener{listener, s.StallPatience}) }() // it ends when its address goes
	})
	bases, err := options.Service.GuestBases()
	if err != nil {
		return err
	}
	for _, base := range bases {
		s.network.Allow(base)
	}
	s.background.Go(options.Service.RunTasks(ctx, s.idle.busy))
	defer options.Service.KeepStateFile(func() string {
		base, _ := s.network.Base(protocol.Reach{})
		return base
	})()
	go s.network.Run(ctx)
	go func() { stop(httpServer.Serve(patientListener{options.Listener, s.StallPatience})) }()
	s.background.Go(options.Service.ExpireAttachments)
	<-ctx.Done()
	options.Log.Info("stopping", "cause", context.Cause(ctx))

	httpServer.RegisterOnShutdown(closeUnused)
	deadline, cancel := context.WithTimeout(context.Background(), 2*time.Second)
	defer cancel()
	if err := httpServer.Shutdown(deadline); err != nil {
		options.Log.Warn("requests were cut short", "error", errors.Join(err, httpServer.Close()))
	}
	s.background.Wait()
	return nil
}

// trackUnusedConnections returns a function that closes the connections that a
// browser opened in advance. Shutdown would wait seconds for each.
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
