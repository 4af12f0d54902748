//go:build unix

package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"image"
	"image/png"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/lavish-editor/lavish/internal/review"
)

// oldState is what lavish-axi writes. `make test-compat` imports the real thing.
const oldState = `{"sessions": {
 "KEY": {"key": "KEY", "file": "DIR/plan.html", "status": "feedback", "pending_prompts": 2,
  "updated_at": "2026-01-02T10:09:00.000Z",
  "prompts": [
   {"uid": "7", "prompt": "Shorter", "selector": "body > h1", "tag": "h1", "text": "Plan"},
   {"uid": "", "prompt": "Like this", "selector": "", "tag": "message", "text": "Freeform message",
    "attachments": [{"id": "a1.png", "name": "sketch.png"}]}],
  "chat": [
   {"role": "user", "kind": "message", "text": "Shorter", "at": "2026-01-02T10:00:00.000Z"},
   {"role": "agent", "text": "I **did**", "at": "2026-01-02T10:01:00.000Z"},
   {"role": "user", "kind": "annotation", "text": "A week", "at": "2026-01-02T10:02:00.000Z",
    "anchor": {"kind": "cell", "label": "cell", "excerpt": "Canary → Days"}},
   {"role": "user", "kind": "annotation", "text": "Shorter", "at": "2026-01-02T10:03:00.000Z", "prompt_id": "p-1"},
   {"role": "user", "kind": "message", "text": "Like this", "at": "2026-01-02T10:03:00.000Z",
    "attachments": [{"id": "a1.png"}]},
   {"role": "agent", "text": "One moment", "at": "2026-01-02T10:04:00.000Z"}]},
 "0000000000000000": {"file": "DIR/ended.html", "status": "ended", "ended_by": "user", "prompts": [], "chat": []}
}}`

const oldConversation = "done:Shorter | sent:I **did** | done:A week | sent:Shorter | sent:Like this | sent:One moment"

func newOldMachine(t *testing.T) (p *project, state string) {
	m := newMachine(t)
	p = &project{machine: m, folder: m.path("home/.lavish-axi"), file: m.path("plan.html")}
	key := review.Key(p.file)
	var picture bytes.Buffer
	must(t, png.Encode(&picture, image.NewGray(image.Rect(0, 0, 3, 2))))
	must(t, os.MkdirAll(filepath.Join(p.folder, "attachments", key), 0o755))
	p.write("attachments/"+key+"/a1.png", picture.String())
	must(t, os.WriteFile(m.path("ended.html"), []byte("<p>Ended"), 0o644))
	return p, strings.NewReplacer("KEY", key, "DIR", m.dir).Replace(oldState)
}

func TestStateIsImportedOnceAndWhole(t *testing.T) {
	p, state := newOldMachine(t)
	p.write("state.json", state)
	listed, err := p.command().CombinedOutput()
	must(t, err)
	p.holds(string(listed), "imported from lavish-axi: 2", "sessions[1]", "plan.html,feedback,")
	p.expect(p.read("state.json.bak"), state)
	p.expect(p.conversation(), oldConversation)
	p.expect(p.run("ended.html").Session.Status, "user-ended")

	// The same file again, under a running server, adds only what is new in it.
	const endOfChat = `"at": "2026-01-02T10:04:00.000Z"}`
	later := strings.Replace(state, endOfChat, endOfChat+`, {"role": "agent", "text": "Later"}`, 1)
	p.write("state.json", later)
	p.run("poll", "ended.html")
	p.expect(p.conversation(), oldConversation+" | sent:Later")
	p.expect(p.read("state.json.bak")+p.read("state.json.bak2"), state+later)

	notes := p.run("poll", "plan.html").Prompts
	if len(notes) != 2 {
		t.Fatalf("got %+v", notes)
	}
	if first := notes[0]; first.UID != "7" || *first.Line != 1 || first.Redelivered {
		t.Errorf("got %+v", first)
	}
	if picture := notes[1].Attachments[0]; picture.Width != 3 || picture.Name != "sketch.png" {
		t.Errorf("got %+v", picture)
	}
	p.run("stop")
	p.run("end", "plan.html")
	var derived struct {
		Sessions map[string]struct{ Status string }
	}
	must(t, json.Unmarshal([]byte(p.read("state.json")), &derived))
	info, err := os.Stat(filepath.Join(p.folder, "state.json"))
	must(t, err)
	plan := derived.Sessions[review.Key(p.file)]
	p.expect(fmt.Sprint(len(derived.Sessions), plan, info.Mode()), "2 {ended} -rw-------")
	p.expect(p.read("state.json.bak3"), "")
}

func TestDamagedStateIsKeptReportedAndSalvaged(t *testing.T) {
	skipIfShort(t, "it starts a server for each kind of damage")
	for name, c := range map[string]struct {
		damage func(string) string
		want   string
	}{
		"cut short": {func(state string) string { return state[:len(state)-40] }, oldConversation},
		"a wrong type": {func(state string) string {
			return strings.Replace(state, `"chat": []`, `"chat": 7`, 1)
		}, oldConversation},
		"a slip in an earlier review": {func(state string) string {
			return strings.Replace(state, `{"sessions": {`, `{"sessions": {"1111111111111111": {"a" 1},`, 1)
		}, oldConversation},
		"empty":         {func(string) string { return "" }, ""},
		"not an object": {func(string) string { return "[]" }, ""},
	} {
		t.Run(name, func(t *testing.T) {
			p, state := newOldMachine(t)
			p.write("state.json", c.damage(state))
			printed, err := p.command("plan.html").Output()
			must(t, err)
			p.holds(string(printed), "status: opened", "state_warning: ", "is damaged", "state.json.bak")
			p.expect(p.read("state.json.bak"), c.damage(state))
			p.expect(p.conversation(), c.want)
		})
	}
}

func TestTheServerOfLavishAxiIsNamedAndStopped(t *testing.T) {
	m := newMachine(t)
	listener, err := net.Listen("tcp", "127.0.0.1:"+m.port)
	must(t, err)
	stateDir := make(chan string, 9)
	// This server is a stand-in. `make test-compat` stops the real one.
	server := &http.Server{Handler: http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path != "/shutdown" {
			_, _ = fmt.Fprintf(w, `{"ok":true,"app":"lavish-axi","version":"0.1.71","state_dir":%q}`, <-stateDir)
			return
		}
		_, _ = w.Write([]byte("{}"))
		if len(r.Header.Get("Authorization")) <= len("Bearer ") {
			_ = listener.Close()
		}
	})}
	go func() { _ = server.Serve(listener) }()
	defer func() { _ = server.Close() }()
	defer close(stateDir)
	stop := func() string {
		printed, _ := m.command("stop").Output()
		return string(printed)
	}
	for _, dir := range []string{"", m.path("elsewhere"), ""} {
		stateDir <- dir
	}
	m.fails(m.command("plan.html"), "npm package lavish-axi", "Run `lavish stop`")
	m.holds(stop(), "not-lavish") // It serves another state folder.
	m.holds(stop(), "status: stopped")
}
