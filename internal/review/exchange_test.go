package review_test

import (
	"slices"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/lavish-editor/lavish/internal/review"
)

// The property test plays people, polls and tasks against the exchange in any order. After every event it checks what
// must hold for the person to be told the truth.

// world stands in for the store: it keeps only the effects that an exchange reports.
type world struct {
	review  review.Review
	notes   []review.Note
	replies []review.Reply
	task    review.Task
	now     time.Time

	listening, wakes bool
	// savedAfter is the id of the last note that was sent before the last save.
	savedAfter int
	// given has, for each note, the agents that it was really handed to.
	given map[int][]review.Agent
}

func newWorld() *world {
	now := time.Date(2026, 1, 1, 12, 0, 0, 0, time.UTC)
	return &world{review: review.New("file", "/app/plan.html", now), now: now, given: map[int][]review.Agent{}}
}

// fire runs an event as the service does, and returns the notes as they were before it.
func (w *world) fire(t *rapid.T, event func(*review.Exchange) error) (before []review.Note) {
	before = slices.Clone(w.notes)
	w.now = w.now.Add(time.Second)
	of := w.review
	x := &review.Exchange{
		Review: &of, Notes: slices.Clone(w.notes), Task: w.task, Listening: w.listening, Wakes: w.wakes, Now: w.now,
	}
	x.Evidence = map[int]review.Evidence{}
	for _, note := range w.notes {
		x.Evidence[note.ID] = review.Evidence{Fate: review.FateUnchanged, NothingChanged: true}
		if note.ID <= w.savedAfter {
			x.Evidence[note.ID] = review.Evidence{Fate: review.FateChanged, Total: 1}
		}
	}
	for _, reply := range w.replies {
		if w.task.Active() && reply.Author == w.task.Agent() && reply.Order > w.task.Since {
			x.RunReplies = append(x.RunReplies, reply)
		}
	}
	err := event(x)
	effects := x.Effects()
	if err != nil && (len(effects.Notes)+len(effects.Replies)+len(effects.Tasks) > 0 || of != w.review) {
		t.Fatalf("an event that failed with %v had the effects %+v", err, effects)
	}
	w.review = of
	w.store(t, effects)
	if diff := cmp.Diff(x.Notes, w.notes); diff != "" {
		t.Fatalf("a note changed with no effect to store it:\n%s", diff)
	}
	return before
}

var nextStates = map[review.TaskState][]review.TaskState{
	review.TaskPending: {review.TaskPending, review.TaskRunning, review.TaskCancelled, review.TaskAbandoned},
	review.TaskRunning: {
		review.TaskPending, review.TaskAwaiting, review.TaskCompleted, review.TaskFailed, review.TaskTimeout,
		review.TaskCancelled, review.TaskAbandoned,
	},
	review.TaskAwaiting: {review.TaskPending, review.TaskCancelled, review.TaskAbandoned},
}

func (w *world) store(t *rapid.T, effects review.Effects) {
	for _, note := range effects.Notes {
		w.notes[note.ID-1] = note
	}
	w.replies = append(w.replies, effects.Replies...)
	for _, task := range effects.Tasks {
		isNew := task.ID == 0
		if isNew && (w.task.Active() || task.State != review.TaskPending) {
			t.Fatalf("the task %+v began beside %+v", task, w.task)
		}
		if !isNew && !slices.Contains(nextStates[w.task.State], task.State) {
			t.Fatalf("a task went from %s to %s", w.task.State, task.State)
		}
		if isNew {
			task.ID = w.task.ID + 1
		}
		w.task = task
	}
}

func (w *world) handOut(t *rapid.T, agent review.Agent, event func(*review.Exchange) []review.Note) []review.Note {
	var leased []review.Note
	w.fire(t, func(x *review.Exchange) error {
		leased = event(x)
		return nil
	})
	for _, note := range leased {
		if note.Done() {
			t.Fatalf("note %d was handed out after its answer", note.ID)
		}
		w.given[note.ID] = append(w.given[note.ID], agent)
	}
	return leased
}

func (w *world) always(t *rapid.T, event func(*review.Exchange)) []review.Note {
	return w.fire(t, func(x *review.Exchange) error {
		event(x)
		return nil
	})
}

func (w *world) drawAgent(t *rapid.T) review.Agent {
	if w.task.State == review.TaskRunning && rapid.Bool().Draw(t, "from the task") {
		return w.task.Agent()
	}
	return review.Caller
}

