//go:build unix

package daemon

import (
	"os"
	"syscall"

	"github.com/lavish-editor/lavish/internal/config"
)

// A server holds a record lock, because the kernel names the process that holds one. A process id that was kept in a
// file could outlive its server, or come from a container, and then belong to some other program.

// markProcess lets ProcessOf find this process. It must not open the file again, since any close drops the lock.
func markProcess(dir config.StateDir) (unmark func(), err error) {
	file, err := os.OpenFile(dir.ProcessLock(), os.O_CREATE|os.O_RDWR, 0o600)
	if err != nil {
		return nil, err
	}
	// On a file system that has no record locks, the server runs without being named.
	_ = syscall.FcntlFlock(file.Fd(), syscall.F_SETLK, &syscall.Flock_t{Type: syscall.F_WRLCK})
	return func() { _ = file.Close() }, nil
}

// ProcessOf returns the id of the folder's server, or 0 if there is none that this process can see.
func ProcessOf(dir config.StateDir) int {
	file, err := os.Open(dir.ProcessLock())
	if err != nil {
		return 0
	}
	defer func() { _ = file.Close() }()
	holder := syscall.Flock_t{Type: syscall.F_RDLCK}
	if err := syscall.FcntlFlock(file.Fd(), syscall.F_GETLK, &holder); err != nil || holder.Type == syscall.F_UNLCK {
		return 0
	}
	// A holder on another machine has a negative id, which as the target of a signal would mean a whole group.
	return max(int(holder.Pid), 0)
}

// askToEnd also wakes the process, since one that is suspended would not handle the signal.
func askToEnd(process *os.Process) error {
	if err := process.Signal(syscall.SIGTERM); err != nil {
		return err
	}
	return process.Signal(syscall.SIGCONT)
}
