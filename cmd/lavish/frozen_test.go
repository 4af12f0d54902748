//go:build unix

package main

import (
	"fmt"
	"os"
	"regexp"
	"runtime"
	"syscall"
	"testing"

	"github.com/gofrs/flock"
)

// freezeServer suspends the server, as Ctrl+Z or a debugger would, and returns its process id.
func (m *machine) freezeServer() int {
	m.t.Helper()
	pid, err := m.serverProcess()
	must(m.t, err)
	must(m.t, syscall.Kill(pid, syscall.SIGSTOP))
	// A test that fails must not leave it suspended, where the last `stop` could not reach it.
	process, err := os.FindProcess(pid)
	must(m.t, err)
	m.t.Cleanup(func() { _ = process.Signal(syscall.SIGCONT) })
	return pid
}

func TestAFrozenServerIsNamedAndStopEndsIt(t *testing.T) {
	skipIfShort(t, "it waits for a server that does not answer")
	for name, hasOtherPort := range map[string]bool{"on the same port": false, "on another port": true} {
		t.Run(name, func(t *testing.T) {
			m := newMachine(t)
			m.send(m.run("plan.html").Session.URL, "a", "kept")
			pid := m.freezeServer()
			if hasOtherPort {
				m.env = append(m.env, "LAVISH_AXI_PORT="+freePort())
			}
			m.fails(m.command("plan.html"), fmt.Sprintf("(process %d) does not answer", pid), "`lavish stop`")

			m.holds(string(m.runJSON("stop")), `"status":"stopped"`, `"port":`+m.port, fmt.Sprint("process ", pid))
			m.expect(m.delivered(), "1:4:")
		})
	}
}

func TestAServerThatIsStillStartingIsWaitedFor(t *testing.T) {
	skipIfShort(t, "it waits for a server that does not answer")
	if runtime.GOOS != "linux" {
		t.Skip("only Linux lists who waits for a lock")
	}
	m := newMachine(t)
	m.run("plan.html")
	starter := flock.New(m.path("home/.lavish-axi/start.lock"))
	must(t, starter.Lock())
	pid := m.freezeServer()
	open := m.command("plan.html")
	must(t, open.Start())

	waiter := regexp.MustCompile(fmt.Sprintf(`-> FLOCK +ADVISORY +WRITE +%d `, open.Process.Pid))
	isWaiting := eventually(func() bool {
		locks, _ := os.ReadFile("/proc/locks")
		return waiter.Match(locks)
	})
	must(t, syscall.Kill(pid, syscall.SIGCONT))
	must(t, starter.Unlock())
	if err := open.Wait(); err != nil || !isWaiting {
		t.Errorf("waited: %t, and then: %v", isWaiting, err)
	}
}

func TestStopLeavesAloneAFrozenServerOfAnotherFolderOrPort(t *testing.T) {
	skipIfShort(t, "it waits for a server that does not answer")
	m := newMachine(t)
	m.run("plan.html")
	pid := m.freezeServer()
	m.holds(string(m.runJSON("stop", "--port", freePort())), "not-running")
	stranger := machineAt(t, t.TempDir(), m.port)
	stranger.holds(string(stranger.runJSON("stop")), "not-lavish")

	must(t, syscall.Kill(pid, syscall.SIGCONT))
	still, err := m.serverProcess()
	if err != nil || still != pid {
		t.Errorf("the server was process %d, and is now %d: %v", pid, still, err)
	}
}
