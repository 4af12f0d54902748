package daemon

import (
	"os"

	"github.com/lavish-editor/lavish/internal/config"
)

func markProcess(config.StateDir) (unmark func(), err error) { return func() {}, nil }

// ProcessOf returns 0, since Windows does not say which process holds a lock.
func ProcessOf(config.StateDir) int { return 0 }

func askToEnd(process *os.Process) error { return process.Kill() }
