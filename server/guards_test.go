package server

import (
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/go-chi/chi/v5"

	"github.com/lavish-editor/lavish/chrome/whiteboard"
	"github.com/lavish-editor/lavish/internal/protocol"
	"github.com/lavish-editor/lavish/internal/review"
)

// ruleOf must name every route: one that is added without a rule fails the test.
var ruleOf = map[string]string{
	"GET /":                              "anyone",
	"GET /health":                        "anyone",
	"GET /assets/{hash}/{name}":          "anyone",
	"GET /whiteboard/assets/{version}/*": "anyone",
	"OPTIONS /artifact/{token}/*":        "anyone",

	"POST /shutdown":          "local control",
	"POST /api/sessions":      "local control",
	"POST /api/inbox":         "local control",
	"POST /api/{key}/invites": "local control",
	"POST /api/{key}/forget":  "local control",
	"POST /api/forget-ended":  "local control",
	"POST /api/import":        "local control",
	"GET /api/poll":           "local control",
	"POST /api/poll":          "local control",
	"POST /api/end":           "local control",
	"GET /api/tasks":          "local control",
	"POST /api/tasks":         "local control",

	"POST /api/{key}/poll":          "control",
	"POST /api/{key}/ack":           "control",
	"POST /api/{key}/agent-reply":   "control",
	"POST /api/{key}/agent-end":     "control",
	"POST /api/{key}/agent-changes": "control",
	"GET /api/{key}/history":        "control",
	"POST /api/{key}/ask":           "control",
	"POST /api/{key}/run":           "control",
	"POST /api/{key}/snapshot":      "control",
	"POST /api/handoffs":            "control",

	"GET /inbox":            "inbox",
	"GET /api/inbox/events": "inbox",
	"GET /api/inbox/link":   "inbox",
	"POST /api/inbox/notes": "inbox",

	"GET /session/{key}":              "link",
	"GET /api/{key}/events":           "link",
	"GET /api/{key}/link":             "link",
	"POST /api/{key}/phone-link":      "link",
	"POST /api/{key}/prompts":         "link",
	"POST /api/{key}/writes":          "link",
	"POST /api/{key}/writers":         "link",
	"POST /api/{key}/loads":           "link",
	"POST /api/{key}/changes":         "link",
	"POST /api/{key}/sources":         "link",
	"POST /api/{key}/files":           "link",
	"POST /api/{key}/placements":      "link",
	"POST /api/{key}/diagrams":        "link",
	"GET /api/{key}/libraries":        "link",
	"POST /api/{key}/attachments":     "link",
	"GET /api/{key}/attachments/{id}": "link",

	"POST /api/{key}/failures":         "owner",
	"GET /api/{key}/export":            "owner",
	"POST /api/{key}/export-report":    "owner",
	"POST /api/{key}/tickets":          "owner",
	"POST /api/{key}/tickets/{id}":     "owner",
	"POST /api/{key}/share":            "owner",
	"POST /api/{key}/layout":           "owner",
	"POST /api/{key}/script-reports":   "owner",
	"POST /api/{key}/snapshot-reports": "owner",
	"POST /api/{key}/end":              "owner",
	"GET /api/{key}/agent":             "owner",
	"POST /api/{key}/agent-start":      "owner",
	"POST /api/{key}/task":             "owner",
	"POST /api/{key}/handoff":          "owner",

	"GET /whiteboard/frame/{token}": "artifact",
	"GET /artifact/{token}/*":       "artifact",
	"HEAD /artifact/{token}/*":      "artifact",
}

// letIn lists, for each rule, the holders and the ways in that it admits.
var letIn = map[string]*regexp.Regexp{
	"anyone":        regexp.MustCompile(``),
	"local control": regexp.MustCompile(`^control by loopback$`),
	"control":       regexp.MustCompile(`^control by (loopback|tailnet)$`),
	"inbox":         regexp.MustCompile(`^inbox by`),
	"link":          regexp.MustCompile(`^(owner|guest) by`),
	"owner":         regexp.MustCompile(`^owner by`),
	"artifact":      regexp.MustCompile(`^(owner|guest)'s frame by`),
}

