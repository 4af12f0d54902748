//go:build unix

package check

import (
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"time"
)

// start gives the browser a process group, so that its helpers can be ended with it.
func start(browser *exec.Cmd, input, output *os.File) error {
	browser.ExtraFiles = []*os.File{input, output}
	browser.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	browser.WaitDelay = time.Second
	return browser.Start()
}

func kill(browser *exec.Cmd) { _ = syscall.Kill(-browser.Process.Pid, syscall.SIGKILL) }

// removeSingleton removes the folder that Chrome keeps outside its profile, and would remove if it quit by itself.
func removeSingleton(profile string) {
	if socket, err := os.Readlink(filepath.Join(profile, "SingletonSocket")); err == nil {
		folder := filepath.Dir(socket)
		_ = os.Remove(socket)
		_ = os.Remove(filepath.Join(folder, "SingletonCookie"))
		_ = os.Remove(folder)
	}
}
