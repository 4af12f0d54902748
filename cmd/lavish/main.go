// Command lavish lets a person review an agent's HTML page and hands the agent their notes.
package main

import (
	"context"
	"errors"
	"os"
	"time"

	"github.com/lavish-editor/lavish/chrome/whiteboard"
	"github.com/lavish-editor/lavish/internal/agent/daemon"
	"github.com/lavish-editor/lavish/internal/cli"
	"github.com/lavish-editor/lavish/internal/compat"
	"github.com/lavish-editor/lavish/internal/compat/statefile"
	"github.com/lavish-editor/lavish/internal/config"
	"github.com/lavish-editor/lavish/internal/protocol"
	"github.com/lavish-editor/lavish/internal/service"
	"github.com/lavish-editor/lavish/internal/subject"
	"github.com/lavish-editor/lavish/internal/subject/file"
	"github.com/lavish-editor/lavish/server"
	"github.com/lavish-editor/lavish/state"
)

func main() {
	os.Exit(cli.Run(os.Args, cli.Parts{
		Serve: serve, List: state.List, Names: state.Names, Archive: archive, DiagramScript: whiteboard.Renderer,
	}))
}

// kinds are all that Lavish can review, in the order in which they are asked whether a name is theirs.
func kinds(settings config.Config) []subject.Kind {
	diagramScript := func() (string, bool) { return whiteboard.Renderer(settings.StateDir.Whiteboard()) }
	return []subject.Kind{
		&file.Kind{StateDir: settings.StateDir, ExportCaps: settings.Export, DiagramScript: diagramScript},
	}
}

func archive(settings config.Config) (_ service.Archive, done func()) {
	opened := service.Archive{Kinds: kinds(settings), StateDir: settings.StateDir}
	db, err := state.OpenReadOnly(settings.StateDir.Database())
	if err != nil {
		opened.Unreadable = err
		return opened, func() {}
	}
	opened.Store = db
	return opened, func() { _ = db.Close() }
}

func serve(ctx context.Context, launch daemon.Launch) (err error) {
	claim, err := daemon.Take(launch)
	if err != nil {
		return err
	}
	defer claim.Release()
	if !compat.ListsOurReviews(launch.Config.StateDir) {
		state.DiscardIfEmpty(launch.Config.StateDir.Database())
	}
	db, err := state.Open(launch.Config.StateDir.Database())
	if err != nil {
		return launch.Config.StateDir.Unusable(err)
	}
	defer func() { err = errors.Join(err, db.Close()) }()

	claim.Log.Info("listening", "port", launch.Config.Port, "version", protocol.Version, "pid", os.Getpid())
	settings := launch.Config
	// When the database becomes unusable, the next command starts a server that looks at it afresh.
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	db.OnUnusable = stop
	reviews := service.New(service.Options{
		Store:       db,
		Kinds:       kinds(settings),
		Now:         time.Now,
		Log:         claim.Log,
		StateDir:    settings.StateDir,
		Attachments: settings.Attachments,
		Viewports:   settings.Viewports,
	})
	stateFile := statefile.New(reviews, settings.StateDir, claim.Log)
	notices := stateFile.Import()
	if db.Warning != "" {
		stateFile.Warn(db.Warning)
		notices = append(notices, db.Warning)
	}
	launch.Ready(notices)
	return server.Serve(ctx, server.Options{
		Service:      reviews,
		StateFile:    stateFile,
		Config:       settings,
		ControlToken: claim.ControlToken,
		InboxToken:   claim.InboxToken,
		Log:          claim.Log,
		Listener:     claim.Listener,
		Build:        daemon.ThisBuild(),
		StopWhenDone: launch.Detached,
	})
}
