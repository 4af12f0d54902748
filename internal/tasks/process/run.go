package process

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"time"

	"github.com/lavish-editor/lavish/internal/config"
)

// SuperviseCommand is the hidden command that runs Supervise.
const SuperviseCommand = "supervise-task"

// Runner starts agents for one server.
type Runner struct {
	StateDir config.StateDir
	Binary   string
	Port     int
}

// Job is one run of the agent.
type Job struct {
	Agent                         Agent
	File, Folder, Prompt, LogFile string
}

// report is a line from the supervisor. An empty one says that the log has grown.
type report struct {
	PID     int    `json:"pid,omitempty"`
	Ended   bool   `json:"ended,omitempty"`
	Output  string `json:"output,omitempty"`
	Failure string `json:"failure,omitempty"`
}

// LogFile holds the end of what a task printed.
func (r Runner) LogFile(key string, task int) string {
	return filepath.Join(r.StateDir.TaskLogs(key), strconv.Itoa(task)+".log")
}

// Run runs the agent, and returns the end of its stdout once it and every process that it started have ended.
// Cancelling ctx ends them. It calls logged whenever the log may have grown.
func (r Runner) Run(ctx context.Context, job Job, logged func()) (output string, err error) {
	if info, err := os.Stat(job.Folder); err != nil || !info.IsDir() {
		return "", fmt.Errorf("its folder %s is gone", job.Folder)
	}
	supervisor := exec.CommandContext(ctx, r.Binary, SuperviseCommand)
	supervisor.Dir = string(r.StateDir)
	supervisor.Env = r.environment(job)
	supervisor.SysProcAttr = ownGroup()
	// The supervisor ends the agent when this pipe closes, as it also does if the server dies.
	lifeline, err := supervisor.StdinPipe()
	if err != nil {
		return "", err
	}
	supervisor.Cancel = lifeline.Close
	supervisor.WaitDelay = killDelay + 2*time.Second
	reports, err := supervisor.StdoutPipe()
	if err == nil {
		err = supervisor.Start()
	}
	if err != nil {
		return "", fmt.Errorf("it could not be started: %w", err)
	}
	_ = json.NewEncoder(lifeline).Encode(job) // If the supervisor has died, that shows below.
	// Each report is decoded over the last, so the PID of the first is kept.
	var latest report
	lines := json.NewDecoder(reports)
	for !latest.Ended {
		if err := lines.Decode(&latest); err != nil {
			break
		}
		logged()
	}
	err = supervisor.Wait()
	switch {
	case !latest.Ended:
		killGroup(latest.PID)
		return "", fmt.Errorf("the process that watched over it died: %w", err)
	case latest.Failure != "":
		return "", errors.New(latest.Failure)
	}
	return latest.Output, nil
}
