package server

import (
	"fmt"
	"net/http"
	"os"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"
	"github.com/google/go-cmp/cmp"

	"github.com/lavish-editor/lavish/internal/protocol"
	"github.com/lavish-editor/lavish/internal/review"
)

// expect compares notes as "id prompt context".
func expect(t *testing.T, result protocol.PollResult, status protocol.Status, want ...string) {
	t.Helper()
	var got []string
	for _, prompt := range result.Prompts {
		got = append(got, strings.TrimSpace(fmt.Sprint(prompt.ID, " ", prompt.Prompt, " ", prompt.Context)))
	}
	if diff := cmp.Diff(want, got); diff != "" || result.Status != status {
		t.Errorf("status %s, want %s\n%s", result.Status, status, diff)
	}
}

func TestNotesAreLeasedUntilAcknowledged(t *testing.T) {
	o := newWorld(t).open("plan.html", "<p>a")
	o.send("a", "b")
	expect(t, o.check(), protocol.StatusFeedback, "1 a", "2 b")
	o.send("c")
	o.control("ack", protocol.AckRequest{Through: 1})
	expect(t, o.check(), protocol.StatusFeedback, "2 b redelivered", "3 c")
	o.send("d")
	for _, undelivered := range []int{4, 99} {
		got := o.call(o.route("ack"), controlToken, protocol.AckRequest{Through: undelivered})
		if got.status != http.StatusBadRequest {
			t.Errorf("acknowledging %d: %s", undelivered, got.body)
		}
	}
	o.control("ack", protocol.AckRequest{Through: 3})
	replayed := o.poll(protocol.PollRequest{Replay: true}).result()
	expect(t, replayed, protocol.StatusFeedback, "1 a redelivered", "2 b redelivered", "3 c redelivered")

	o.control("agent-reply", protocol.ReplyRequest{Text: "Done"})
	expect(t, o.poll(protocol.PollRequest{Replay: true}).result(), protocol.StatusWaiting)
	expect(t, o.check(), protocol.StatusFeedback, "4 d")
}

func TestAPollThatDropsAsANoteArrivesLosesNothing(t *testing.T) {
	o := newWorld(t).open("plan.html", "<p>a")
	for i := 1; i <= 25; i++ {
		dropped := o.listen(protocol.PollRequest{})
		o.send(fmt.Sprint("note-", i))
		dropped.hangUp()
		got := o.poll(protocol.PollRequest{Takeover: true}).result()
		if len(got.Prompts) != 1 || got.Prompts[0].ID != i {
			t.Fatalf("round %d: got %+v", i, got)
		}
		o.control("ack", protocol.AckRequest{Through: i})
	}
}

func TestSendsThatRaceWithPollsAllArriveOnceAndInOrder(t *testing.T) {
	o := newWorld(t).open("plan.html", "<p>a")
	const senders, each = 4, 25
	var sending sync.WaitGroup
	defer sending.Wait()
	for sender := range senders {
		sending.Go(func() {
			for i := range each {
				name := fmt.Sprint(sender, "-", i)
				if first, retried := o.send(name), o.send(name); first[0] != retried[0] {
					t.Errorf("a retry of %s got id %d after %d", name, retried[0], first[0])
				}
			}
		})
	}
	for arrived := map[string]bool{}; len(arrived) < senders*each; {
		for _, prompt := range o.poll(protocol.PollRequest{}).result().Prompts {
			if arrived[prompt.Prompt] || prompt.ID != len(arrived)+1 {
				t.Fatalf("after %d notes came %+v", len(arrived), prompt)
			}
			arrived[prompt.Prompt] = true
		}
		o.control("ack", protocol.AckRequest{Through: len(arrived)})
	}
}

func TestThereIsOneListener(t *testing.T) {
	o := newWorld(t).open("plan.html", "<p>a")
	first := o.listen(protocol.PollRequest{Owner: "supervisor"})
	withReply := protocol.PollRequest{Reply: protocol.ReplyRequest{Text: "must not be posted"}}
	refused := o.call(o.route("poll"), controlToken, withReply)
	saysWhy := strings.Contains(refused.body, "LISTENER_ACTIVE") && strings.Contains(refused.body, "supervisor")
	if refused.status != http.StatusConflict || !saysWhy {
		t.Errorf("a second poll got %d %s", refused.status, refused.body)
	}
	second := o.listen(protocol.PollRequest{Takeover: true})
	if line := first.next(); line.Failure == nil || line.Failure.Code != review.CodeListenerReplaced {
		t.Errorf("the first poll got %+v", line)
	}
	if _, shown := o.tab(); len(shown.Replies) > 0 || shown.Presence.State != review.AgentListening {
		t.Errorf("the page shows %+v", shown)
	}
	o.send("a")
	expect(t, second.result(), protocol.StatusFeedback, "1 a")
}

