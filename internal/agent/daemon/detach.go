package daemon

import "os/exec"

// StartDetached starts a program that outlives this command and holds none of
// its pipes, so that nothing ever waits on it.
func StartDetached(name string, args ...string) error {
	program := exec.Command(name, args...)
	program.SysProcAttr = detached()
	if err := program.Start(); err != nil {
		return err
	}
	return program.Process.Release()
}
