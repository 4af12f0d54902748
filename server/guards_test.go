package server

import (
	"errors"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/go-chi/chi/v5"

	"github.com/lavish-editor/lavish/chrome/whiteboard"
	"github.com/lavish-editor/lavish/internal/protocol"
)

// credentialOf must name every route: one that is added without a rule fails the test.
var credentialOf = map[string]string{
	"GET /health":                        "anyone",
	"GET /assets/{hash}/{name}":          "anyone",
	"POST /shutdown":                     "control",
	"POST /api/sessions":                 "control",
	"POST /api/{key}/poll":               "control",
	"POST /api/{key}/ack":                "control",
	"POST /api/{key}/agent-reply":        "control",
	"POST /api/{key}/agent-end":          "control",
	"GET /api/{key}/history":             "control",
	"GET /session/{key}":                 "link",
	"GET /api/{key}/events":              "link",
	"GET /api/{key}/link":                "link",
	"POST /api/{key}/prompts":            "link",
	"POST /api/{key}/writes":             "link",
	"POST /api/{key}/loads":              "link",
	"POST /api/{key}/changes":            "link",
	"POST /api/{key}/forget":             "control",
	"POST /api/{key}/sources":            "link",
	"POST /api/{key}/files":              "link",
	"POST /api/{key}/failures":           "link",
	"POST /api/{key}/placements":         "link",
	"GET /api/{key}/export":              "link",
	"POST /api/{key}/export-report":      "link",
	"POST /api/{key}/share":              "link",
	"POST /api/{key}/layout":             "link",
	"POST /api/{key}/diagrams":           "link",
	"GET /api/{key}/libraries":           "link",
	"GET /whiteboard/frame/{token}":      "artifact",
	"GET /whiteboard/assets/{version}/*": "anyone",
	"POST /api/{key}/ask":                "control",
	"POST /api/{key}/run":                "control",
	"POST /api/{key}/snapshot":           "control",
	"POST /api/{key}/script-reports":     "link",
	"POST /api/{key}/snapshot-reports":   "link",
	"POST /api/{key}/attachments":        "link",
	"GET /api/{key}/attachments/{id}":    "link",
	"GET /artifact/{token}/*":            "artifact",
	"OPTIONS /artifact/{token}/*":        "anyone",
	"HEAD /artifact/{token}/*":           "artifact",
}

func TestEachRouteTakesOnlyItsOwnCredential(t *testing.T) {
	w := newWorld(t)
	mine, other := w.open("plan.html", "<p>mine"), w.open("other.html", "<p>other")
	tokens := map[string]string{
		"none": "-", "control": controlToken, "link": mine.token, "artifact": mine.artifactToken, "another review's link": other.token,
	}
	assets, err := newAssets(t.TempDir())
	must(t, err)
	built := filepath.Join(w.stateDir.Whiteboard(), whiteboard.Version())
	must(t, errors.Join(os.MkdirAll(built, 0o700), os.WriteFile(filepath.Join(built, "plan.html"), nil, 0o600)))
	routes, image := 0, mine.upload("", pngOf(1)).ID
	must(t, chi.Walk((&server{}).routes(), func(method, pattern string, _ http.Handler, _ ...func(http.Handler) http.Handler) error {
		routes++
		needs := credentialOf[method+" "+pattern]
		if needs == "" {
			t.Errorf("%s %s has no rule", method, pattern)
		}
		for holder, token := range tokens {
			allowed := needs == "anyone" || needs == holder
			if allowed && (pattern == "/shutdown" || pattern == "/api/{key}/forget") {
				continue
			}
			path := strings.NewReplacer("{key}", mine.key, "{token}", token, "*", "plan.html", "{hash}", assets.hash, "{name}", "chrome.css", "{id}", image, "{version}", whiteboard.Version()).Replace(pattern)
			route, headers := method+" "+path+"?t="+token, []string{"Sec-WebSocket-Protocol", protocol.SocketTokenPrefix + token}
			got := w.call(route, token, "not JSON", headers...)
			if refused := got.status == http.StatusUnauthorized || got.status == http.StatusNotFound; refused == allowed {
				t.Errorf("%s %s with %s: %d %s", method, pattern, holder, got.status, got.body)
			}
			for _, foreign := range [][]string{{"Host", "evil.example"}, {"Host", "127.0.0.1.evil.example"}, {"Origin", "http://evil.example"}, {"Origin", "http://127.0.0.1:1"}} {
				if got := w.call(route, token, "not JSON", slices.Concat(headers, foreign)...); got.status != http.StatusForbidden {
					t.Errorf("%s %s with %s and %v: %d", method, pattern, holder, foreign, got.status)
				}
			}
		}
		return nil
	}))
	if routes != len(credentialOf) {
		t.Errorf("there are %d routes and %d rules", routes, len(credentialOf))
	}
}

