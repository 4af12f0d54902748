//go:build unix

package main

import (
	"bufio"
	"encoding/json"
	"os"
	"os/exec"
	"strings"
	"testing"
)

type event struct {
	Type, Prompt string
	ID, Cursor   int
	Redelivered  bool
	Path         string `json:"event_path"`
}

type watching struct {
	*machine
	process *exec.Cmd
	lines   *bufio.Scanner
}

func (m *machine) watch(flags ...string) watching {
	process := m.command(append([]string{"watch", "plan.html"}, flags...)...)
	stdout, err := process.StdoutPipe()
	must(m.t, err)
	must(m.t, process.Start())
	w := watching{m, process, bufio.NewScanner(stdout)}
	m.t.Cleanup(w.kill)
	return w
}

func (w watching) kill() {
	_ = w.process.Process.Kill()
	_ = w.process.Wait()
}

func (w watching) next() (got event) {
	w.t.Helper()
	if !w.lines.Scan() {
		w.t.Fatalf("watch printed no more: %v", w.lines.Err())
	}
	must(w.t, json.Unmarshal(w.lines.Bytes(), &got))
	return got
}

func (w watching) expect(events ...event) {
	w.t.Helper()
	for _, want := range events {
		if got := w.next(); got != want {
			w.t.Fatalf("got %+v, want %+v", got, want)
		}
	}
}

func TestWatchOutlivesTheServerAndEndsWithTheReview(t *testing.T) {
	m := newMachine(t)
	link := m.run("plan.html").Session.URL
	m.send(link, "a", "before")
	w := m.watch()
	w.expect(event{Type: "ready"}, event{Type: "note", ID: 1, Prompt: "before"})
	m.fails(m.command("poll", "plan.html"), "LISTENER_ACTIVE")

	m.killServer()
	const afterCrash = `{"prompts":[{"prompt_id":"b","prompt":"after a crash"}]}`
	if !eventually(func() bool { return post(link, afterCrash) == nil }) {
		t.Fatal("watch did not start the server again")
	}
	w.expect(event{Type: "note", ID: 2, Prompt: "after a crash"})

	m.run("stop")
	m.run("plan.html")
	long := strings.Repeat("é", 5000)
	m.send(link, "c", long)
	pointer := w.next()
	whole, err := os.ReadFile(pointer.Path)
	if err != nil || !strings.Contains(string(whole), long) || len(w.lines.Bytes()) > 1000 {
		t.Errorf("the pointer %s leads to %d bytes, %v", w.lines.Bytes(), len(whole), err)
	}
	must(t, post(link, `{"prompts":[{"prompt":"last"}],"endSession":true}`))
	w.expect(event{Type: "note", ID: 4, Prompt: "last"}, event{Type: "ended"})
	must(t, w.process.Wait())
	if left := m.delivered(); left != "" {
		t.Errorf("not acknowledged: %s", left)
	}
}

func TestWatchWithNoAckResumesFromTheCursor(t *testing.T) {
	m := newMachine(t)
	link := m.run("plan.html").Session.URL
	w := m.watch("--no-ack")
	w.expect(event{Type: "ready"})
	m.send(link, "a", "one")
	m.send(link, "b", "two")
	w.expect(event{Type: "note", ID: 1, Prompt: "one"}, event{Type: "note", ID: 2, Prompt: "two"})
	m.run("stop")
	m.run("ack", "plan.html", "--through", "1")
	m.send(link, "c", "three")
	w.expect(event{Type: "note", ID: 3, Prompt: "three"})
	w.kill()
	w = m.watch("--no-ack", "--takeover")
	w.expect(event{Type: "ready", Cursor: 1}, event{Type: "note", ID: 2, Prompt: "two", Redelivered: true})
}
