// Command lavish lets a person review an agent's HTML page and hands the agent their notes.
package main

import (
	"context"
	"errors"
	"os"
	"time"

	"github.com/lavish-editor/lavish/internal/agent/daemon"
	"github.com/lavish-editor/lavish/internal/cli"
	"github.com/lavish-editor/lavish/internal/config"
	"github.com/lavish-editor/lavish/internal/protocol"
	"github.com/lavish-editor/lavish/internal/service"
	"github.com/lavish-editor/lavish/internal/tasks/process"
	"github.com/lavish-editor/lavish/server"
	"github.com/lavish-editor/lavish/state"
)

func main() {
	os.Exit(cli.Run(os.Args, cli.Parts{Serve: serve, List: state.List, Archive: archive}))
}

func archive(dir config.StateDir) (cli.Archive, func(), error) {
	db, err := state.OpenReadOnly(dir.Database())
	if err != nil {
		return nil, nil, err
	}
	return service.Archive{Store: db, StateDir: dir}, func() { _ = db.Close() }, nil
}

func serve(ctx context.Context, launch daemon.Launch) (err error) {
	claim, err := daemon.Take(launch)
	if err != nil {
		return err
	}
	defer claim.Release()
	db, err := state.Open(launch.Config.StateDir.Database())
	if err != nil {
		return launch.Config.StateDir.Unusable(err)
	}
	defer func() { err = errors.Join(err, db.Close()) }()

	claim.Log.Info("listening", "port", launch.Config.Port, "version", protocol.Version, "pid", os.Getpid())
	build := daemon.ThisBuild()
	reviews := service.New(service.Options{
		Store: db, Now: time.Now, Log: claim.Log,
		StateDir: launch.Config.StateDir, Attachments: launch.Config.Attachments,
		Viewports: launch.Config.Viewports, DisconnectGrace: launch.Config.DisconnectGrace,
		Runner: process.Runner{StateDir: launch.Config.StateDir, Binary: build.Path, Port: launch.Config.Port}, Tasks: launch.Config.Tasks,
	})
	// The next command starts a server that looks at the database afresh.
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	db.OnUnusable = stop
	notices := reviews.ImportState()
	if db.Warning != "" {
		reviews.Warn(db.Warning)
		notices = append(notices, db.Warning)
	}
	launch.Ready(notices)
	return server.Serve(ctx, server.Options{
		Service: reviews,
		Config:  launch.Config, ControlToken: claim.ControlToken, InboxToken: claim.InboxToken, Log: claim.Log, Listener: claim.Listener,
		Build:        build,
		StopWhenDone: launch.Detached,
	})
}
