//go:build unix

package main

import (
	"bufio"
	"bytes"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strings"
	"syscall"
	"testing"
)

// pipeful is more than a pipe holds, so a poll blocks in the middle of printing it.
const pipeful = 200_000

// pollMidway returns a poll that has printed the start of a note and no more.
func pollMidway(m *machine) (*exec.Cmd, io.Reader) {
	m.send(m.run("plan.html").Session.URL, "long", strings.Repeat("x", pipeful))
	poll := m.command("poll", "plan.html")
	stdout, err := poll.StdoutPipe()
	must(m.t, err)
	must(m.t, poll.Start())
	_, err = stdout.Read(make([]byte, 1))
	must(m.t, err)
	return poll, stdout
}

func expectDelivery(m *machine, want string) {
	m.t.Helper()
	if first, second := m.delivered(), m.delivered(); first != want || second != "" {
		m.t.Errorf("the next polls got %q and %q, want %q and nothing", first, second, want)
	}
}

func TestAPollKilledWhilePrintingLosesNothing(t *testing.T) {
	m := newMachine(t)
	poll, _ := pollMidway(m)
	must(t, poll.Process.Kill())
	_ = poll.Wait()
	expectDelivery(m, fmt.Sprintf("1:%d:redelivered", pipeful))
}

func TestAServerKilledWhileAPollPrintsLosesNothing(t *testing.T) {
	m := newMachine(t)
	poll, stdout := pollMidway(m)
	m.killServer()
	_, err := io.Copy(io.Discard, stdout)
	must(t, err)
	must(t, poll.Wait())
	expectDelivery(m, fmt.Sprintf("1:%d:redelivered", pipeful))
}

func TestASendRetriedAcrossAKilledServerArrivesOnce(t *testing.T) {
	m := newMachine(t)
	link := m.run("plan.html").Session.URL
	m.send(link, "a", "first")
	m.killServer()
	m.run("plan.html")
	m.send(link, "a", "first")
	m.send(link, "b", "second")
	expectDelivery(m, "1:5: 2:6:")
}

func TestAStdoutThatFailsLosesNothing(t *testing.T) {
	for name, open := range map[string]func() (*os.File, error){
		"closed pipe": func() (*os.File, error) {
			reader, writer, err := os.Pipe()
			_ = reader.Close()
			return writer, err
		},
		"full disk": func() (*os.File, error) { return os.OpenFile("/dev/full", os.O_WRONLY, 0) },
	} {
		t.Run(name, func(t *testing.T) {
			m := newMachine(t)
			stdout, err := open()
			if os.IsNotExist(err) {
				t.Skip("this system has no /dev/full")
			}
			must(t, err)
			defer func() { _ = stdout.Close() }()
			m.send(m.run("plan.html").Session.URL, "a", "note")
			var stderr bytes.Buffer
			poll := m.command("poll", "plan.html")
			poll.Stdout, poll.Stderr = stdout, &stderr
			_ = poll.Run()
			if poll.ProcessState.ExitCode() != 1 || !strings.Contains(stderr.String(), "No note is lost") {
				t.Errorf("got %v: %s", poll.ProcessState, &stderr)
			}
			expectDelivery(m, "1:4:redelivered")
		})
	}
}

func TestASignalEndsThePollButNotTheServerThatItStarted(t *testing.T) {
	for signal, status := range map[syscall.Signal]int{syscall.SIGINT: 130, syscall.SIGTERM: 143} {
		t.Run(signal.String(), func(t *testing.T) {
			m := newMachine(t)
			link := m.run("plan.html").Session.URL
			m.run("stop")
			poll := m.command("poll", "plan.html")
			poll.SysProcAttr.Setpgid = true
			stderr, err := poll.StderrPipe()
			must(t, err)
			must(t, poll.Start())
			_, err = bufio.NewReader(stderr).ReadString('\n')
			must(t, err)
			must(t, syscall.Kill(-poll.Process.Pid, signal))
			_ = poll.Wait()
			if poll.ProcessState.ExitCode() != status {
				t.Errorf("got %v, want status %d", poll.ProcessState, status)
			}
			m.send(link, "a", "note")
			if got := m.delivered(); !strings.HasPrefix(got, "1:4:") {
				t.Errorf("the next poll got %q", got)
			}
		})
	}
}

func TestALongResultIsSavedAndNamedAtBothEnds(t *testing.T) {
	m := newMachine(t)
	words := strings.Repeat("word ", 2100) + "end"
	m.send(m.run("plan.html").Session.URL, "a", words)
	printed, err := m.command("poll", "plan.html").Output()
	must(t, err)
	lines := strings.Split(strings.TrimSpace(string(printed)), "\n")
	path, _ := strings.CutPrefix(lines[len(lines)-1], "full_output: ")
	saved, err := os.ReadFile(path)
	must(t, err)
	m.expect(lines[3], "  full_output: "+path)
	m.holds(string(printed), words)
	m.holds(string(saved), words)
}

func TestHistoryShowsTheNewestFiftyOrAll(t *testing.T) {
	m := newMachine(t)
	link := m.run("plan.html").Session.URL
	must(t, post(link, `{"prompts":[`+strings.Repeat(`{"prompt":"x"},`, 59)+`{"prompt":"x"}]}`))
	// PowerShell saves text as UTF-16.
	must(t, os.WriteFile(m.path("reply.md"), []byte("\xff\xfeo\x00k\x00\xe9\x00"), 0o600))
	m.run("reply", "plan.html", "--agent-reply-file", "reply.md")
	recent, all := m.run("history", "plan.html"), m.run("history", "plan.html", "--all")
	if len(recent.Entries) != 50 || recent.Total != 61 || len(all.Entries) != 61 {
		t.Fatalf("got %d of %d, and %d with --all", len(recent.Entries), recent.Total, len(all.Entries))
	}
	if *recent.Entries[0].ID != 12 || recent.Entries[49].Message != "oké" {
		t.Errorf("got %+v", recent.Entries)
	}
}
