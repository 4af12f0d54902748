package server

import (
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/lavish-editor/lavish/internal/protocol"
	"github.com/lavish-editor/lavish/internal/review"
)

// invite returns the review as a new guest has it.
func (o *opened) invite(name string) *opened {
	request := protocol.InviteRequest{Name: name, ExpiresMS: time.Hour.Milliseconds()}
	result := succeed[protocol.InviteResult](o.world, o.route("invites"), controlToken, request)
	return o.follow(o.file, o.key, result.Invites[len(result.Invites)-1].URL)
}

func (o *opened) revoke(name string) {
	request := protocol.InviteRequest{Name: name, Revoke: true}
	succeed[protocol.InviteResult](o.world, o.route("invites"), controlToken, request)
}

func (o *opened) fetch(name string) answer {
	return o.call("GET /artifact/"+o.artifactToken+"/"+name, "", nil)
}

func TestAGuestGetsOnlyWhatThePageUsesOrTheOwnerHasLoaded(t *testing.T) {
	o := newWorld(t).open("plan.html", `<link rel=stylesheet href=a.css><img srcset="b.png 2x"><a href="more/">More</a>
		<script type=module>import "./c"</script><p title="secret.json">Keep the keys in "secret.json" (secret.json)`)
	must(t, os.Mkdir(filepath.Join(o.dir, "more"), 0o700))
	used := map[string]string{
		"a.css": "p{background:url(d.svg)}", "b.png": "", "c.ts": "", "d.svg": "",
		"more/index.html": "<img src=../e.png>", "e.png": "",
	}
	for _, files := range []map[string]string{used, {"secret.json": "", "late.json": "", "other.html": ""}} {
		for name, content := range files {
			must(t, os.WriteFile(filepath.Join(o.dir, name), []byte(content), 0o600))
		}
	}
	guest := o.invite("Design")
	for name := range used {
		if got := guest.fetch(name); got.status != http.StatusOK {
			t.Errorf("%s: %d %s", name, got.status, got.body)
		}
	}
	claim := protocol.FilesRequest{Files: []protocol.LoadedFile{{Name: "secret.json"}}}
	succeed[protocol.StatusResult](o.world, o.route("files"), guest.token, claim)
	absent := guest.fetch("absent.json")
	for _, name := range []string{"secret.json", "late.json", "other.html", "more/../secret.json", "secret.json/"} {
		if got := guest.fetch(name); got.status != http.StatusNotFound || got.body != absent.body {
			t.Errorf("%s: %d %s", name, got.status, got.body)
		}
	}
	o.fetch("late.json")
	if guest.fetch("late.json").status != http.StatusOK {
		t.Error("what the owner loaded is refused")
	}
	page := guest.call("GET /session/"+o.key+"?t="+guest.token, "", nil).body
	if strings.Contains(page, o.dir) || strings.Contains(page, o.artifactToken) {
		t.Errorf("the guest's page has a path or the owner's token: %s", page)
	}
}

func TestAGuestCannotReadWhatWasTakenOutBeforeTheyCame(t *testing.T) {
	o := newWorld(t).open("plan.html", "<p>The password is hunter2</p>")
	o.fetch("plan.html")
	must(t, os.WriteFile(o.file, []byte("<p>The password is in the vault</p>"), 0o600))
	must(t, os.Chtimes(o.file, time.Time{}, time.Now().Add(-time.Minute)))
	guest := o.invite("Design")
	for who, reader := range map[string]*opened{"owner": o, "guest": guest} {
		for _, got := range []answer{
			reader.fetch("plan.html?" + protocol.RevisionParameter + "=1"),
			o.call(o.route("sources"), reader.token, protocol.SourcesRequest{Before: 1, After: 2}),
			o.call(o.route("changes"), reader.token, protocol.ChangeListRequest{Revision: 2}),
			reader.fetch(protocol.EarlierFolder + "0/plan.html"),
		} {
			if strings.Contains(got.body, "hunter2") != (who == "owner") {
				t.Errorf("%s: %.200s", who, got.body)
			}
		}
	}
}

