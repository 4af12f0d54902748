package server

import (
	"bytes"
	"context"
	"encoding/json"
	"io"
	"log/slog"
	"net"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"

	"github.com/lavish-editor/lavish/internal/compat/statefile"
	"github.com/lavish-editor/lavish/internal/config"
	"github.com/lavish-editor/lavish/internal/protocol"
	"github.com/lavish-editor/lavish/internal/service"
	"github.com/lavish-editor/lavish/internal/subject"
	"github.com/lavish-editor/lavish/internal/subject/file"
	"github.com/lavish-editor/lavish/state"
)

const (
	controlToken = "the-control-token"
	grace        = 40 * time.Millisecond
	inboxToken   = "the-inbox-token"
)

// world is a server on real SQLite and a real port.
type world struct {
	t           *testing.T
	origin, dir string
	stateDir    config.StateDir
	service     *service.Service
	// skipped is how far the server's clock has been put forward.
	skipped *atomic.Int64
	gate    *gate
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// newWorld takes settings as NAME=value, without their prefix.
func newWorld(t *testing.T, settings ...string) *world { return newImpatientWorld(t, 0, settings...) }

func newImpatientWorld(t *testing.T, stallPatience time.Duration, settings ...string) *world {
	stateDir := config.StateDir(t.TempDir())
	loaded, err := config.Load(func(name string) string {
		for _, setting := range append(settings, "STATE_DIR="+string(stateDir), "TAILSCALE_SOCKET=off") {
			if value, found := strings.CutPrefix("LAVISH_AXI_"+setting, name+"="); found {
				return value
			}
		}
		return ""
	})
	must(t, err)
	db, err := state.Open(stateDir.Database())
	must(t, err)
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	must(t, err)
	log := slog.New(slog.NewTextHandler(t.Output(), &slog.HandlerOptions{Level: slog.LevelWarn}))
	w := &world{
		t: t, origin: "http://" + listener.Addr().String(), dir: t.TempDir(), stateDir: stateDir,
		skipped: new(atomic.Int64), gate: new(gate),
	}
	now := func() time.Time { return time.Now().Add(time.Duration(w.skipped.Load())) }
	w.service = service.New(service.Options{
		Store: gatedStore{db, w.gate}, Now: now, Log: log, StateDir: stateDir,
		Attachments: loaded.Attachments, Viewports: loaded.Viewports,
		Kinds: []subject.Kind{gatedKind{&file.Kind{StateDir: stateDir, ExportCaps: loaded.Export}, w.gate}},
	})
	loaded.Port, loaded.DisconnectGrace, loaded.IdleTimeout = listener.Addr().(*net.TCPAddr).Port, grace, 0
	served := make(chan error)
	go func() {
		served <- Serve(t.Context(), Options{
			Service: w.service, StateFile: statefile.New(w.service, stateDir, log), Config: loaded, Log: log,
			ControlToken: controlToken, InboxToken: inboxToken, Listener: listener, StallPatience: stallPatience,
		})
	}()
	t.Cleanup(func() {
		must(t, <-served)
		must(t, db.Close())
	})
	return w
}

type answer struct {
	status int
	header http.Header
	body   string
}

// call makes a request. A body that is not a string is sent as JSON; headers come in pairs.
func (w *world) call(route, token string, body any, headers ...string) answer {
	w.t.Helper()
	response, err := http.DefaultClient.Do(w.request(w.t.Context(), route, token, body, headers...))
	must(w.t, err)
	defer func() { _ = response.Body.Close() }()
	text, err := io.ReadAll(response.Body)
	must(w.t, err)
	return answer{response.StatusCode, response.Header, string(text)}
}

func (w *world) request(ctx context.Context, route, token string, body any, headers ...string) *http.Request {
	encoded, _ := json.Marshal(body)
	if text, isText := body.(string); isText {
		encoded = []byte(text)
	}
	method, path, _ := strings.Cut(route, " ")
	request, err := http.NewRequestWithContext(ctx, method, w.origin+path, bytes.NewReader(encoded))
	must(w.t, err)
	request.Header.Set("Authorization", "Bearer "+token)
	for i := 0; i < len(headers); i += 2 {
		if request.Header.Set(headers[i], headers[i+1]); headers[i] == "Host" {
			request.Host = headers[i+1]
		}
	}
	return request
}

// succeed is call for a request that must work, and decodes its answer.
func succeed[Result any](w *world, route, token string, body any) (result Result) {
	w.t.Helper()
	got := w.call(route, token, body)
	if got.status != http.StatusOK {
		w.t.Fatalf("%s: %d %s", route, got.status, got.body)
	}
	must(w.t, json.Unmarshal([]byte(got.body), &result))
	return result
}

// opened is one review in a world.
type opened struct {
	*world
	file, key, token, artifactToken string
}

func (w *world) open(name, source string) *opened {
	file := filepath.Join(w.dir, name)
	must(w.t, os.WriteFile(file, []byte(source), 0o600))
	result := succeed[protocol.OpenResult](w, "POST /api/sessions", controlToken, protocol.OpenRequest{File: file})
	return w.follow(file, result.Key, result.URL)
}

func (w *world) follow(file, key, address string) *opened {
	link, err := url.Parse(address)
	must(w.t, err)
	access, err := w.service.ByLinkToken(key, link.Query().Get("t"))
	must(w.t, err)
	return &opened{w, file, key, access.Link.Token, access.Link.ArtifactToken}
}

func (o *opened) route(name string) string { return "POST /api/" + o.key + "/" + name }

func (o *opened) send(prompts ...string) []int {
	o.t.Helper()
	var request protocol.PromptsRequest
	for _, prompt := range prompts {
		request.Prompts = append(request.Prompts, protocol.PostedPrompt{PromptID: prompt, Prompt: prompt})
	}
	return succeed[protocol.PromptsResult](o.world, o.route("prompts"), o.token, request).IDs
}

func (o *opened) write(writes ...protocol.Write) protocol.WriteResult {
	o.t.Helper()
	return succeed[protocol.WriteResult](o.world, o.route("writes"), o.token, protocol.WriteRequest{Writes: writes})
}

func (o *opened) control(name string, body any) {
	o.t.Helper()
	succeed[protocol.StatusResult](o.world, o.route(name), controlToken, body)
}

// poll is a poll in progress.
type poll struct {
	t      *testing.T
	lines  *json.Decoder
	hangUp func()
}

func (o *opened) poll(request protocol.PollRequest) poll {
	ctx, cancel := context.WithCancel(o.t.Context())
	call := o.request(ctx, o.route("poll"), controlToken, request)
	response, err := http.DefaultClient.Do(call) //nolint:bodyclose // cancel closes it
	must(o.t, err)
	o.t.Cleanup(cancel)
	return poll{o.t, json.NewDecoder(response.Body), cancel}
}

// listen starts a poll and returns once it is waiting.
func (o *opened) listen(request protocol.PollRequest) poll {
	o.t.Helper()
	p := o.poll(request)
	if line := p.next(); line.Waiting == nil {
		o.t.Fatalf("the poll did not wait: %+v %+v", line.Result, line.Failure)
	}
	return p
}

func (p poll) next() (line protocol.PollLine) {
	p.t.Helper()
	must(p.t, p.lines.Decode(&line))
	return line
}

func (p poll) result() protocol.PollResult {
	p.t.Helper()
	line := p.next()
	if line.Waiting != nil {
		line = p.next()
	}
	if line.Result == nil {
		p.t.Fatalf("the poll failed: %+v", line.Failure)
	}
	return *line.Result
}

// check polls without waiting.
func (o *opened) check() protocol.PollResult {
	o.t.Helper()
	return o.poll(protocol.PollRequest{TimeoutMS: new(int64(0))}).result()
}

// tab connects as a review page does, and returns its first update.
func (o *opened) tab() (*websocket.Conn, protocol.Update) {
	address := o.origin + "/api/" + o.key + "/events"
	options := &websocket.DialOptions{
		Subprotocols: []string{protocol.SocketProtocol, protocol.SocketTokenPrefix + o.token},
	}
	socket, _, err := websocket.Dial(o.t.Context(), address, options) //nolint:bodyclose // the socket owns it
	must(o.t, err)
	o.t.Cleanup(func() { _ = socket.CloseNow() })
	socket.SetReadLimit(-1)
	var message protocol.ServerMessage
	must(o.t, wsjson.Read(o.t.Context(), socket, &message))
	return socket, *message.Update
}
