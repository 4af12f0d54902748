package agent_test

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"testing"

	"github.com/lavish-editor/lavish/internal/agent"
	"github.com/lavish-editor/lavish/internal/agent/client"
	"github.com/lavish-editor/lavish/internal/agent/next"
	"github.com/lavish-editor/lavish/internal/protocol"
	"github.com/lavish-editor/lavish/internal/review"
)

func taken() error { return nil }

func TestNotesAreAcknowledgedOnlyOnceTheyAreTaken(t *testing.T) {
	// The server expects one acknowledgement, so the delivery that fails must send none.
	a := agentWith(t, expect("poll", "{}", notes(3, 4)), expect("ack", `{"through":4}`, ok))
	feedback, err := a.Poll(t.Context(), plan, agent.PollOptions{})
	must(t, err)
	err = feedback.Lease.Deliver(t.Context(), func() error { return io.ErrClosedPipe })
	if !errors.Is(err, io.ErrClosedPipe) {
		t.Errorf("got %v", err)
	}
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	must(t, feedback.Lease.Deliver(cancelled, taken))
}

func TestAnAcknowledgementThatIsLostIsReported(t *testing.T) {
	a := agentWith(t, expect("poll", "", notes(1)), expect("ack", "").thenCrash())
	feedback, err := a.Poll(t.Context(), plan, agent.PollOptions{})
	must(t, err)
	if err := feedback.Lease.Deliver(t.Context(), taken); !errors.Is(err, agent.ErrUnconfirmed) {
		t.Errorf("got %v", err)
	}
}

func TestNoAckConfirmsFailuresButNotNotes(t *testing.T) {
	line := notes(7)
	line.Result.LastFailure = 2
	a := agentWith(t, expect("poll", "", line), expect("ack", `{"through":0,"last_failure":2}`, ok))
	feedback, err := a.Poll(t.Context(), plan, agent.PollOptions{ListenOptions: agent.ListenOptions{NoAck: true}})
	must(t, err)
	must(t, feedback.Lease.Deliver(t.Context(), taken))
	expectActions(t, feedback.Next, next.Acknowledge, next.EditAndReply)
	if want := (next.Step{Action: next.Acknowledge, File: "plan.html", ID: 7}); feedback.Next[0] != want {
		t.Errorf("got %+v, want %+v", feedback.Next[0], want)
	}
}

func TestTheStepAfterAPoll(t *testing.T) {
	const feedback, nothing = protocol.StatusFeedback, protocol.StatusWaiting
	note, failure := []protocol.Prompt{{ID: 1}}, []protocol.ArtifactFailure{{Kind: "script"}}
	for want, result := range map[next.Action]protocol.PollResult{
		next.EditAndReply:     {Status: feedback, Prompts: note, Failures: failure},
		next.MendPage:         {Status: feedback, Failures: failure},
		next.ActOnLastNotes:   {Status: feedback, Prompts: note, EndedBy: "user", Verdict: review.Approved},
		next.ProceedApproved:  {Status: protocol.StatusEnded, Verdict: review.Approved},
		next.ReportEnd:        {Status: protocol.StatusEnded},
		next.AskAboutClosed:   {Status: protocol.StatusDisconnected},
		next.ReplayUnanswered: {Status: nothing, Unanswered: 2},
		next.KeepWaiting:      {Status: nothing},
	} {
		t.Run(string(want), func(t *testing.T) {
			a := agentWith(t, expect("poll", "", protocol.PollLine{Result: &result}))
			got, err := a.Poll(t.Context(), plan, agent.PollOptions{})
			must(t, err)
			expectActions(t, got.Next, want)
		})
	}
}

func TestAPollFollowsAReplacedServerWithoutReplyingAgain(t *testing.T) {
	a := agentWith(t,
		expect("poll", `{"takeover":true,"reply":{"text":"Done"}}`, waiting).thenReplace(),
		expect("poll", "{}", waiting, ended),
	)
	waits := 0
	feedback, err := a.Poll(t.Context(), plan, agent.PollOptions{
		ListenOptions: agent.ListenOptions{Takeover: true},
		Reply:         protocol.ReplyRequest{Text: "Done"},
		OnWaiting:     func(protocol.Waiting) { waits++ },
	})
	must(t, err)
	must(t, feedback.Lease.Deliver(t.Context(), taken)) // There is nothing to acknowledge.
	if waits != 2 {
		t.Errorf("the face heard of %d waits", waits)
	}
}

func TestAPollThatWasNotAcceptedIsTriedOnceMore(t *testing.T) {
	lost := expect("poll", `{"reply":{"text":"Done"}}`).thenCrash()
	a := agentWith(t, lost, lost)
	_, err := a.Poll(t.Context(), plan, agent.PollOptions{Reply: protocol.ReplyRequest{Text: "Done"}})
	expectFailure(t, err, review.CodeServer, next.TryAgain)
}

func TestAPollTellsALostServerFromAFaultyOne(t *testing.T) {
	damaged := review.Failf(review.CodeServer, "the database is damaged").WithHelp("Run it again")
	for name, c := range map[string]struct {
		call  exchange
		isCut bool
	}{
		"it crashed":     {expect("poll", "", waiting).thenCrash(), true},
		"it stopped":     {expect("poll", "", waiting, stopped), true},
		"it has a fault": {expect("poll", "", waiting, protocol.PollLine{Failure: damaged}), false},
	} {
		t.Run(name, func(t *testing.T) {
			_, err := agentWith(t, c.call).Poll(t.Context(), plan, agent.PollOptions{})
			if !review.HasCode(err, review.CodeServer) || errors.Is(err, client.ErrPollCut) != c.isCut {
				t.Errorf("got %v", err)
			}
		})
	}
}

func TestARefusedPollSaysThatItsReplyWasNotPosted(t *testing.T) {
	refusal := expect("poll", "", review.Failf(review.CodeListenerActive, "another poll is listening"))
	a := agentWith(t, refusal, refusal)
	_, err := a.Poll(t.Context(), plan, agent.PollOptions{})
	expectFailure(t, err, review.CodeListenerActive, next.LeaveOrReplace)
	_, err = a.Poll(t.Context(), plan, agent.PollOptions{Reply: protocol.ReplyRequest{Text: "Done"}})
	expectFailure(t, err, review.CodeListenerActive, next.LeaveOrReplace, next.ReplyAgain)
}

func TestAHandoffIsAcknowledgedOnceItIsTaken(t *testing.T) {
	brief := json.RawMessage(`{"session":{"file":"/no-such-folder/plan.html"},"prompts":[{"id":2},{"id":5}]}`)
	a := agentWith(t, expect("handoffs", "", brief), expect("ack", `{"through":5}`, ok))
	handoff, err := a.Collect(t.Context(), "k3vq7mz2xa")
	must(t, err)
	must(t, handoff.Lease.Deliver(t.Context(), taken))
}