func TestAGuestCannotEndApproveOrTouchAnothersDraft(t *testing.T) {
	o := newWorld(t).open("plan.html", "<p>a")
	guest := o.invite("Design")
	private := protocol.Put{PromptID: "mine", State: review.NoteQueued, Prompt: "private"}
	o.write(protocol.Write{Writer: "o", Seq: 1, Put: &private})
	edit := protocol.Put{PromptID: "edit", State: review.NoteQueued, Prompt: "b", Old: "a"}
	result := guest.write(
		protocol.Write{Writer: "g", Seq: 1, Send: &protocol.Send{End: true, Verdict: review.Approved}},
		protocol.Write{Writer: "g", Seq: 2, Send: &protocol.Send{PromptIDs: []string{"mine"}}},
		protocol.Write{Writer: "g", Seq: 3, Remove: &protocol.Remove{PromptID: "mine"}},
		protocol.Write{Writer: "g", Seq: 4, Dismiss: &protocol.Dismiss{}},
		protocol.Write{Writer: "g", Seq: 5, Put: &edit},
		protocol.Write{Writer: "g", Seq: 6, Apply: &protocol.Apply{PromptID: "edit"}},
	)
	if len(result.Refused) != 5 {
		t.Errorf("refused: %+v", result.Refused)
	}
	if got := o.call(o.route("prompts"), guest.token, `{"endSession":true}`); got.status != http.StatusForbidden {
		t.Errorf("ending as a script does: %d", got.status)
	}
	if _, seen := guest.tab(); len(seen.Notes) != 1 || seen.Notes[0].PromptID != "edit" {
		t.Errorf("the guest sees %+v", seen.Notes)
	}
	guest.send("hello")
	got := o.check()
	if got.EndedBy != "" || len(got.Prompts) != 1 {
		t.Fatalf("got %+v", got)
	}
	if note := got.Prompts[0]; note.Author != "Design" || note.Context != "from guest Design" {
		t.Errorf("the guest's note arrived as %+v", note)
	}
}

func TestALinkEndsWhenItIsRevokedOrExpires(t *testing.T) {
	o := newWorld(t).open("plan.html", "<p>a")
	guest := o.invite("Design")
	draft := protocol.Put{PromptID: "draft", State: review.NoteDraft, Prompt: "half"}
	guest.write(protocol.Write{Writer: "g", Seq: 1, Put: &draft})
	socket, _ := guest.tab()
	o.revoke("design")
	if _, _, err := socket.Read(t.Context()); err == nil {
		t.Error("the socket stayed open")
	}
	again := o.invite("Design")
	if _, seen := again.tab(); again.token == guest.token || len(seen.Notes) != 1 {
		t.Errorf("after a new invitation: %+v", seen.Notes)
	}
	o.skipped.Store(int64(time.Hour))
	if got := o.call(o.route("writes"), again.token, "{}"); got.status != http.StatusUnauthorized {
		t.Errorf("writing with an expired link: %d", got.status)
	}
	if got := again.fetch("plan.html"); got.status != http.StatusNotFound {
		t.Errorf("reading with an expired link: %d", got.status)
	}
}

func TestAGuestIsRateLimitedAndTheOwnerIsNot(t *testing.T) {
	if testing.Short() {
		t.Skip("this test is slow: it floods the server up to each limit")
	}
	o := newWorld(t).open("plan.html", "<p>a")
	guest := o.invite("Design")
	notes := `{"prompts":[` + strings.Repeat(`{"prompt":"x"},`, 149) + `{"prompt":"x"}]}`
	large := "{}" + strings.Repeat(" ", review.MaxBodyBytes-2)
	for _, flood := range []struct {
		route, body, limit string
		most               int
	}{
		{"prompts", notes, "notes an hour", 2},
		{"writes", large, "MB an hour", 9},
		{"writes", "{}", "requests a second", 20_000},
	} {
		var got answer
		for i := 0; i < flood.most && got.status != http.StatusTooManyRequests; i++ {
			got = o.call(o.route(flood.route), guest.token, flood.body)
		}
		if !strings.Contains(got.body, flood.limit) {
			t.Errorf("%s: %d %s", flood.limit, got.status, got.body)
		}
		if got := o.call(o.route(flood.route), o.token, flood.body); got.status != http.StatusOK {
			t.Error("the owner: ", got.body)
		}
	}
}