func TestEachRouteTakesOnlyItsOwnCredential(t *testing.T) {
	w := newWorld(t, "ALLOWED_HOSTS=proxy.test", startTailscale(t).setting())
	mine, other := w.open("plan.html", "<p>mine"), w.open("other.html", "<p>other")
	w.awaitLink(tailnetName, "")
	guest, revoked := mine.invite("Design"), mine.invite("Sales")
	mine.revoke("Sales")
	tokens := map[string]string{
		"nobody":                 "",
		"a guess":                "-",
		"control":                controlToken,
		"inbox":                  inboxToken,
		"owner":                  mine.token,
		"owner's frame":          mine.artifactToken,
		"guest":                  guest.token,
		"guest's frame":          guest.artifactToken,
		"revoked guest":          revoked.token,
		"revoked guest's frame":  revoked.artifactToken,
		"another review's owner": other.token,
	}
	ways := map[string]struct {
		*world
		headers []string
	}{
		"loopback": {w, nil}, "tailnet": {w.overTailnet(), nil},
		"a proxy": {w, []string{"X-Forwarded-For", "192.0.2.1"}}, "a quiet proxy": {w, []string{"Host", "proxy.test"}},
		"a proxy on the tailnet": {w.overTailnet(), []string{"Via", "1.1 proxy"}},
	}
	foreigners := [][]string{
		{"Host", "evil.example"}, {"Host", "127.0.0.1.evil.example"}, {"X-Forwarded-Host", "evil.example"},
		{"Origin", "http://evil.example"}, {"Origin", "http://127.0.0.1:1"}, {"Origin", "http://" + tailnetName + ":1"},
	}
	assets := newAssets(t.TempDir())
	built := filepath.Join(w.stateDir.Whiteboard(), whiteboard.Version())
	must(t, os.MkdirAll(built, 0o700))
	must(t, os.WriteFile(filepath.Join(built, "plan.html"), nil, 0o600))
	parameters := strings.NewReplacer(
		"{key}", mine.key,
		"*", "plan.html",
		"{hash}", assets.hash(),
		"{name}", "chrome.css",
		"{id}", mine.upload("", pngOf(1)).ID,
		"{version}", whiteboard.Version(),
	)
	routes := 0
	checkRoute := func(method, pattern string, _ http.Handler, _ ...func(http.Handler) http.Handler) error {
		routes++
		rule := letIn[ruleOf[method+" "+pattern]]
		if rule == nil {
			t.Fatalf("%s %s has no rule", method, pattern)
		}
		for holder, token := range tokens {
			path := strings.ReplaceAll(parameters.Replace(pattern), "{token}", token)
			route := method + " " + path + "?t=" + token
			headers := []string{"Sec-WebSocket-Protocol", protocol.SocketTokenPrefix + token}
			for name, way := range ways {
				allowed := rule.MatchString(holder + " by " + name)
				if allowed && (pattern == "/shutdown" || pattern == "/api/{key}/forget") {
					continue
				}
				got := way.call(route, token, "not JSON", slices.Concat(headers, way.headers)...)
				if refused := slices.Contains([]int{401, 403, 404}, got.status); refused == allowed {
					t.Errorf("%s %s with %s by %s: %d %s", method, pattern, holder, name, got.status, got.body)
				}
			}
			for _, foreign := range foreigners {
				got := w.call(route, token, "not JSON", slices.Concat(headers, foreign)...)
				if got.status != http.StatusForbidden {
					t.Errorf("%s %s with %s and %v: %d", method, pattern, holder, foreign, got.status)
				}
			}
		}
		return nil
	}
	must(t, chi.Walk((&server{}).routes(), checkRoute))
	if routes != len(ruleOf) {
		t.Errorf("there are %d routes and %d rules", routes, len(ruleOf))
	}
}

func TestAProxyMayDropTheSchemeThePortOrTheHost(t *testing.T) {
	o := newWorld(t, "ALLOWED_HOSTS=Proxy.test:8443").open("plan.html", "<p>a")
	for _, headers := range [][]string{
		{"Host", "proxy.test:8443"},
		{"Host", "proxy.test"},
		{"X-Forwarded-Host", "proxy.test:8443"},
		nil,
	} {
		got := o.call(o.route("writes"), o.token, "{}", append(headers, "Origin", "https://proxy.test:8443")...)
		if got.status != http.StatusOK {
			t.Errorf("%v: %d %s", headers, got.status, got.body)
		}
	}
}

