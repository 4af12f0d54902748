// Package daemon keeps one server per state folder: its lock, its listeners,
// its log, and starting it in the background.
package daemon

import (
	"errors"
	"time"

	"github.com/gofrs/flock"

	"github.com/lavish-editor/lavish/internal/config"
)

// ExitTimeout is how long a server that is stopping gets to finish its work, before the next gives up on it.
const ExitTimeout = 10 * time.Second

// errBusy says that a lock's holder kept it for longer than the caller would wait.
var errBusy = errors.New("the lock is held")

// lock waits in the kernel for the file's lock. Lock files are never removed:
// a waiter could be left holding one that no longer has the name.
func lock(path string, timeout time.Duration) (unlock func(), err error) {
	file := flock.New(path, flock.SetPermissions(0o600))
	unlock = func() { _ = file.Unlock() }
	taken := make(chan error, 1)
	go func() { taken <- file.Lock() }()
	select {
	case err := <-taken:
		return unlock, err
	case <-time.After(timeout):
		go func() {
			if <-taken == nil {
				unlock()
			}
		}()
		return nil, errBusy
	}
}

// IsStarting reports whether a command is waiting for a server that it started to be ready.
func IsStarting(dir config.StateDir) bool {
	file := flock.New(dir.StartLock(), flock.SetPermissions(0o600))
	defer func() { _ = file.Unlock() }()
	isFree, err := file.TryLock()
	return err == nil && !isFree
}

// AwaitExit reports whether the folder's server exited within the time given.
func AwaitExit(dir config.StateDir, timeout time.Duration) bool {
	unlock, err := lock(dir.ServerLock(), timeout)
	if err == nil {
		unlock()
	}
	return err == nil
}
