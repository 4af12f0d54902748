package daemon

import (
	"errors"
	"io"
	"log/slog"
	"net"
	"slices"
	"strconv"

	"gopkg.in/natefinch/lumberjack.v2"

	"github.com/lavish-editor/lavish/internal/config"
	"github.com/lavish-editor/lavish/internal/review"
)

// Launch is how a server was asked to run.
type Launch struct {
	Config config.Config
	// Detached says that a command started it in the background.
	Detached bool
	// Console also gets the log, unless it is nil.
	Console io.Writer
	// Ready is called once requests can be made, with what the person should know.
	Ready func(notices []string)
}

// Claim is what the one server of a state folder holds while it runs.
type Claim struct {
	// Listener is on 127.0.0.1.
	Listener                 net.Listener
	ControlToken, InboxToken string
	Log                      *slog.Logger
	undo                     []func()
}

// Take makes this process the server of its state folder.
func Take(launch Launch) (_ *Claim, err error) {
	dir := launch.Config.StateDir
	if err := dir.Prepare(); err != nil {
		return nil, err
	}
	unlock, err := lock(dir.ServerLock(), ExitTimeout)
	if errors.Is(err, errBusy) {
		if pid := ProcessOf(dir); pid != 0 {
			return nil, Unresponsive(pid)
		}
		return nil, review.Failf(review.CodeServer, "another server is using the state folder %s", dir).
			WithHelp("Run `lavish stop`, then this command again")
	}
	if err != nil {
		return nil, dir.Unusable(err)
	}
	claim := &Claim{undo: []func(){unlock}}
	defer func() {
		if err != nil {
			claim.Release()
		}
	}()
	unmark, err := markProcess(dir)
	if err != nil {
		return nil, dir.Unusable(err)
	}
	claim.undo = append(claim.undo, unmark)
	claim.ControlToken, err = dir.EnsureControlToken()
	if err != nil {
		return nil, err
	}
	claim.InboxToken, err = dir.EnsureInboxToken()
	if err != nil {
		return nil, err
	}
	claim.Listener, err = net.Listen("tcp", "127.0.0.1:"+strconv.Itoa(launch.Config.Port))
	if err != nil {
		return nil, explainListen(err, launch.Config.Port)
	}
	claim.undo = append(claim.undo, func() { _ = claim.Listener.Close() })
	if err := dir.RecordPort(launch.Config.Port); err != nil {
		return nil, err
	}
	file := &lumberjack.Logger{Filename: dir.Log(), MaxSize: 1, MaxBackups: 1}
	claim.undo = append(claim.undo, func() {
		_ = dir.ForgetPort()
		_ = file.Close()
	})
	claim.Log = newLog(file, launch)
	return claim, nil
}

// Release gives everything up, the lock last.
func (c *Claim) Release() {
	for _, undo := range slices.Backward(c.undo) {
		undo()
	}
}

func newLog(out io.Writer, launch Launch) *slog.Logger {
	if launch.Console != nil {
		out = io.MultiWriter(launch.Console, out)
	}
	options := &slog.HandlerOptions{ReplaceAttr: func(_ []string, attribute slog.Attr) slog.Attr {
		if attribute.Value.Kind() == slog.KindTime {
			attribute.Value = slog.TimeValue(attribute.Value.Time().UTC())
		}
		return attribute
	}}
	if launch.Config.Debug {
		options.Level = slog.LevelDebug
	}
	return slog.New(slog.NewTextHandler(out, options))
}
