// Package telemetry reports which commands are run, to an Umami server that
// the user names. No address is built in.
package telemetry

import (
	"bytes"
	"context"
	"encoding/json"
	"net/http"
	"runtime"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/lavish-editor/lavish/internal/protocol"
)

const sendTimeout = time.Second

// Report is what is sent about one run of a command. A nil Report sends nothing.
type Report struct {
	host, website, command string
	sending                sync.WaitGroup
}

// Start sends a page view if the user has asked for that.
func Start(getenv func(string) string, command string) *Report {
	setting := func(name string) string { return strings.TrimSpace(getenv(name)) }
	isOff := func(name string) bool {
		return slices.Contains([]string{"0", "false", "off"}, strings.ToLower(setting(name)))
	}
	r := &Report{
		host:    strings.TrimRight(setting("LAVISH_AXI_UMAMI_HOST"), "/"),
		website: setting("LAVISH_AXI_UMAMI_WEBSITE_ID"),
		command: command,
	}
	isConfigured := r.host != "" && r.website != ""
	doNotTrack := setting("DO_NOT_TRACK") != "" && !isOff("DO_NOT_TRACK")
	if !isConfigured || doNotTrack || isOff("LAVISH_AXI_TELEMETRY") {
		return nil
	}
	r.sending.Go(func() { r.send("", "") })
	return r
}

// Finish sends the command's event, and waits for both requests.
func (r *Report) Finish(succeeded bool) {
	if r == nil {
		return
	}
	status := "error"
	if succeeded {
		status = "success"
	}
	r.send("command", status)
	r.sending.Wait()
}

// send ignores every failure, so that it never changes what a command does.
func (r *Report) send(event, status string) {
	// The platform and the architecture go by Node's names, as lavish-axi sent them.
	data := map[string]string{
		"command":  r.command,
		"version":  protocol.Version,
		"platform": protocol.NodeName(runtime.GOOS),
		"arch":     protocol.NodeName(runtime.GOARCH),
	}
	payload := map[string]any{"website": r.website, "hostname": "cli", "url": "/" + r.command, "data": data}
	if event != "" {
		payload["name"], data["status"] = event, status
	}
	body, _ := json.Marshal(map[string]any{"type": "event", "payload": payload})
	ctx, cancel := context.WithTimeout(context.Background(), sendTimeout)
	defer cancel()
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, r.host+"/api/send", bytes.NewReader(body))
	if err != nil {
		return
	}
	request.Header.Set("Content-Type", "application/json")
	request.Header.Set("User-Agent", "lavish/"+protocol.Version)
	if response, err := http.DefaultClient.Do(request); err == nil {
		_ = response.Body.Close()
	}
}
