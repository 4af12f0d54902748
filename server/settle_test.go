package server

import (
	"strings"
	"testing"
	"time"

	"github.com/lavish-editor/lavish/internal/protocol"
	"github.com/lavish-editor/lavish/internal/review"
)

// do applies one write as a tab of its own, and returns why it was refused, or "".
func (o *opened) do(write protocol.Write) string {
	o.t.Helper()
	write.Writer, write.Seq = review.NewToken(), 1
	if refused := o.write(write).Refused; len(refused) > 0 {
		return refused[0].Message
	}
	return ""
}

func (o *opened) expectTurn(want string) {
	o.t.Helper()
	if got := o.shown().Status.Words; got != want {
		o.t.Errorf("got %q, want %q", got, want)
	}
}

// withTwoQuestions has the agent ask about note 1, and by itself.
func withTwoQuestions(t *testing.T) *opened {
	o := newWorld(t).open("plan.html", "<p>One")
	o.post(protocol.PostedPrompt{Prompt: "Shorter"})
	o.reply("", review.NoteOutcome{ID: 1, Outcome: review.OutcomeQuestion, Text: "How short?"})
	o.control("ask", protocol.AskRequest{Question: "Which region?"})
	o.expectTurn("2 questions for you")
	return o
}

func TestAMessageClosesTheQuestionsUntilItIsTakenBack(t *testing.T) {
	o := withTwoQuestions(t)
	o.invite("Design").send("opinion")
	o.expectTurn("2 questions for you")

	o.send("europe")
	o.expectTurn("2 notes not delivered: no agent is listening")
	o.expectNotes("asked/resolved sent/agent sent/agent")

	o.do(protocol.Write{Recall: &protocol.Recall{PromptID: "europe"}})
	o.expectTurn("2 questions for you")
	o.expectNotes("asked/needs_you sent/agent queued/queued")
}

func TestAMessageThatWasBegunEarlierClosesNoQuestion(t *testing.T) {
	o := newWorld(t).open("plan.html", "<p>One")
	o.do(protocol.Write{Put: &protocol.Put{PromptID: "footer", State: review.NoteQueued, Prompt: "Fix the footer"}})
	o.skipped.Add(int64(time.Second))
	o.control("ask", protocol.AskRequest{Question: "Which region?"})
	o.do(protocol.Write{Send: &protocol.Send{PromptIDs: []string{"footer"}}})
	o.expectTurn("1 question for you")

	o.send("europe")
	if notes := o.check().Prompts; notes[0].Context != "" || !strings.HasSuffix(notes[1].Context, "Which region?") {
		t.Errorf("the agent got %+v", notes)
	}
}

func TestQuestionsCanBeDismissedByTheOwnerAndBroughtBack(t *testing.T) {
	o := withTwoQuestions(t)
	ask := o.shown().Replies[1].Order
	both := protocol.Resolve{NoteIDs: []int{1}, Asks: []int{ask}, NewestReply: ask}
	if o.invite("Design").do(protocol.Write{Resolve: &both}) == "" {
		t.Error("a guest could dismiss them")
	}
	o.do(protocol.Write{Resolve: &both})
	o.expectTurn("The agent has replied")

	both.Undo = true
	o.do(protocol.Write{Resolve: &both})
	o.expectTurn("2 questions for you")
}

func TestAReplyIsNewUntilItHasBeenRead(t *testing.T) {
	o := newWorld(t).open("plan.html", "<p>One")
	guest := o.invite("Design")
	o.reply("Have a look")
	guest.do(protocol.Write{Read: &protocol.Read{Through: 1}})
	o.expectTurn("New reply")
	o.do(protocol.Write{Read: &protocol.Read{Through: 99}})
	o.expectTurn("The agent has replied")
	o.reply("And again")
	o.expectTurn("New reply")
}

func TestOnlyANoteThatNoAgentWasHandedCanBeTakenBack(t *testing.T) {
	o := newWorld(t).open("plan.html", "<p>One")
	guest := o.invite("Design")
	o.send("leased")
	o.check()
	o.send("fresh")
	socket, _ := guest.tab()

	if o.do(protocol.Write{Recall: &protocol.Recall{PromptID: "leased"}}) == "" {
		t.Error("a note that a poll may have printed was taken back")
	}
	if guest.do(protocol.Write{Recall: &protocol.Recall{PromptID: "fresh"}}) == "" {
		t.Error("a guest took back the owner's note")
	}
	o.do(protocol.Write{Recall: &protocol.Recall{PromptID: "fresh"}})
	for update := guest.nextUpdate(socket); len(update.Removed) == 0; {
		update = guest.nextUpdate(socket)
	}
	if notes := o.check().Prompts; len(notes) != 1 {
		t.Errorf("the agent got %+v", notes)
	}

	o.do(protocol.Write{Send: &protocol.Send{PromptIDs: []string{"fresh"}}})
	if last := o.check().LastID(); last != 3 {
		t.Errorf("it came again as note %d", last)
	}
	o.control("ack", protocol.AckRequest{Through: 3})
}

func TestTheOwnerCanReopenAndIsToldWhatTheAgentKnows(t *testing.T) {
	o := newWorld(t).open("plan.html", "<p>One")
	guest := o.invite("Design")
	approve := protocol.Write{Send: &protocol.Send{End: true, Verdict: review.Approved}}
	o.do(approve)
	if o.shown().EndIsKnown || guest.do(protocol.Write{Reopen: true}) == "" {
		t.Error("the end is known to an agent that never polled, or a guest could undo it")
	}
	o.do(protocol.Write{Reopen: true})
	if result := o.check(); result.Status != protocol.StatusWaiting || result.Verdict != "" {
		t.Errorf("got %+v", result)
	}

	o.do(approve)
	o.check()
	if !o.shown().EndIsKnown {
		t.Error("the agent has the verdict, and the page is not told")
	}
}