func (w *world) send(t *rapid.T) {
	author := rapid.SampledFrom([]string{"owner", "owner", "owner", "Design"}).Draw(t, "author")
	batch := []review.Note{{Author: author, Prompt: "Change it"}}
	batch[0].Intent = rapid.SampledFrom([]review.Intent{"", "", "", "question", "praise"}).Draw(t, "intent")
	batch[0].ReplyTo = rapid.IntRange(0, len(w.notes)).Draw(t, "follows")
	if err := w.review.Accept(batch, w.now); err != nil {
		t.Fatal(err)
	}
	w.notes = append(w.notes, batch[0])
	if author != "owner" {
		return
	}
	queued := w.task.Notes
	w.always(t, (*review.Exchange).Wake)
	for _, id := range w.task.Notes {
		if !slices.Contains(queued, id) && !w.notes[id-1].FromOwner() {
			t.Fatalf("a send started an agent on note %d, which is a guest's", id)
		}
	}
}

func (w *world) poll(t *rapid.T) {
	leased := w.handOut(t, review.Caller, func(x *review.Exchange) []review.Note { return x.Deliver(0) })
	for _, note := range w.notes {
		isLeased := slices.ContainsFunc(leased, func(other review.Note) bool { return other.ID == note.ID })
		if waits := !note.Seen() && !note.Done(); waits != isLeased {
			t.Fatalf("note %d waits: %v, but was delivered: %v", note.ID, waits, isLeased)
		}
	}
}

func (w *world) acknowledge(t *rapid.T) {
	agent, through := w.drawAgent(t), rapid.IntRange(0, len(w.notes)+1).Draw(t, "through")
	before := w.fire(t, func(x *review.Exchange) error { return x.Acknowledge(agent, through) })
	for i, note := range w.notes {
		given := w.given[note.ID]
		wasGivenLast := len(given) > 0 && given[len(given)-1] == agent
		if note.Seen() && !before[i].Seen() && (!wasGivenLast || note.ID > through) {
			t.Fatalf("agent %d acknowledged note %d, which was given to %v", agent, note.ID, given)
		}
	}
}

func (w *world) reply(t *rapid.T) {
	agent := w.drawAgent(t)
	before := w.fire(t, func(x *review.Exchange) error { return x.Reply(agent, "Done", nil) })
	for i, note := range w.notes {
		isItsOwn := before[i].Seen() && slices.Contains(w.given[note.ID], agent) && before[i].Holder == agent
		if !before[i].Done() && note.Done() != isItsOwn {
			t.Fatalf("a message of agent %d left note %d done: %v", agent, note.ID, note.Done())
		}
	}
}

func (w *world) giveOutcome(t *rapid.T) {
	outcomes := []review.Outcome{
		review.OutcomeDone, review.OutcomeAnswered, review.OutcomeDeclined, review.OutcomeQuestion,
	}
	agent, given := w.drawAgent(t), review.NoteOutcome{
		ID:      rapid.IntRange(1, len(w.notes)+1).Draw(t, "note"),
		Outcome: rapid.SampledFrom(outcomes).Draw(t, "outcome"),
		Text:    "Because",
	}
	before := w.fire(t, func(x *review.Exchange) error { return x.Reply(agent, "", []review.NoteOutcome{given}) })
	for i, note := range w.notes {
		missedItsNote := note.ID == given.ID && note.Outcome != given.Outcome
		changedAnother := note.ID != given.ID && note.Done() != before[i].Done()
		if missedItsNote || changedAnother {
			t.Fatalf("the outcome %+v left the note %+v", given, note)
		}
	}
}

func (w *world) finishRun(t *rapid.T) {
	end := rapid.SampledFrom([]review.RunEnd{
		{Succeeded: true}, {Succeeded: true, Output: "All done"},
		{State: review.TaskFailed}, {State: review.TaskTimeout}, {State: review.TaskCancelled},
	}).Draw(t, "end")
	ran := w.task
	before := w.always(t, func(x *review.Exchange) { x.FinishRun(end, time.Hour) })
	for i, note := range w.notes {
		wasItsOwn := ran.State == review.TaskRunning && before[i].Holder == ran.Agent()
		if !wasItsOwn && note.Progress() != before[i].Progress() {
			t.Fatalf("the end of task %d changed note %d, which was not its own", ran.ID, note.ID)
		}
		wasClosedByOutput := note.Done() && !before[i].Done()
		if wasClosedByOutput && w.savedAfter == 0 && note.Intent == "" {
			t.Fatalf("the output of task %d closed note %d, though nothing was ever saved", ran.ID, note.ID)
		}
		if wasItsOwn && !w.task.Active() && !note.Done() && note.Seen() && !note.IsSettled() {
			t.Fatalf("task %d has ended, and still holds note %d", ran.ID, note.ID)
		}
		if wasItsOwn && !end.Succeeded && !before[i].Done() && note.Seen() {
			t.Fatalf("note %d does not wait again, though its task ended as %s", note.ID, end.State)
		}
	}
}

func (w *world) cancel(t *rapid.T) {
	if !w.task.Paused() {
		t.Skip("a running task is cancelled through its process")
	}
	w.always(t, func(x *review.Exchange) { x.EndTask(review.TaskCancelled, "cancelled") })
	for _, id := range w.task.Notes {
		if note := w.notes[id-1]; note.Holder == w.task.Agent() && !note.Done() {
			t.Fatalf("a cancelled task still holds note %d", id)
		}
	}
}

