package daemon

import (
	"encoding/json"
	"errors"
	"os"
	"os/exec"
	"strconv"
	"time"

	"github.com/lavish-editor/lavish/internal/config"
	"github.com/lavish-editor/lavish/internal/protocol"
	"github.com/lavish-editor/lavish/internal/review"
)

// DetachedFlag makes `lavish server` report on stdout whether it is ready.
const DetachedFlag = "detached"

// ReachFlag hands it a protocol.Reach, in place of its settings.
const ReachFlag = "reach"

const startTimeout = 20 * time.Second

// readiness is the one line that a detached server prints.
type readiness struct {
	Failure *review.Failure `json:"failure,omitempty"`
	Notices []string        `json:"notices,omitempty"`
}

// Report tells the command that started this server how the start went.
func Report(pipe *os.File, notices []string, err error) {
	report := readiness{Notices: notices}
	if err != nil {
		report.Failure = review.AsFailure(err, review.CodeServer)
	}
	_ = json.NewEncoder(pipe).Encode(report) // The command may have been killed.
}

// Start runs a server in the background and returns once it is ready. Commands
// take turns here, and each asks stillNeeded first, so that only one starts it.
// That may change where the server is to listen.
func Start(settings config.Config, stillNeeded func(*config.Config) (bool, error)) error {
	dir := settings.StateDir
	if err := dir.Prepare(); err != nil {
		return err
	}
	unlock, err := lock(dir.StartLock(), 2*startTimeout)
	if errors.Is(err, errBusy) {
		return cannotStart(dir, errors.New("another command is stuck starting it"))
	}
	if err != nil {
		return dir.Unusable(err)
	}
	defer unlock()
	if needed, err := stillNeeded(&settings); !needed || err != nil {
		return err
	}
	return spawn(settings)
}

func spawn(settings config.Config) error {
	dir := settings.StateDir
	binary, err := os.Executable()
	if err != nil {
		return cannotStart(dir, err)
	}
	// The server logs by itself. This is for what the runtime prints in a crash.
	crashes, err := os.OpenFile(dir.Log(), os.O_CREATE|os.O_WRONLY|os.O_APPEND, 0o600)
	if err != nil {
		return dir.Unusable(err)
	}
	defer func() { _ = crashes.Close() }()
	reach, _ := json.Marshal(settings.Reach) // Plain values always encode.
	server := exec.Command(binary, "server", "--"+DetachedFlag,
		"--port", strconv.Itoa(settings.Port), "--"+ReachFlag, string(reach))
	server.Dir = string(dir)
	server.Stderr = crashes
	server.SysProcAttr = detached()
	server.Env = append(os.Environ(), "LAVISH_AXI_STATE_DIR="+string(dir))
	pipe, err := server.StdoutPipe()
	if err != nil {
		return cannotStart(dir, err)
	}
	if err := server.Start(); err != nil {
		return cannotStart(dir, err)
	}
	giveUp := time.AfterFunc(startTimeout, func() { _ = server.Process.Kill() })
	var report readiness
	err = json.NewDecoder(pipe).Decode(&report)
	giveUp.Stop()
	if err != nil {
		return cannotStart(dir, errors.Join(errors.New("it exited before it was ready"), server.Wait()))
	}
	go func() { _ = server.Wait() }() // Otherwise a long poll would keep a dead server as a zombie.
	for _, notice := range report.Notices {
		settings.Tell(notice)
	}
	if report.Failure != nil {
		return report.Failure
	}
	return nil
}

func cannotStart(dir config.StateDir, cause error) error {
	return review.Failf(review.CodeServer, "cannot start the server: %v", cause).
		WithHelp("Read "+dir.Log(), "Run `lavish server --verbose` to watch it start")
}

// ThisBuild identifies the binary's file as it is now.
func ThisBuild() (build protocol.Build) {
	build.Path, _ = os.Executable() // A build whose path is unknown never counts as newer.
	if info, err := os.Stat(build.Path); err == nil {
		build.At = info.ModTime().UnixMilli()
	}
	return build
}
