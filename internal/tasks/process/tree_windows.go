package process

import (
	"fmt"
	"os"
	"syscall"
	"unsafe"

	"golang.org/x/sys/windows"
)

const programSuffix = ".exe"

// tree is the agent. What it has started ends with this process.
type tree struct {
	agent *os.Process
	// exited receives how the agent ended, which is nil for status 0.
	exited chan error
}

func ownGroup() *syscall.SysProcAttr {
	return &syscall.SysProcAttr{CreationFlags: windows.CREATE_NEW_PROCESS_GROUP | windows.CREATE_NO_WINDOW}
}

func killGroup(int) {}

// adoptOrphans puts this process, and so all that it starts, in a job that is killed when it exits.
func adoptOrphans() error {
	job, err := windows.CreateJobObject(nil, nil)
	if err != nil {
		return err
	}
	var limits windows.JOBOBJECT_EXTENDED_LIMIT_INFORMATION
	limits.BasicLimitInformation.LimitFlags = windows.JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE
	_, err = windows.SetInformationJobObject(job, windows.JobObjectExtendedLimitInformation,
		uintptr(unsafe.Pointer(&limits)), uint32(unsafe.Sizeof(limits)))
	if err != nil {
		return err
	}
	return windows.AssignProcessToJobObject(job, windows.CurrentProcess())
}

func follow(agent *os.Process) *tree {
	t := &tree{agent: agent, exited: make(chan error, 1)}
	go func() {
		state, err := agent.Wait()
		if err == nil && !state.Success() {
			err = fmt.Errorf("it exited with status %d", state.ExitCode())
		}
		t.exited <- err
	}()
	return t
}

func (t *tree) end() { _ = t.agent.Kill() }
