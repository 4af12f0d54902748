//go:build unix

package main

import (
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"runtime"
	"strings"
	"testing"
)

// newMachineWithSmallDisk has a state folder of 4 MB.
func newMachineWithSmallDisk(t *testing.T) *machine {
	m := newMachine(t)
	state := m.path("home/.lavish-axi")
	must(t, os.MkdirAll(state, 0o700))
	mount := exec.Command("mount", "-t", "tmpfs", "-o", "size=4m,mode=700", "tmpfs", state)
	if said, err := mount.CombinedOutput(); err != nil {
		t.Skipf("this needs a small disk of its own, and so root on Linux: %s", said)
	}
	t.Cleanup(func() {
		_ = m.command("stop").Run()
		_ = exec.Command("umount", "--lazy", state).Run()
	})
	return m
}

func (m *machine) fillDisk() {
	if os.WriteFile(m.stateFile("filler"), make([]byte, 4<<20), 0o600) == nil {
		m.t.Fatal("the disk is not full")
	}
}

func TestAFullDiskRefusesASendAndLosesNothing(t *testing.T) {
	m := newMachineWithSmallDisk(t)
	link := m.run("plan.html").Session.URL
	m.send(link, "first", "Kept")
	m.fillDisk()
	second := `{"prompts":[{"prompt_id":"second","prompt":"Refused at first"}]}`
	if err := post(link, second); err == nil || !strings.Contains(err.Error(), "STORAGE_FULL") {
		t.Errorf("got %v", err)
	}
	m.fails(m.command("poll", "plan.html"), "the disk is full", "Free some space")
	m.killServer()
	m.fails(m.command("plan.html"), "the disk is full", "Free some space")
	must(t, os.Remove(m.stateFile("filler")))
	m.run("plan.html")
	must(t, post(link, second))
	if got := m.delivered(); got != "1:4: 2:16:" {
		t.Errorf("got %q", got)
	}
}

func TestAForgetOnAFullDiskSaysHowToFinishIt(t *testing.T) {
	m := newMachineWithSmallDisk(t)
	m.send(m.run("plan.html").Session.URL, "note", "A zebra")
	m.delivered()
	m.run("end", "plan.html")
	m.fillDisk()

	m.fails(m.command("forget", "plan.html"), "STORAGE_FULL", "partly deleted", "same command again")
	together := string(m.runJSON("forget", "--ended-before", "0s"))
	m.holds(together, "partly deleted", "Free some space", "same command again")
	must(t, os.Remove(m.stateFile("filler")))
	m.holds(string(m.runJSON("forget", "plan.html")), `"forgotten"`, "!warning")
	m.expect(m.filesHolding("zebra"), "")
}

// endless is a body with no end, for the server to cut off. Its limit bounds the test if that fails.
type endless struct{}

func (endless) Read(into []byte) (int, error) { return len(into), nil }

func TestInputPastEachLimitIsRefusedUnderACapOnMemory(t *testing.T) {
	skipIfShort(t, "it sends input as large as each limit")
	if runtime.GOOS != "linux" {
		t.Skip("only Linux counts mapped memory against this cap")
	}
	m := newMachine(t)
	// The race detector's own memory would not fit under the cap.
	plain := binary
	if raceEnabled {
		var err error
		plain, err = build(t.TempDir(), false)
		must(t, err)
	}
	capped := func(args ...string) string {
		command := exec.Command("/bin/sh", "-c", `ulimit -d 300000 && exec "$0" "$@"`, plain)
		command.Args = append(command.Args, args...)
		command.Dir, command.Env, command.Stdin = m.dir, m.env, io.LimitReader(endless{}, 400<<20)
		printed, _ := command.Output()
		return string(printed)
	}
	opened := capped("plan.html") // The server inherits the cap.
	m.holds(opened, "status: opened")
	link := m.run("plan.html").Session.URL
	m.send(link, "first", "Kept")

	must(t, os.WriteFile(m.path("huge.html"), nil, 0o644))
	must(t, os.Truncate(m.path("huge.html"), 2<<30))
	for line, limit := range map[string]string{
		"huge.html":                            "50 MB",
		"export huge.html":                     "50 MB",
		"reply plan.html --agent-reply-file -": "2 MiB",
		"run plan.html --script -":             "2 MiB",
	} {
		printed := capped(strings.Fields(line)...)
		m.holds(printed, "limit of "+limit)
	}
	for body, limit := range map[string]string{
		`{"prompts":[{"prompt":"` + strings.Repeat("x", 257<<10) + `"}]}`:            "256 KB",
		`{"prompts":[` + strings.Repeat(`{"prompt":"x"},`, 500) + `{"prompt":"x"}]}`: "500",
		`{"prompts":[` + strings.Repeat(`{},`, 2_500_000) + `{}]}`:                   "250000 values",
		`{"prompts":[` + strings.Repeat(`{},`, 124_000) + `{}]}`:                     "500",
		`{"prompts":[{"prompt":"x","data":` + strings.Repeat("[", 7<<20):             "64 levels",
	} {
		m.holds(fmt.Sprint(post(link, body)), "limit of "+limit)
	}
	for route, limit := range map[string]string{
		"prompts": "8 MB", "writes": "8 MB", "attachments": "10 MiB", "attachments?form=1": "100 MiB",
	} {
		status, answer, err := callLink(link, route, io.LimitReader(endless{}, 400<<20))
		// The connection may be cut before the answer is read.
		if err == nil && (status != http.StatusRequestEntityTooLarge || !strings.Contains(answer, "limit of "+limit)) {
			t.Errorf("%s: %d %s", route, status, answer)
		}
	}
	// Only the server that was started under the cap can still take this.
	m.send(link, "second", "Taken")
	m.expect(m.delivered(), "1:4: 2:5:")
}
