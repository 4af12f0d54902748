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
	browser.ExtraFiles, browser.SysProcAttr, browser.WaitDelay = []*os.File{input, output}, &syscall.SysProcAttr{Setpgid: true}, time.Second
	return browser.Start()
}

func kill(browser *exec.Cmd) { _ = syscall.Kill(-browser.Process.Pid, syscall.SIGKILL) }

// removeSingleton removes the folder that Chrome keeps outside its profile, and would remove if it quit by itself.
func removeSingleton(profile string) {
	if socket, err := os.Readlink(filepath.Join(profile, "SingletonSocket")); err == nil {
		folder := filepath.Dir(socket)
		_, _, _ = os.Remove(socket), os.Remove(filepath.Join(folder, "SingletonCookie")), os.Remove(folder)
	}
}
