//go:build unix

package main

import (
	"bytes"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
)

func TestAFullDiskRefusesASendAndLosesNothing(t *testing.T) {
	m := newMachine(t)
	state := m.path("home/.lavish-axi")
	must(t, os.MkdirAll(state, 0o700))
	if said, err := exec.Command("mount", "-t", "tmpfs", "-o", "size=4m,mode=700", "tmpfs", state).CombinedOutput(); err != nil {
		t.Skipf("this needs a small disk of its own, and so root on Linux: %s", said)
	}
	t.Cleanup(func() { _, _ = m.command("stop").Run(), exec.Command("umount", "--lazy", state).Run() })
	link := m.run("plan.html").Session.URL
	m.send(link, "first", "Kept")
	if os.WriteFile(filepath.Join(state, "filler"), make([]byte, 4<<20), 0o600) == nil {
		t.Fatal("the disk is not full")
	}
	second := `{"prompts":[{"prompt_id":"second","prompt":"Refused at first"}]}`
	if err := post(link, second); err == nil || !strings.Contains(err.Error(), "disk is full") {
		t.Errorf("got %v", err)
	}
	m.killServer()
	must(t, os.Remove(filepath.Join(state, "filler")))
	m.run("plan.html")
	must(t, post(link, second))
	if got := m.delivered(); got != "1:4: 2:16:" {
		t.Errorf("got %q", got)
	}
}

func TestADamagedDatabaseIsSetAside(t *testing.T) {
	// Each gets the file, and where a long note of the second review stands in it.
	for name, c := range map[string]struct {
		padding int
		damage  func(content []byte, at int) []byte
		saved   string
	}{
		"not a database": {0, func(content []byte, _ int) []byte { return bytes.Repeat([]byte("junk"), len(content)/4) }, ""},
		"cut short":      {0, func(content []byte, _ int) []byte { return content[:5000] }, ""},
		"one page":       {0, wipePage, "1:4:"},
		"one page of a large one, which is found when it is read": {12, wipePage, "1:4:"},
	} {
		t.Run(name, func(t *testing.T) {
			m := newMachine(t)
			p := &project{machine: m}
			must(t, os.WriteFile(m.path("hurt.html"), []byte("<p>a"), 0o644))
			m.send(m.run("plan.html").Session.URL, "kept", "Kept")
			for i := range c.padding {
				m.run("reply", "plan.html", "--agent-reply", fmt.Sprint(i, strings.Repeat("y", 100_000)))
				m.run("reply", "plan.html", "--agent-reply", fmt.Sprint(i, strings.Repeat("z", 100_000)))
			}
			m.send(m.run("hurt.html").Session.URL, "lost", strings.Repeat("x", 20_000)+"middle"+strings.Repeat("x", 20_000))
			m.run("stop")
			path := m.path("home/.lavish-axi/lavish.db")
			content, err := os.ReadFile(path)
			must(t, err)
			damaged := c.damage(content, bytes.Index(content, []byte("xmiddlex")))
			must(t, os.WriteFile(path, damaged, 0o600))

			if c.padding > 0 {
				m.fails(m.command("history", "hurt.html"), "is damaged", "Run the command again")
			}
			printed, err := m.command("plan.html").Output()
			must(t, err)
			p.holds(string(printed), "status: opened", "state_warning: ", "set aside as "+path+".damaged-")
			p.expect(m.delivered(), c.saved)
			aside, _ := filepath.Glob(path + ".damaged-*[0-9]")
			if kept, err := os.ReadFile(aside[0]); err != nil || !bytes.Equal(kept, damaged) {
				t.Errorf("the damaged file was not kept as it was: %v", err)
			}
		})
	}
}

func wipePage(content []byte, at int) []byte {
	const page = 4096
	copy(content[at/page*page:], bytes.Repeat([]byte{0xff}, page))
	return content
}

// endless is a body with no end, for the server to cut off. Its limit bounds the test if that fails.
type endless struct{}

func (endless) Read(into []byte) (int, error) { return len(into), nil }

func TestInputPastEachLimitIsRefusedUnderACapOnMemory(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("only Linux counts mapped memory against this cap")
	}
	m := newMachine(t)
	p := &project{machine: m}
	capped := func(args ...string) string {
		command := exec.Command("/bin/sh", append([]string{"-c", `ulimit -d 300000 && exec "$0" "$@"`, binary}, args...)...)
		command.Dir, command.Env, command.Stdin = m.dir, m.env, io.LimitReader(endless{}, 400<<20)
		printed, _ := command.Output()
		return string(printed)
	}
	opened := capped("plan.html") // the server inherits the cap
	p.holds(opened, "status: opened")
	link := m.run("plan.html").Session.URL
	m.send(link, "first", "Kept")

	must(t, os.WriteFile(m.path("huge.html"), nil, 0o644))
	must(t, os.Truncate(m.path("huge.html"), 2<<30))
	for line, limit := range map[string]string{
		"huge.html": "50 MB", "export huge.html": "50 MB", "reply plan.html --agent-reply-file -": "2 MiB", "run plan.html --script -": "2 MiB",
	} {
		printed := capped(strings.Fields(line)...)
		p.holds(printed, "limit of "+limit)
	}
	for body, limit := range map[string]string{
		`{"prompts":[{"prompt":"` + strings.Repeat("x", 257<<10) + `"}]}`:            "256 KB",
		`{"prompts":[` + strings.Repeat(`{"prompt":"x"},`, 500) + `{"prompt":"x"}]}`: "500",
		`{"prompts":[` + strings.Repeat(`{},`, 2_500_000) + `{}]}`:                   "250000 values",
		`{"prompts":[` + strings.Repeat(`{},`, 124_000) + `{}]}`:                     "500",
		`{"prompts":[{"prompt":"x","data":` + strings.Repeat("[", 7<<20):             "64 levels",
	} {
		p.holds(fmt.Sprint(post(link, body)), "limit of "+limit)
	}
	for route, limit := range map[string]string{"prompts": "8 MB", "writes": "8 MB", "attachments": "10 MiB", "attachments?form=1": "100 MiB"} {
		status, answer, err := callLink(link, route, io.LimitReader(endless{}, 400<<20))
		// The connection may be cut before the answer is read.
		if err == nil && (status != http.StatusRequestEntityTooLarge || !strings.Contains(answer, "limit of "+limit)) {
			t.Errorf("%s: %d %s", route, status, answer)
		}
	}
	// Only the server that was started under the cap can still take this.
	m.send(link, "second", "Taken")
	p.expect(m.delivered(), "1:4: 2:5:")
}
