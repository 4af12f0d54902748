//go:build unix

package main

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"
)

// project is a folder with a page under review, whose agent is testdata/agent.sh.
type project struct {
	*machine
	folder, file, link string
	sent               int
}

func newAgentMachine(t *testing.T, settings ...string) *machine {
	m := newMachine(t)
	m.env = append(m.env, "PATH="+os.Getenv("PATH"))
	m.env = append(m.env, settings...)
	script, err := filepath.Abs("testdata/agent.sh")
	must(t, err)
	m.run("setup", "agent", "--", script)
	return m
}

// project opens a page with --wake, from a folder that is not the page's.
func (m *machine) project(name, action string) *project {
	p := &project{machine: m, folder: m.path(name), file: m.path(name + "/.lavish/" + name + ".html")}
	must(m.t, os.MkdirAll(filepath.Dir(p.file), 0o755))
	must(m.t, os.WriteFile(p.file, []byte("<h1>Plan</h1>\n"), 0o644))
	p.write("action", action)
	p.open("--wake")
	return p
}

func (p *project) open(flag string) {
	open := p.command(p.file, flag, "--json")
	open.Dir = p.folder
	printed, err := open.Output()
	must(p.t, err)
	var opened output
	must(p.t, json.Unmarshal(printed, &opened))
	p.link = opened.Session.URL
}

func (p *project) write(name, content string) {
	must(p.t, os.WriteFile(filepath.Join(p.folder, name), []byte(content), 0o644))
}

func (p *project) read(name string) string {
	content, _ := os.ReadFile(filepath.Join(p.folder, name))
	return string(content)
}

func (p *project) say(text string) {
	p.t.Helper()
	p.sent++
	p.send(p.link, fmt.Sprint("note-", p.sent), text)
}

type listedTask struct {
	ID, Place, Notes         int
	File, State, Reason, Log string
}

func (p *project) tasks() (mine []listedTask) {
	for _, task := range p.run("tasks").Tasks {
		if task.File == p.file {
			mine = append(mine, task)
		}
	}
	return mine
}

// await returns the review's newest task once that, written as "state/place: reason: log", holds the text.
func (p *project) await(text string) (task listedTask) {
	p.t.Helper()
	if !eventually(func() bool {
		if tasks := p.tasks(); len(tasks) > 0 {
			task = tasks[0]
		}
		return strings.Contains(fmt.Sprintf("%s/%d: %s: %s", task.State, task.Place, task.Reason, task.Log), text)
	}) {
		p.t.Fatalf("want %q, got %+v", text, task)
	}
	return task
}

func (p *project) awaitSecondTask() {
	p.t.Helper()
	if !eventually(func() bool { return len(p.tasks()) > 1 }) {
		p.t.Fatal("no second task was started")
	}
}

// conversation is the history as "state:message" entries.
func (p *project) conversation() string {
	var entries []string
	for _, entry := range p.run("history", p.file).Entries {
		entries = append(entries, entry.State+":"+entry.Message)
	}
	return strings.Join(entries, " | ")
}

// survivors counts the processes that the forking agent wrote down and that still exist.
func (p *project) survivors() (count int) {
	pids := strings.Fields(p.read("pids"))
	if len(pids) < 2 {
		p.t.Fatalf("the agent forked nothing: %v", pids)
	}
	for _, word := range pids {
		if pid, err := strconv.Atoi(word); err != nil || syscall.Kill(pid, 0) == nil {
			count++
		}
	}
	return count
}
