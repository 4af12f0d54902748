package server

import (
	"fmt"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/lavish-editor/lavish/internal/protocol"
)

// The stand-in's tailnet is a second loopback address.
const tailnetAddress, tailnetName = "127.0.0.2", "box.tail1.ts.net"

const running = `{"BackendState":"Running","TailscaleIPs":["fd7a:115c:a1e0::1","` + tailnetAddress + `"],
	"Self":{"DNSName":"` + tailnetName + `.","UserID":1},"CurrentTailnet":{"MagicDNSEnabled":true}}`

// tailscale stands in for the daemon's LocalAPI. An empty answer makes it hang.
type tailscale struct {
	socket               string
	status, serve, whois atomic.Value
}

func startTailscale(t *testing.T) *tailscale {
	if probe, err := net.Listen("tcp", tailnetAddress+":0"); err != nil {
		t.Skip("this system has only one loopback address")
	} else {
		must(t, probe.Close())
	}
	dir, err := os.MkdirTemp("", "ts") //nolint:usetesting // a socket's path must be short
	must(t, err)
	daemon := &tailscale{socket: filepath.Join(dir, "sock")}
	daemon.status.Store(running)
	daemon.serve.Store("null")
	daemon.whois.Store(`{"Node":{},"UserProfile":{"ID":1,"DisplayName":"The Owner"}}`)
	listener, err := net.Listen("unix", daemon.socket)
	must(t, err)
	answers := map[string]*atomic.Value{"status": &daemon.status, "serve-config": &daemon.serve, "whois": &daemon.whois}
	server := &http.Server{Handler: http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		answer := answers[filepath.Base(r.URL.Path)]
		for again := time.Tick(10 * time.Millisecond); answer.Load() == "" && r.Context().Err() == nil; {
			<-again
		}
		_, _ = fmt.Fprint(w, answer.Load())
	})}
	go func() { _ = server.Serve(listener) }()
	t.Cleanup(func() { _, _ = server.Close(), os.RemoveAll(dir) })
	return daemon
}

func (d *tailscale) setting() string { return "TAILSCALE_SOCKET=" + d.socket }

func (w *world) port() string { return w.origin[strings.LastIndex(w.origin, ":")+1:] }

func (w *world) overTailnet() *world {
	over := *w
	over.origin = "http://" + tailnetAddress + ":" + w.port()
	return &over
}

// awaitLink asks until links have this host and a warning that holds these words. With no words, it wants no warning.
func (w *world) awaitLink(host string, warning string) {
	w.t.Helper()
	var got protocol.Links
	deadline := time.Now().Add(20 * time.Second)
	for again := time.Tick(20 * time.Millisecond); time.Now().Before(deadline); <-again {
		got = succeed[protocol.Links](w, "POST /api/inbox", controlToken, protocol.Reach{})
		hasHost := strings.HasPrefix(got.URL, "http://"+host+":"+w.port()+"/")
		hasWarning := strings.Contains(got.NetworkWarning, warning)
		if warning == "" {
			hasWarning = got.NetworkWarning == ""
		}
		if hasHost && hasWarning {
			return
		}
	}
	w.t.Fatalf("want %s and %q, got %+v", host, warning, got)
}

func (w *world) listensOnTailnet() bool {
	conn, err := net.Dial("tcp", tailnetAddress+":"+w.port())
	return err == nil && conn.Close() == nil
}

