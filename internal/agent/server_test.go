package agent_test

import (
	"encoding/json"
	"io"
	"net/http"
	"net/http/httptest"
	"path"
	"slices"
	"sync"
	"testing"

	"github.com/lavish-editor/lavish/internal/agent"
	"github.com/lavish-editor/lavish/internal/agent/next"
	"github.com/lavish-editor/lavish/internal/config"
	"github.com/lavish-editor/lavish/internal/protocol"
	"github.com/lavish-editor/lavish/internal/review"
)

var (
	plan       = agent.Target{File: "/no-such-folder/plan.html", Name: "plan.html"}
	planInTask = agent.Target{File: plan.File, Name: plan.Name, InTask: true}
)

// exchange is one call that the server expects, and its answer.
type exchange struct {
	// route is the last part of the path.
	route string
	// body is the whole request, or "" for any.
	body string
	// lines are the answer. A *review.Failure alone refuses the call.
	lines []any
	// crash cuts the connection after the lines, and restart makes another process of the server.
	crash, restart bool
}

func expect(route, body string, lines ...any) exchange {
	return exchange{route: route, body: body, lines: lines}
}

func (e exchange) thenCrash() exchange {
	e.crash, e.restart = true, true
	return e
}

func (e exchange) thenReplace() exchange {
	e.lines = append(e.lines, protocol.PollLine{Replaced: true})
	e.restart = true
	return e
}

// These are the answers that the tests use most.
var (
	ok      = struct{}{}
	waiting = protocol.PollLine{Waiting: &protocol.Waiting{Tabs: 1}}
	ended   = protocol.PollLine{Result: &protocol.PollResult{Status: protocol.StatusEnded}}
	stopped = protocol.PollLine{Failure: review.Failf(review.CodeServer, "the server stopped")}
)

func notes(ids ...int) protocol.PollLine {
	result := &protocol.PollResult{Status: protocol.StatusFeedback}
	for _, id := range ids {
		result.Prompts = append(result.Prompts, protocol.Prompt{ID: id})
	}
	return protocol.PollLine{Result: result}
}

// scriptedServer fails its test unless it gets exactly the calls of its script, in order.
type scriptedServer struct {
	t      *testing.T
	mu     sync.Mutex
	script []exchange
	pid    int
}

// agentWith returns an agent whose server follows the script. The server counts as remote, so none is ever started.
func agentWith(t *testing.T, script ...exchange) *agent.Agent {
	scripted := &scriptedServer{t: t, script: script}
	server := httptest.NewServer(scripted)
	t.Cleanup(func() {
		server.Close()
		for _, missed := range scripted.script {
			t.Errorf("the server never got %s %s", missed.route, missed.body)
		}
	})
	settings := config.Config{StateDir: config.StateDir(t.TempDir()), Remote: config.Backend{URL: server.URL}}
	return &agent.Agent{Settings: settings}
}

func (s *scriptedServer) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	s.mu.Lock()
	defer s.mu.Unlock()
	answer := json.NewEncoder(w)
	route := path.Base(r.URL.Path)
	if route == "health" {
		_ = answer.Encode(protocol.Health{Impl: protocol.Impl, PID: s.pid})
		return
	}
	body, _ := io.ReadAll(r.Body)
	if len(s.script) == 0 {
		s.t.Errorf("the server did not expect %s %s", route, body)
		w.WriteHeader(http.StatusInternalServerError)
		return
	}
	due := s.script[0]
	s.script = s.script[1:]
	if route != due.route || (due.body != "" && string(body) != due.body) {
		s.t.Errorf("the server got %s %s, want %s %s", route, body, due.route, due.body)
	}
	for _, line := range due.lines {
		if failure, refuses := line.(*review.Failure); refuses {
			w.WriteHeader(protocol.HTTPStatus(failure.Code))
		}
		_ = answer.Encode(line)
		_ = http.NewResponseController(w).Flush()
	}
	if due.restart {
		s.pid++
	}
	if due.crash {
		panic(http.ErrAbortHandler)
	}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func expectActions(t *testing.T, steps []next.Step, want ...next.Action) {
	t.Helper()
	var got []next.Action
	for _, step := range steps {
		got = append(got, step.Action)
	}
	if !slices.Equal(got, want) {
		t.Errorf("got the steps %v, want %v", got, want)
	}
}

func expectFailure(t *testing.T, err error, code review.Code, want ...next.Action) {
	t.Helper()
	if err == nil {
		t.Fatalf("got no error, want %s", code)
	}
	failure, steps := agent.Explain(err)
	if failure.Code != code {
		t.Errorf("got %s (%v), want %s", failure.Code, err, code)
	}
	expectActions(t, steps, want...)
}
