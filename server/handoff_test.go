package server

import (
	"net/http"
	"testing"
	"time"

	"github.com/lavish-editor/lavish/internal/protocol"
	"github.com/lavish-editor/lavish/internal/review"
)

func TestAHandoffWorksOnceWithinTenMinutes(t *testing.T) {
	o := newWorld(t).open("plan.html", "<p>a")
	o.send("Shorter")
	handOff := func() protocol.Handoff { return succeed[protocol.Handoff](o.world, o.route("handoff"), o.token, "{}") }
	used, expired := handOff(), handOff()
	o.skipped.Add(int64(review.HandoffLifetime - time.Minute))
	brief := succeed[protocol.Brief](o.world, "POST /api/handoffs", controlToken, used)
	if len(brief.Prompts) != 1 || brief.Session.File != o.file {
		t.Errorf("got %+v", brief)
	}
	unknown := o.call("POST /api/handoffs", controlToken, protocol.Handoff{ID: "unknown"})
	again := o.call("POST /api/handoffs", controlToken, used)
	o.skipped.Add(int64(time.Minute))
	late := o.call("POST /api/handoffs", controlToken, expired)
	if unknown.status != http.StatusNotFound || again.body != unknown.body || late.body != unknown.body {
		t.Errorf("unknown: %s, used: %s, expired: %s", unknown.body, again.body, late.body)
	}
	if left := o.check().Prompts; len(left) != 1 {
		t.Errorf("a hand-off that was never acknowledged left %+v", left)
	}
}

func TestABrowserCannotChooseWhatRuns(t *testing.T) {
	o := newWorld(t).open("plan.html", "<p>a")
	o.send("Shorter")
	asked := protocol.StartRequest{Plan: protocol.AgentPlan{Command: []string{"true"}, Folder: o.dir}, Through: 1}
	if got := o.call(o.route("agent-start"), o.token, asked); got.status != http.StatusConflict {
		t.Errorf("got %d %s", got.status, got.body)
	}
	if list := succeed[protocol.TaskList](o.world, "GET /api/tasks", controlToken, nil); len(list.Tasks) > 0 {
		t.Errorf("got %+v", list)
	}
}
