//go:build unix

package daemon

import "syscall"

const (
	errAddressInUse = syscall.EADDRINUSE
	errRefused      = syscall.ECONNREFUSED
	errReset        = syscall.ECONNRESET
)

// detached starts a session of its own, out of reach of the signals that a
// terminal or an agent's harness sends to the command.
func detached() *syscall.SysProcAttr { return &syscall.SysProcAttr{Setsid: true} }