func TestTheTailnetAddressIsServedOnlyWhileItWorks(t *testing.T) {
	daemon := startTailscale(t)
	daemon.status.Store("")
	w := newWorld(t, daemon.setting())
	w.awaitLink("127.0.0.1", "has not answered")
	for _, step := range []struct{ status, host, warning string }{
		{running, tailnetName, ""},
		{strings.Replace(running, "Running", "Stopped", 1), "127.0.0.1", ""},
		{running, tailnetName, ""},
		{strings.Replace(running, "true", "false", 1), "127.0.0.1", "MagicDNS"},
		{strings.Replace(running, tailnetAddress, "0.0.0.0", 1), "127.0.0.1", ""},
		{"not JSON", "127.0.0.1", ""},
	} {
		daemon.status.Store(step.status)
		w.awaitLink(step.host, step.warning)
		served := step.host == tailnetName
		answers := w.call("GET /health", "", nil, "Host", tailnetName).status == http.StatusOK
		if answers != served || w.listensOnTailnet() != served {
			t.Errorf("%s: answers to its name: %v; listens: %v", step.status, answers, w.listensOnTailnet())
		}
	}

	squatter, err := net.Listen("tcp", tailnetAddress+":"+w.port())
	must(t, err)
	daemon.status.Store(running)
	w.awaitLink("127.0.0.1", "address already in use")
	must(t, squatter.Close())
	w.awaitLink(tailnetName, "")
	if got := w.overTailnet().call("GET /health", "", nil).body; strings.Contains(got, "state_dir") {
		t.Errorf("health over the tailnet: %s", got)
	}
}

func TestAnExplicitHostTurnsTheTailnetOff(t *testing.T) {
	w := newWorld(t, "HOST=0.0.0.0", startTailscale(t).setting())
	if w.awaitLink("127.0.0.1", ""); w.listensOnTailnet() {
		t.Error("it listens beyond 127.0.0.1")
	}
}

func TestANoteFromAnotherPersonsDeviceHasTheirName(t *testing.T) {
	for want, whois := range map[string]string{
		"owner":            `{"Node":{},"UserProfile":{"ID":1,"DisplayName":"The Owner"}}`,
		"Design Team":      `{"Node":{},"UserProfile":{"ID":2,"DisplayName":"Design Team"}}`,
		"some@example.com": `{"Node":{},"UserProfile":{"ID":2,"DisplayName":"Owner","LoginName":"some@example.com"}}`,
		"kiosk":            `{"Node":{"Name":"kiosk.tail1.ts.net.","Tags":["tag:kiosk"]},"UserProfile":{"ID":1}}`,
	} {
		daemon := startTailscale(t)
		daemon.whois.Store(whois)
		o := newWorld(t, daemon.setting()).open("plan.html", "<p>a")
		o.awaitLink(tailnetName, "")
		// A daemon that is slow to give its status is still asked who this is.
		daemon.status.Store("")
		o.awaitLink(tailnetName, "")
		there := *o
		there.world = o.overTailnet()
		there.send("far")
		o.send("near")
		if got := o.check().Prompts; got[0].Author != want || got[1].Author != "owner" {
			t.Errorf("want %s, got %+v", want, got)
		}
	}
}

func TestAnInviteTakesTheFunnelThatLeadsHere(t *testing.T) {
	daemon := startTailscale(t)
	o := newWorld(t, daemon.setting()).open("plan.html", "<p>a")
	daemon.serve.Store(strings.NewReplacer("NAME", tailnetName, "PORT", o.port()).Replace(`{"Web":{
		"NAME:443":{"Handlers":{"/":{"Proxy":"http://127.0.0.1:PORT"}}},
		"NAME:8443":{"Handlers":{"/":{"Proxy":"localhost:PORT"}}},
		"NAME:10000":{"Handlers":{"/":{"Proxy":"http://127.0.0.1:1"}}}},
		"AllowFunnel":{"NAME:8443":true,"NAME:10000":true}}`))
	request := protocol.InviteRequest{Name: "Design", ExpiresMS: 60_000}
	deadline := time.Now().Add(20 * time.Second)
	var got protocol.InviteResult
	for !strings.Contains(got.Audience, "Funnel") && time.Now().Before(deadline) {
		got = succeed[protocol.InviteResult](o.world, o.route("invites"), controlToken, request)
	}
	if !strings.HasPrefix(got.Invites[0].URL, "https://"+tailnetName+":8443/session/") {
		t.Errorf("got %+v", got)
	}
}
