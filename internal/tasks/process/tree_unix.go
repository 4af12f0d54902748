//go:build unix

package process

import (
	"errors"
	"fmt"
	"os"
	"syscall"
	"time"
)

const programSuffix = ""

// tree is the agent and every process that it has started.
type tree struct {
	leader int
	// exited receives how the agent ended, which is nil for status 0.
	exited chan error
	// childless is closed when no process is left to reap.
	childless chan struct{}
}

// ownGroup starts a process in a group of its own, and with no terminal, since reading from one would stop it.
func ownGroup() *syscall.SysProcAttr { return &syscall.SysProcAttr{Setsid: true} }

func killGroup(leader int) {
	if leader > 1 {
		_ = syscall.Kill(-leader, syscall.SIGKILL)
	}
}

// follow reaps the agent, and the orphans that this process adopts.
func follow(agent *os.Process) *tree {
	t := &tree{leader: agent.Pid, exited: make(chan error, 1), childless: make(chan struct{})}
	go func() {
		defer close(t.childless)
		for {
			var status syscall.WaitStatus
			switch pid, err := syscall.Wait4(-1, &status, 0, nil); {
			case err != nil && !errors.Is(err, syscall.EINTR):
				return
			case pid != t.leader:
			case status.Signaled():
				t.exited <- fmt.Errorf("it was ended by signal %d (%s)", status.Signal(), status.Signal())
			case status.ExitStatus() != 0:
				t.exited <- fmt.Errorf("it exited with status %d", status.ExitStatus())
			default:
				t.exited <- nil
			}
		}
	}()
	return t
}

// end asks every process to end, and kills those that do not.
func (t *tree) end() {
	defer killGroup(t.leader)
	t.signal(syscall.SIGTERM)
	// A process may fork as it is killed, so the kill is repeated. The tries are limited, because a process that
	// belongs to another user cannot be killed.
	const tries = 25
	wait := killDelay
	for range tries {
		select {
		case <-t.childless:
			return
		case <-time.After(wait):
			t.signal(syscall.SIGKILL)
		}
		wait = 20 * time.Millisecond
	}
}

func (t *tree) signal(signal syscall.Signal) {
	children := map[int][]int{}
	for pid, parent := range parentsOfAll() {
		children[parent] = append(children[parent], pid)
	}
	for next := children[os.Getpid()]; len(next) > 0; next = next[1:] {
		_ = syscall.Kill(next[0], signal)
		next = append(next, children[next[0]]...)
	}
}
