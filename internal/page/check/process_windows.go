package check

import (
	"fmt"
	"os"
	"os/exec"
	"strconv"
	"syscall"
	"time"
)

// start passes the pipes as inherited handles, since Windows has no numbered descriptors to pass.
func start(browser *exec.Cmd, input, output *os.File) error {
	handles := []syscall.Handle{syscall.Handle(input.Fd()), syscall.Handle(output.Fd())}
	for _, handle := range handles {
		err := syscall.SetHandleInformation(handle, syscall.HANDLE_FLAG_INHERIT, syscall.HANDLE_FLAG_INHERIT)
		if err != nil {
			return err
		}
	}
	browser.Args = append(browser.Args, fmt.Sprintf("--remote-debugging-io-pipes=%d,%d", handles[0], handles[1]))
	browser.SysProcAttr = &syscall.SysProcAttr{AdditionalInheritedHandles: handles, HideWindow: true}
	browser.WaitDelay = time.Second
	return browser.Start()
}

func kill(browser *exec.Cmd) {
	_ = exec.Command("taskkill", "/T", "/F", "/PID", strconv.Itoa(browser.Process.Pid)).Run()
	_ = browser.Process.Kill()
}

func removeSingleton(string) {}
