package server

import (
	"net/http"
	"net/url"
	"strings"
	"testing"
)

func TestTheRoutesOfLavishAxi(t *testing.T) {
	o := newWorld(t).open("plan.html", "<p>a")
	o.send("Shorter")
	poll := "GET /api/poll?timeoutMs=0&file=" + url.QueryEscape(o.file)
	for _, step := range [][4]string{
		{poll, controlToken, "", `{"status":"feedback","dom_snapshot":"uid=0 body \"a\"\n  uid=1 p \"a\"","prompts":[{"uid":"","prompt":"Shorter","selector":"","tag":"message","text":"Freeform message"}]}`},
		{"POST" + poll[3:], controlToken, `{"agent_reply":"Done"}`, `{"status":"waiting"}`},
		{poll + "x", controlToken, "", `{"status":"missing"}`},
		{"POST /api/end", controlToken, `{"file":"` + o.file + `"}`, `{"status":"ended"}`},
		{poll, controlToken, "", `{"status":"ended","ended_by":"agent"}`},
	} {
		if got := o.call(step[0], step[1], step[2]); strings.TrimSpace(got.body) != step[3] {
			t.Errorf("%s: got %s, want %s", step[0], got.body, step[3])
		}
	}
	other := o.open("other.html", "<p>b")
	if other.call(other.route("end"), other.token, ""); other.check().EndedBy != "user" {
		t.Error("the owner could not end the review")
	}
}

func TestALinkWithNoTokenSaysHowToGetOne(t *testing.T) {
	o := newWorld(t).open("plan.html", "<p>a")
	known, unknown := o.call("GET /session/"+o.key, "", "", "Accept", "text/html"), o.call("GET /session/0000000000000000", "", "", "Accept", "text/html")
	if known.status != http.StatusUnauthorized || !strings.Contains(known.body, "with their new links") || known.body != unknown.body {
		t.Errorf("got %d %s", known.status, known.body)
	}
}
