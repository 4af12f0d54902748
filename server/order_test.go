package server

import (
	"fmt"
	"os"
	"sync"
	"testing"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"

	"github.com/lavish-editor/lavish/internal/protocol"
)

// These tests hold the order in which things happen within one review, whatever runs beside them.

func (o *opened) save(source string) {
	o.t.Helper()
	must(o.t, os.WriteFile(o.file, []byte(source), 0o600))
}

func (o *opened) nextUpdate(socket *websocket.Conn) protocol.Update {
	o.t.Helper()
	var message protocol.ServerMessage
	must(o.t, wsjson.Read(o.t.Context(), socket, &message))
	return *message.Update
}

func TestASaveJustBeforeAReplyEarnsWorking(t *testing.T) {
	replies := map[string]func(o *opened){
		"reply": func(o *opened) { o.control("agent-reply", protocol.ReplyRequest{Text: "Changed"}) },
		"poll":  func(o *opened) { o.listen(protocol.PollRequest{Reply: protocol.ReplyRequest{Text: "Changed"}}) },
	}
	for name, reply := range replies {
		t.Run(name, func(t *testing.T) {
			o := newWorld(t).open("plan.html", "<p>One</p>")
			o.send("first")
			o.control("ack", protocol.AckRequest{Through: o.check().LastID()})

			// Nothing watches the file now, so only the reply can notice the save.
			o.save("<p>Two</p>")
			reply(o)

			_, whole := o.tab()
			if note := whole.Notes[0]; note.WorkingAt == 0 || note.DoneAt < note.WorkingAt {
				t.Errorf("the note was working at %d and done at %d", note.WorkingAt, note.DoneAt)
			}
		})
	}
}

func TestASaveFromBeforeANoteWasSentEarnsNothing(t *testing.T) {
	o := newWorld(t).open("plan.html", "<p>One</p>")
	o.send("first")
	o.save("<p>Two</p>")
	o.send("second")
	o.control("ack", protocol.AckRequest{Through: o.check().LastID()})
	o.control("agent-reply", protocol.ReplyRequest{Text: "Nothing to change"})

	_, whole := o.tab()
	for _, note := range whole.Notes {
		if note.WorkingAt != 0 {
			t.Errorf("note %d is said to have been worked on", note.ID)
		}
	}
}

func TestATabHearsOfASaveNoLaterThanOfTheReplyThatFollowsIt(t *testing.T) {
	o := newWorld(t).open("plan.html", "<p>Version 1</p>")
	socket, _ := o.tab()
	shown := 1
	for round := 2; round <= 20; round++ {
		o.save(fmt.Sprintf("<p>Version %d</p>", round))
		o.control("agent-reply", protocol.ReplyRequest{Text: fmt.Sprint("Round ", round)})
		for replied := false; !replied; {
			update := o.nextUpdate(socket)
			shown = max(shown, update.Revisions["plan.html"])
			replied = len(update.Replies) > 0
		}
		if shown < round {
			t.Fatalf("the reply of round %d came while the tab knew only revision %d", round, shown)
		}
	}
}

func TestATabThatJoinsAmidSendsHearsOfEachOnceAndInOrder(t *testing.T) {
	const senders, each = 4, 15
	o := newWorld(t).open("plan.html", "<p>One</p>")
	var sending sync.WaitGroup
	defer sending.Wait()
	for sender := range senders {
		sending.Go(func() {
			for i := range each {
				o.send(fmt.Sprintf("note-%d-%d", sender, i))
			}
		})
	}

	socket, update := o.tab()
	lastID, version := 0, update.Version
	for {
		for _, note := range update.Notes {
			if note.ID != lastID+1 {
				t.Fatalf("note %d came after note %d", note.ID, lastID)
			}
			lastID = note.ID
		}
		if lastID == senders*each {
			return
		}
		update = o.nextUpdate(socket)
		if update.Version != version && update.Version != version+1 {
			t.Fatalf("version %d came after version %d", update.Version, version)
		}
		version = update.Version
	}
}

func TestAPollGivesTheLinesOfTheFileAsItIsAtThatMoment(t *testing.T) {
	o := newWorld(t).open("plan.html", "<p>Canary for a day</p>")
	posted := protocol.PostedPrompt{Prompt: "Longer", Text: "Canary for a day", Selector: "p"}
	request := protocol.PromptsRequest{Prompts: []protocol.PostedPrompt{posted}}
	succeed[protocol.PromptsResult](o.world, o.route("prompts"), o.token, request)

	o.save("<h1>Plan</h1>\n\n<p>Canary for a day</p>")

	if line := o.check().Prompts[0].Line; line == nil || *line != 3 {
		t.Errorf("the note is at line %v, want 3", line)
	}
}
