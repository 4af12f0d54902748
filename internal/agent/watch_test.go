package agent_test

import (
	"errors"
	"io"
	"strconv"
	"strings"
	"testing"

	"github.com/lavish-editor/lavish/internal/agent"
	"github.com/lavish-editor/lavish/internal/agent/next"
	"github.com/lavish-editor/lavish/internal/protocol"
	"github.com/lavish-editor/lavish/internal/review"
)

// recorder is a Watcher that notes what it is given. It refuses the note whose id is refuses.
type recorder struct {
	events  []string
	refuses int
}

func (r *recorder) add(event string) error {
	r.events = append(r.events, event)
	return nil
}

func (r *recorder) Ready(protocol.Waiting) error           { return r.add("ready") }
func (r *recorder) Failure(protocol.ArtifactFailure) error { return r.add("failure") }
func (r *recorder) Paused()                                { _ = r.add("paused") }
func (r *recorder) Ended(protocol.PollResult) error        { return r.add("ended") }

func (r *recorder) Note(note protocol.Prompt) error {
	if note.ID == r.refuses {
		return io.ErrClosedPipe
	}
	return r.add(strconv.Itoa(note.ID))
}

func (r *recorder) expect(t *testing.T, want string) {
	t.Helper()
	if got := strings.Join(r.events, " "); got != want {
		t.Errorf("got the events %q, want %q", got, want)
	}
}

func TestAWatchCarriesItsPlaceFromServerToServer(t *testing.T) {
	a := agentWith(t,
		expect("poll", `{"takeover":true,"stay":true}`, waiting, notes(1, 2)).thenCrash(),
		expect("ack", `{"through":2}`).thenCrash(),
		expect("ack", `{"through":2}`, ok),
		expect("poll", `{"stay":true,"after":2}`, waiting, stopped),
		expect("poll", `{"stay":true,"after":2}`, waiting, notes(3), ended),
		expect("ack", `{"through":3}`, ok),
	)
	var face recorder
	must(t, a.Watch(t.Context(), plan, agent.ListenOptions{Takeover: true}, &face))
	face.expect(t, "ready 1 2 paused 3 ended")
}

func TestAWatchAcknowledgesNothingOfABatchThatWasNotTakenWhole(t *testing.T) {
	a := agentWith(t, expect("poll", "", waiting, notes(1, 2)))
	face := recorder{refuses: 2}
	if err := a.Watch(t.Context(), plan, agent.ListenOptions{}, &face); !errors.Is(err, io.ErrClosedPipe) {
		t.Errorf("got %v", err)
	}
	face.expect(t, "ready 1")
}

func TestAWatchWithNoAckConfirmsOnlyFailures(t *testing.T) {
	failed := protocol.PollLine{Result: &protocol.PollResult{
		Status: protocol.StatusFeedback, Failures: []protocol.ArtifactFailure{{Kind: "script"}}, LastFailure: 1,
	}}
	a := agentWith(t,
		expect("poll", "", waiting, notes(1), failed, ended),
		expect("ack", `{"through":0,"last_failure":1}`, ok),
	)
	var face recorder
	must(t, a.Watch(t.Context(), plan, agent.ListenOptions{NoAck: true}, &face))
	face.expect(t, "ready 1 failure ended")
}

func TestAWatchEndsWhenItIsReplaced(t *testing.T) {
	replaced := protocol.PollLine{Failure: review.Failf(review.CodeListenerReplaced, "another poll took over")}
	a := agentWith(t, expect("poll", "", waiting, replaced))
	err := a.Watch(t.Context(), plan, agent.ListenOptions{}, &recorder{})
	expectFailure(t, err, review.CodeListenerReplaced, next.StopPolling)
}
