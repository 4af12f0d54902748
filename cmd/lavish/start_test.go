//go:build unix

package main

import (
	"bytes"
	"fmt"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
)

func TestEightColdStartsEndWithOneServer(t *testing.T) {
	m := newMachine(t)
	var starts [8]*exec.Cmd
	var printed [8]bytes.Buffer
	for i := range starts {
		starts[i] = m.command("plan.html")
		starts[i].Stdout = &printed[i]
		must(t, starts[i].Start())
	}
	for i, start := range starts {
		if err := start.Wait(); err != nil {
			t.Errorf("start %d: %v\n%s", i, err, &printed[i])
		}
	}
	for i := range printed {
		if printed[i].String() != printed[0].String() {
			t.Errorf("start %d printed another link:\n%s", i, &printed[i])
		}
	}
	if log, _ := os.ReadFile(m.path("home/.lavish-axi/server.log")); bytes.Count(log, []byte("\n")) != 1 {
		t.Errorf("want the one line of one server's start, got\n%s", log)
	}
}

func TestAnotherProgramOnThePortIsNamedAndGetsNoToken(t *testing.T) {
	skipIfShort(t, "it waits for a program that does not answer")
	for health, named := range map[string]string{
		"<h1>hello</h1>":                       "another program",
		`{"ok":true,"app":"lavish-axi"}`:       "npm package",
		`{"app":"lavish-axi","impl":"lavish"}`: "another state folder",
		"":                                     "does not answer",
	} {
		t.Run(named, func(t *testing.T) {
			m := newMachine(t)
			m.run("plan.html")
			m.run("stop")
			listener, err := net.Listen("tcp", "127.0.0.1:"+m.port)
			must(t, err)
			var sawToken atomic.Bool
			other := http.Server{Handler: http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
				if r.Header.Get("Authorization") != "" {
					sawToken.Store(true)
				}
				_, _ = fmt.Fprint(w, health)
				if health == "" {
					<-r.Context().Done()
				}
			})}
			go func() { _ = other.Serve(listener) }()
			defer func() { _ = other.Close() }()
			m.fails(m.command("plan.html"), "port "+m.port+" is taken", named, "LAVISH_AXI_PORT=")
			if sawToken.Load() {
				t.Error("the control token was sent to it")
			}
		})
	}
}

func TestAnUnreadableFileIsNamed(t *testing.T) {
	m := newMachine(t)
	m.dropRoot()
	must(t, os.Chmod(m.path("plan.html"), 0))
	m.fails(m.command("plan.html"), "plan.html: permission denied", "FILE_UNREADABLE", "chmod")
}

func TestAnUnwritableStateFolderIsNamed(t *testing.T) {
	m := newMachine(t)
	m.dropRoot()
	must(t, os.Mkdir(m.path("home"), 0o555))
	m.fails(m.command("plan.html"), "state folder "+m.path("home/.lavish-axi"),
		"permission denied", "LAVISH_AXI_STATE_DIR")
}

func TestASandboxWithoutLoopbackIsNamed(t *testing.T) {
	m := newMachine(t)
	if err := exec.Command("unshare", "--map-root-user", "--net", "true").Run(); err != nil {
		t.Skipf("cannot make a network namespace here: %v", err)
	}
	sandboxed := exec.Command("unshare", "--map-root-user", "--net", binary, "plan.html")
	sandboxed.Dir, sandboxed.Env = m.dir, m.env
	m.fails(sandboxed, "loopback", "outside the sandbox")
}

func TestTheLogIsBoundedAndHoldsNoToken(t *testing.T) {
	m := newMachine(t)
	m.env = append(m.env, "LAVISH_AXI_DEBUG=1")
	log := m.path("home/.lavish-axi/server.log")
	must(t, os.MkdirAll(filepath.Dir(log), 0o700))
	must(t, os.WriteFile(log, bytes.Repeat([]byte("old\n"), 1<<19), 0o600))
	link := m.run("plan.html").Session.URL
	m.send(link, "a", "note")
	m.delivered()
	m.run("stop")
	text, _ := os.ReadFile(log)
	control, _ := os.ReadFile(m.path("home/.lavish-axi/control-token"))
	_, token, _ := strings.Cut(link, "?t=")
	if len(text) > 1<<20 {
		t.Fatalf("the log has %d bytes:\n%.2000s", len(text), text)
	}
	m.holds(string(text), "msg=opened", "!"+string(control), "!"+token)
}

func TestBuildingWithoutCgoSaysWhy(t *testing.T) {
	skipIfShort(t, "it compiles a package afresh")
	t.Parallel()
	build := exec.Command("go", "build", "../../state")
	build.Env = append(os.Environ(), "CGO_ENABLED=0")
	if printed, err := build.CombinedOutput(); err == nil || !bytes.Contains(printed, []byte("Lavish needs cgo")) {
		t.Errorf("got %v:\n%s", err, printed)
	}
}