func TestTheArtifactAndOtherSitesCannotWrite(t *testing.T) {
	o := newWorld(t).open("plan.html", "<p>a")
	for _, header := range [][]string{{"Origin", "null"}, {"Referer", "http://evil.example/page"}} {
		got := o.call(o.route("prompts"), o.token, `{"prompts":[{"prompt":"x"}]}`, header...)
		if got.status != http.StatusForbidden {
			t.Errorf("%v: got %d", header, got.status)
		}
	}
	if got := o.check(); len(got.Prompts) > 0 {
		t.Errorf("a refused note arrived: %+v", got.Prompts)
	}
}

func TestAProxyGetsNoControlAndNoDetails(t *testing.T) {
	o := newWorld(t).open("plan.html", "<p>a")
	ended := o.call(o.route("agent-end"), controlToken, nil, "X-Forwarded-For", "192.0.2.1")
	if ended.status != http.StatusForbidden {
		t.Errorf("ending through a proxy: %d", ended.status)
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
	statuses := map[string]int{
		"plan.html": 200, "figure.svg": 200, ".env": 404, "missing.css": 404, "%2e%2e/x.css": 404,
	}
	for name, status := range statuses {
		got := o.call("GET /artifact/"+o.artifactToken+"/"+name, "", nil, "Origin", "null")
		if got.status != status {
			t.Errorf("%s: got %d, want %d", name, got.status, status)
		}
		policy := got.header.Get("Content-Security-Policy")
		if !strings.HasPrefix(policy, "sandbox ") || strings.Contains(policy, "same-origin") {
			t.Errorf("%s is not sandboxed: %s", name, policy)
		}
		if got.header.Get("Access-Control-Allow-Origin") != "*" || got.header.Get("Referrer-Policy") != "no-referrer" {
			t.Errorf("%s has the headers %v", name, got.header)
		}
		if strings.Contains(got.body, o.token) {
			t.Errorf("%s holds the link token", name)
		}
	}
}

func TestOnlyAServedNonceEarnsThePort(t *testing.T) {
	w := newWorld(t)
	o, other := w.open("plan.html", "<p>a"), w.open("other.html", "<p>b")
	_, nonce, _ := strings.Cut(o.fetch("plan.html").body, `{"nonce":"`)
	nonce, _, _ = strings.Cut(nonce, `"`)
	request := protocol.LoadRequest{Nonce: nonce}
	load := succeed[protocol.Load](w, o.route("loads"), o.token, request)
	if load != (protocol.Load{Page: "plan.html", Revision: 1}) {
		t.Errorf("got %+v", load)
	}
	if got := w.call(other.route("loads"), other.token, request); got.status != http.StatusForbidden {
		t.Errorf("another review took the nonce: %d", got.status)
	}
}

func TestInputPastALimitIsRefusedWholeAndNamesTheLimit(t *testing.T) {
	o := newWorld(t).open("plan.html", "<p>a")
	notes := func(count int, last string) string {
		return `{"prompts":[` + strings.Repeat(`{"prompt":"fine"},`, count-1) + last + `]}`
	}
	for limit, body := range map[string]string{
		"256 KB":    notes(2, `{"prompt":"`+strings.Repeat("x", review.MaxNoteBytes+1)+`"}`),
		"of 500":    notes(review.MaxNotesPerSend+1, `{"prompt":"x"}`),
		"8 MB":      notes(2, `{"prompt":"x"}`) + strings.Repeat(" ", review.MaxBodyBytes),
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
	atLimit := notes(review.MaxNotesPerSend, `{"prompt":"\"`+strings.Repeat("[", review.MaxNoteBytes-1)+`"}`)
	got := succeed[protocol.PromptsResult](o.world, o.route("prompts"), o.token, atLimit)
	if len(got.IDs) != review.MaxNotesPerSend {
		t.Errorf("a send at the limits got %d ids", len(got.IDs))
	}
}