func (w *world) save(t *rapid.T) {
	w.savedAfter = len(w.notes)
	w.always(t, (*review.Exchange).NoticeSave)
}

// settle has the person read or resolve a note, in a tab that may not have had the newest replies.
func (w *world) settle(t *rapid.T) {
	if len(w.notes) == 0 {
		t.Skip("there is no note")
	}
	note := &w.notes[rapid.IntRange(0, len(w.notes)-1).Draw(t, "note")]
	newest, before := rapid.IntRange(0, w.review.LastOrder).Draw(t, "newest reply"), *note
	if rapid.Bool().Draw(t, "resolves") {
		if _, err := note.Resolve(review.Link{}, newest, false, w.now); err != nil {
			t.Fatal(err)
		}
	} else {
		note.MarkRead(review.Link{}, newest, w.now)
		isDoubtful := slices.Contains([]review.NoteStatus{"unchanged", "declined", "asked"}, note.Status())
		if isDoubtful && note.IsSettled() != before.IsSettled() {
			t.Fatalf("a look settled note %d, which is %s", note.ID, note.Status())
		}
	}
	if note.Progress() != before.Progress() || note.ClosedBy > newest && note.IsSettled() != before.IsSettled() {
		t.Fatalf("the person's word made %+v of %+v", *note, before)
	}
}

func (w *world) check(t *rapid.T) {
	for _, note := range w.notes {
		isExplained := len(w.given[note.ID]) > 0 || note.Outcome != ""
		if note.Progress() != "sent" && !isExplained {
			t.Fatalf("note %d is %s, but no agent has had it", note.ID, note.Progress())
		}
		if !note.Seen() && (note.Done() || !note.WorkingAt.IsZero()) {
			t.Fatalf("note %d has skipped a receipt: %+v", note.ID, note)
		}
		// A reply closes a note by naming it, or as a message from the agent that was given it last.
		answers := func(reply review.Reply) bool {
			given := w.given[note.ID]
			isOwnMessage := reply.NoteID == 0 && !reply.Asks() && len(given) > 0 && given[len(given)-1] == reply.Author
			return reply.Order == note.ClosedBy && reply.Order > note.Order && (reply.NoteID == note.ID || isOwnMessage)
		}
		if note.Done() && !slices.ContainsFunc(w.replies, answers) {
			t.Fatalf("note %d is done, though its own agent has not said so", note.ID)
		}
		if note.Status() == review.StatusChanged && note.ID > w.savedAfter {
			t.Fatalf("note %d has evidence, though nothing was saved after it", note.ID)
		}
		isUnseenAnswer := note.Done() && note.ReadAt.IsZero() && note.ResolvedAt.IsZero()
		if isUnseenAnswer && note.IsSettled() && note.Intent != review.IntentPraise {
			t.Fatalf("note %d has folded before anyone saw its answer", note.ID)
		}
	}
	if w.task.State == review.TaskAwaiting {
		asked := func(reply review.Reply) bool { return reply.Asks() && reply.Author == w.task.Agent() }
		if !slices.ContainsFunc(w.replies, asked) {
			t.Fatalf("task %d waits for an answer, but has asked nothing", w.task.ID)
		}
	}
}

func (w *world) actions() map[string]func(*rapid.T) {
	return map[string]func(*rapid.T){
		"":        w.check,
		"send":    w.send,
		"poll":    w.poll,
		"ack":     w.acknowledge,
		"reply":   w.reply,
		"outcome": w.giveOutcome,
		"finish":  w.finishRun,
		"cancel":  w.cancel,
		"save":    w.save,
		"settle":  w.settle,
		"collect": func(t *rapid.T) { w.handOut(t, review.Caller, (*review.Exchange).HandOff) },
		"run":     func(t *rapid.T) { w.handOut(t, w.task.Agent(), (*review.Exchange).BeginRun) },
		"replay": func(t *rapid.T) {
			agent := w.drawAgent(t)
			w.handOut(t, agent, func(x *review.Exchange) []review.Note { return x.Replay(agent) })
		},
		"ask": func(t *rapid.T) {
			agent := w.drawAgent(t)
			w.fire(t, func(x *review.Exchange) error { return x.Ask(agent, "Which?", review.Options{}) })
		},
		"start": func(t *rapid.T) {
			w.fire(t, func(x *review.Exchange) error { return x.StartTask(len(w.notes)) })
		},
		"switch": func(t *rapid.T) {
			w.listening, w.wakes = rapid.Bool().Draw(t, "listening"), rapid.Bool().Draw(t, "wakes")
		},
	}
}

func TestEveryReceiptIsEarnedInAnyOrderOfEvents(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		// One repetition is too short to take a task through a question and a second run.
		actions := newWorld().actions()
		for range 3 {
			t.Repeat(actions)
		}
	})
}