func TestAPollThatIsRunAgainDoesNotRepeatItsReply(t *testing.T) {
	o := newWorld(t).open("plan.html", "<p>a")
	replies := func() int {
		o.poll(protocol.PollRequest{Reply: protocol.ReplyRequest{Text: "Done"}, TimeoutMS: new(int64(0))}).result()
		_, shown := o.tab()
		return len(shown.Replies)
	}
	if first, again := replies(), replies(); first != 1 || again != 1 {
		t.Errorf("there were %d replies, then %d", first, again)
	}
	o.send("a")
	o.check()
	o.control("ack", protocol.AckRequest{Through: 1})
	if got := replies(); got != 2 {
		t.Errorf("the same words in answer to a new note left %d replies", got)
	}
}

func TestClosingTheLastTabEndsThePollButSleepingDoesNot(t *testing.T) {
	if testing.Short() {
		t.Skip("this test is slow: it waits out the grace period several times")
	}
	o := newWorld(t).open("plan.html", "<p>a")
	outlastGrace := protocol.PollRequest{TimeoutMS: new(20 * grace.Milliseconds())}
	leave := func(request protocol.PollRequest, how func(*websocket.Conn) error) protocol.PollResult {
		tab, _ := o.tab()
		waiting := o.listen(request)
		must(t, wsjson.Write(t.Context(), tab, protocol.TabMessage{Hidden: true}))
		must(t, how(tab))
		return waiting.result()
	}
	closeTab := func(tab *websocket.Conn) error { return tab.Close(websocket.StatusGoingAway, "") }

	expect(t, leave(protocol.PollRequest{}, closeTab), protocol.StatusDisconnected)
	expect(t, o.poll(outlastGrace).result(), protocol.StatusWaiting)
	expect(t, leave(outlastGrace, (*websocket.Conn).CloseNow), protocol.StatusWaiting)
	o.tab()
	expect(t, leave(outlastGrace, closeTab), protocol.StatusWaiting)
}

func TestAnEndedReviewKeepsWritingButSendsNothing(t *testing.T) {
	o := newWorld(t).open("plan.html", "<p>a")
	o.control("agent-end", nil)
	late := protocol.Put{PromptID: "n", State: review.NoteQueued, Prompt: "late"}
	result := o.write(
		protocol.Write{Writer: "w", Seq: 1, Put: &late},
		protocol.Write{Writer: "w", Seq: 2, Send: &protocol.Send{PromptIDs: []string{"n"}}},
	)
	if len(result.Refused) != 1 || result.Refused[0].Code != review.CodeSessionEnded {
		t.Errorf("got %+v", result)
	}
	if got := o.call(o.route("prompts"), o.token, `{"prompts":[{"prompt":"x"}]}`); got.status != http.StatusConflict {
		t.Errorf("a script's send got %d", got.status)
	}
	_, shown := o.tab()
	if shown.EndedBy != review.PartyAgent || len(shown.Notes) != 1 || shown.Notes[0].State != review.NoteQueued {
		t.Errorf("the page shows %+v", shown)
	}
	expect(t, o.check(), protocol.StatusEnded)
}

func TestRepeatedAndLateWritesChangeNothing(t *testing.T) {
	o := newWorld(t).open("plan.html", "<p>a")
	put := func(seq int, id, prompt string) protocol.Write {
		note := protocol.Put{PromptID: id, State: review.NoteQueued, Prompt: prompt}
		return protocol.Write{Writer: "w", Seq: seq, Put: &note}
	}
	writes := []protocol.Write{
		put(2, "kept", "newer"), put(3, "removed", "x"),
		{Writer: "w", Seq: 4, Remove: &protocol.Remove{PromptID: "removed"}},
		put(5, "sent", "once"),
		{Writer: "w", Seq: 6, Send: &protocol.Send{PromptIDs: []string{"sent", "sent"}}},
	}
	first := o.write(writes...)
	if again := o.write(append(writes, put(1, "kept", "older"))...); again.Version != first.Version {
		t.Errorf("repeats moved the version from %d to %d", first.Version, again.Version)
	}
	o.write(protocol.Write{Writer: "stale-tab", Seq: 1, Remove: &protocol.Remove{PromptID: "kept"}})
	if _, shown := o.tab(); len(shown.Notes) != 2 || shown.Notes[1].Prompt != "newer" {
		t.Errorf("the page shows %+v", shown.Notes)
	}
	expect(t, o.check(), protocol.StatusFeedback, "1 once")
}

func TestLinesAreThoseOfTheFileAtDelivery(t *testing.T) {
	const sent = `{"prompts":[{"prompt":"x","tag":"p","text":"Words"}]}`
	for source, want := range map[string]any{"\n\n\n<p>Words</p>": 4, "<p>Other</p>": nil, "": nil} {
		// A note is followed from save to save, so each case starts from a page of its own.
		o := newWorld(t).open("plan.html", "<h1>Title</h1>\n<p>Words</p>")
		succeed[protocol.PromptsResult](o.world, o.route("prompts"), o.token, sent)
		must(t, os.WriteFile(o.file, []byte(source), 0o600))
		// An empty file that has only just been written is taken for half a save.
		must(t, os.Chtimes(o.file, time.Time{}, time.Now().Add(-time.Minute)))
		var got any
		if line := o.check().Prompts[0].Line; line != nil {
			got = *line
		}
		if got != want {
			t.Errorf("in %q the line is %v, want %v", source, got, want)
		}
	}
}
