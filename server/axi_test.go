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
	const feedback = `{"status":"feedback","dom_snapshot":"uid=0 body \"a\"\n  uid=1 p \"a\"",` +
		`"prompts":[{"uid":"","prompt":"Shorter","selector":"","tag":"message","text":"Freeform message"}]}`
	for _, step := range []struct{ route, body, want string }{
		{poll, "", feedback},
		{"POST" + poll[3:], `{"agent_reply":"Done"}`, `{"status":"waiting"}`},
		{poll + "x", "", `{"status":"missing"}`},
		{"POST /api/end", `{"file":"` + o.file + `"}`, `{"status":"ended"}`},
		{poll, "", `{"status":"ended","ended_by":"agent"}`},
	} {
		if got := o.call(step.route, controlToken, step.body); strings.TrimSpace(got.body) != step.want {
			t.Errorf("%s: got %s, want %s", step.route, got.body, step.want)
		}
	}
	other := o.open("other.html", "<p>b")
	other.call(other.route("end"), other.token, "")
	if other.check().EndedBy != "user" {
		t.Error("the owner could not end the review")
	}
}

func TestACallWithTheTokenInItsAddressSaysWhereItGoes(t *testing.T) {
	o := newWorld(t).open("plan.html", "<p>a")
	for _, address := range []string{
		o.key + "?t=" + o.token + "/end", o.key + "?t=" + o.token + "&no-gate=1/prompts", o.key + "/end?t=" + o.token,
	} {
		got := o.call("POST /api/"+address, "", "")
		isExplained := got.status == http.StatusUnauthorized && strings.Contains(got.body, "Authorization: Bearer")
		if !isExplained || strings.Contains(got.body, o.token) {
			t.Errorf("%s: got %d %s", address, got.status, got.body)
		}
	}
	if o.check().EndedBy != "" {
		t.Error("a refused call ended the review")
	}
}

func TestALinkWithNoTokenSaysHowToGetOne(t *testing.T) {
	o := newWorld(t).open("plan.html", "<p>a")
	known := o.call("GET /session/"+o.key, "", "", "Accept", "text/html")
	if known.status != http.StatusUnauthorized || !strings.Contains(known.body, "with their new links") {
		t.Errorf("got %d %s", known.status, known.body)
	}
	unknown := o.call("GET /session/0000000000000000", "", "", "Accept", "text/html")
	if known.body != unknown.body {
		t.Errorf("the answer tells whether the review exists: %s, against %s", known.body, unknown.body)
	}
}
