//go:build unix

package main

import (
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"testing"
)

func TestTelemetryIsSentOnlyWhereTheUserAsks(t *testing.T) {
	m := newMachine(t)
	var mu sync.Mutex
	var received []string
	umami := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		mu.Lock()
		defer mu.Unlock()
		received = append(received, r.URL.Path+" "+string(body))
	}))
	defer umami.Close()
	host, website := "LAVISH_AXI_UMAMI_HOST="+umami.URL, "LAVISH_AXI_UMAMI_WEBSITE_ID=site"
	sentBy := func(argument string, settings ...string) string {
		command := m.command(argument)
		command.Env = slices.Concat(command.Env, settings)
		_ = command.Run()
		mu.Lock()
		defer mu.Unlock()
		defer func() { received = nil }()
		return strings.Join(slices.Sorted(slices.Values(received)), "\n")
	}
	opened := sentBy("plan.html", host, website)
	m.holds(opened, `"command":"open"`, `"name":"command"`, `"status":"success"`, `"website":"site"`,
		`"version":"`, `"platform":"`, `"arch":"`, "!plan")
	if count := strings.Count(opened, "/api/send "); count != 2 {
		t.Errorf("%d requests:\n%s", count, opened)
	}
	m.holds(sentBy("missing.html", host, website), `"status":"error"`, "!missing")
	m.expect(sentBy("--version", host, website), "")
	for _, settings := range [][]string{
		{host},
		{website},
		{host, website, "LAVISH_AXI_TELEMETRY=off"},
		{host, website, "LAVISH_AXI_TELEMETRY=0"},
		{host, website, "DO_NOT_TRACK=1"},
	} {
		m.expect(sentBy("plan.html", settings...), "")
	}
}
