package daemon

import (
	"errors"
	"os"
	"time"

	"github.com/lavish-editor/lavish/internal/config"
	"github.com/lavish-editor/lavish/internal/review"
)

// Unresponsive explains that the folder's server runs, and does not answer.
func Unresponsive(pid int) error {
	return review.Failf(review.CodeServer, "the server (process %d) does not answer", pid).
		WithHelp("Run `lavish stop`, which ends that process and keeps every review, then this command again")
}

// End ends a server that cannot be asked to stop. It gets the time given to finish its work, and is then killed, which
// loses nothing that it had confirmed. End reports whether it has exited.
func End(dir config.StateDir, pid int, timeout time.Duration) (exited bool, err error) {
	process, err := os.FindProcess(pid)
	if err != nil {
		return false, cannotEnd(pid, err)
	}
	for _, signal := range []func(*os.Process) error{askToEnd, (*os.Process).Kill} {
		if err := signal(process); err != nil && !errors.Is(err, os.ErrProcessDone) {
			return false, cannotEnd(pid, err)
		}
		if AwaitExit(dir, timeout) {
			return true, nil
		}
	}
	return false, nil
}

func cannotEnd(pid int, cause error) error {
	return review.Failf(review.CodeServer, "cannot end the server (process %d), which does not answer: %v", pid, cause).
		WithHelp("Run `lavish stop` again as the user who started it, and outside any sandbox")
}