func TestTheArtifactAndOtherSitesCannotWrite(t *testing.T) {
	o := newWorld(t).open("plan.html", "<p>a")
	for _, header := range [][]string{{"Origin", "null"}, {"Referer", "http://evil.example/page"}} {
		if got := o.call(o.route("prompts"), o.token, `{"prompts":[{"prompt":"x"}]}`, header...); got.status != http.StatusForbidden {
			t.Errorf("%v: got %d", header, got.status)
		}
	}
	if got := o.check(); len(got.Prompts) > 0 {
		t.Errorf("a refused note arrived: %+v", got.Prompts)
	}
}

func TestAProxyGetsNoControlAndNoDetails(t *testing.T) {
	o := newWorld(t).open("plan.html", "<p>a")
	if got := o.call(o.route("agent-end"), controlToken, nil, "X-Forwarded-For", "192.0.2.1"); got.status != http.StatusForbidden {
		t.Errorf("ending through a proxy: %d", got.status)
	}
	want := `{"ok":true,"app":"lavish-axi","impl":"lavish","version":"` + protocol.Version + `"}` + "\n"
	if got := o.call("GET /health?challenge=x", "", nil, "Forwarded", "for=192.0.2.1"); got.body != want {
		t.Errorf("health through a proxy: %s", got.body)
	}
}

func TestEveryArtifactResponseIsSandboxedAndHoldsNoLinkToken(t *testing.T) {
	o := newWorld(t).open("plan.html", "<p>a")
	for _, name := range []string{"figure.svg", ".env"} {
		must(t, os.WriteFile(filepath.Join(o.dir, name), []byte("<svg/>"), 0o600))
	}
	for name, status := range map[string]int{"plan.html": 200, "figure.svg": 200, ".env": 404, "missing.css": 404, "%2e%2e/x.css": 404} {
		got := o.call("GET /artifact/"+o.artifactToken+"/"+name, "", nil, "Origin", "null")
		policy := got.header.Get("Content-Security-Policy")
		if got.status != status || !strings.HasPrefix(policy, "sandbox ") || strings.Contains(policy, "same-origin") ||
			got.header.Get("Access-Control-Allow-Origin") != "*" || got.header.Get("Referrer-Policy") != "no-referrer" {
			t.Errorf("%s: %d %v", name, got.status, got.header)
		}
		if strings.Contains(got.body, o.token) {
			t.Errorf("%s holds the link token", name)
		}
	}
}

func TestOnlyAServedNonceEarnsThePort(t *testing.T) {
	w := newWorld(t)
	o, other := w.open("plan.html", "<p>a"), w.open("other.html", "<p>b")
	_, nonce, _ := strings.Cut(o.call("GET /artifact/"+o.artifactToken+"/plan.html", "", nil).body, `{"nonce":"`)
	nonce, _, _ = strings.Cut(nonce, `"`)
	if got := succeed[protocol.Load](w, o.route("loads"), o.token, protocol.LoadRequest{Nonce: nonce}); got != (protocol.Load{Page: "plan.html", Revision: 1}) {
		t.Errorf("got %+v", got)
	}
	if got := w.call(other.route("loads"), other.token, protocol.LoadRequest{Nonce: nonce}); got.status != http.StatusForbidden {
		t.Errorf("another review took the nonce: %d", got.status)
	}
}

func TestInputPastALimitIsRefusedWholeAndNamesTheLimit(t *testing.T) {
	o := newWorld(t).open("plan.html", "<p>a")
	notes := func(count int, last string) string {
		return `{"prompts":[` + strings.Repeat(`{"prompt":"fine"},`, count-1) + last + `]}`
	}
	for limit, body := range map[string]string{
		"256 KB":    notes(2, `{"prompt":"`+strings.Repeat("x", protocol.MaxNoteBytes+1)+`"}`),
		"of 500":    notes(protocol.MaxNotesPerSend+1, `{"prompt":"x"}`),
		"8 MB":      notes(2, `{"prompt":"x"}`) + strings.Repeat(" ", protocol.MaxBodyBytes),
		"64 levels": notes(2, `{"prompt":"x","data":`+strings.Repeat("[", 62)+strings.Repeat("]", 62)+`}`),
		"prompt_id": notes(2, `{"prompt":"x","prompt_id":"a b"}`),
		"no prompt": notes(2, `{"prompt":" "}`),
	} {
		if got := o.call(o.route("prompts"), o.token, body); got.status/100 != 4 || !strings.Contains(got.body, limit) {
			t.Errorf("%s: %d %s", limit, got.status, got.body)
		}
	}
	if got := o.check(); len(got.Prompts) > 0 {
		t.Errorf("%d notes of refused sends arrived", len(got.Prompts))
	}
	atLimit := notes(protocol.MaxNotesPerSend, `{"prompt":"\"`+strings.Repeat("[", protocol.MaxNoteBytes-1)+`"}`)
	if got := succeed[protocol.PromptsResult](o.world, o.route("prompts"), o.token, atLimit); len(got.IDs) != protocol.MaxNotesPerSend {
		t.Errorf("a send at the limits got %d ids", len(got.IDs))
	}
}
