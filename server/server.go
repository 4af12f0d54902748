// Package server is Lavish's HTTP face: routes, guards and the WebSocket. It
// is wired by cmd/lavish and is not meant to be imported by other modules.
package server

import (
	"context"
	"errors"
	"log/slog"
	"net"
	"net/http"
	"sync"
	"time"

	"github.com/lavish-editor/lavish/internal/config"
	"github.com/lavish-editor/lavish/internal/service"
)

// Options are what Serve needs.
type Options struct {
	Service      *service.Service
	Config       config.Config
	ControlToken string
	Log          *slog.Logger
	// Listeners are all on loopback, and on Config.Port.
	Listeners []net.Listener
	// StopWhenDone also stops the server soon after the last review ends.
	StopWhenDone bool
}

type server struct {
	Options
	assets *assets
	idle   *idleTimer
	stop   context.CancelCauseFunc
	// background counts what http.Server.Shutdown does not wait for: WebSockets and the bundler.
	background sync.WaitGroup
}

// Serve answers requests until ctx ends, a client asks it to stop, or it has
// been idle for long enough.
func Serve(ctx context.Context, options Options) error {
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	assets, err := newAssets(options.Config.StateDir.Bundles())
	if err != nil {
		return err
	}
	s := &server{Options: options, assets: assets, stop: stop}
	s.idle = startIdleTimer(options, stop)
	httpServer := &http.Server{
		Handler:           s.routes(),
		BaseContext:       func(net.Listener) context.Context { return ctx },
		ReadHeaderTimeout: 10 * time.Second,
		IdleTimeout:       2 * time.Minute,
		ErrorLog:          slog.NewLogLogger(options.Log.Handler(), slog.LevelWarn),
	}
	closeUnused := trackUnusedConnections(httpServer)
	for _, listener := range options.Listeners {
		go func() { stop(httpServer.Serve(listener)) }()
	}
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
