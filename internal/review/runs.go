package review

import (
	"slices"
	"time"
)

// This file holds the life of a task:
//
//	pending → running → completed, failed, timeout, cancelled or abandoned
//	   ↑         ↓
//	   └─ awaiting_user
//
// A task with no process can end too, in any way but completed.

// StartTask queues the unanswered notes up to an id, whoever wrote them, because the owner has asked for that.
func (x *Exchange) StartTask(through int) error {
	notes := x.unanswered(func(note *Note) bool { return note.ID <= through && !note.IsSettled() })
	switch {
	case x.Task.State == TaskRunning:
		return Failf(CodeConflict, "the agent is running already")
	case x.Listening:
		return Failf(CodeConflict, "an agent is listening, and gets the notes")
	case len(notes) == 0:
		return Failf(CodeConflict, "no note is waiting")
	}
	x.queue(notes)
	return nil
}

// Wake queues the waiting notes, if that needs no asking. It never does while any of them is not the owner's.
func (x *Exchange) Wake() {
	if !x.Task.TakesNotes(x.Listening, x.Wakes) {
		return
	}
	notes := x.waiting()
	if x.Task.Paused() {
		notes = slices.DeleteFunc(notes, x.Task.has)
	}
	isAnothers := func(note *Note) bool { return !note.FromOwner() }
	needsAgent := func(note *Note) bool { return note.Intent != IntentPraise }
	if !slices.ContainsFunc(notes, needsAgent) || slices.ContainsFunc(notes, isAnothers) {
		return
	}
	if x.Task.State == TaskAwaiting && !x.Review.Ended() && !x.mayGoOn(notes) {
		return
	}
	x.queue(notes)
}

// queue adds notes to the task and lets it run, or starts another if that has ended.
func (x *Exchange) queue(notes []*Note) {
	if !x.Task.Active() {
		if x.taskChanged {
			x.effects.Tasks = append(x.effects.Tasks, x.Task)
		}
		x.Task, x.RunReplies = Task{Key: x.Review.Key}, nil
	}
	ids := slices.Clone(x.Task.Notes)
	for _, note := range notes {
		ids = append(ids, note.ID)
	}
	slices.Sort(ids)
	x.Task.Notes = slices.Compact(ids)
	x.enter(TaskPending, "")
}

// BeginRun gives a pending task its notes. If none is left, it ends the task and returns none.
func (x *Exchange) BeginRun() []Note {
	if x.Task.State != TaskPending {
		return nil
	}
	notes := x.unanswered(x.Task.has)
	if len(notes) == 0 {
		x.EndTask(TaskCancelled, "its notes were answered meanwhile")
		return nil
	}
	// The notes go to the process as its input, so there is no poll to confirm them.
	for _, note := range notes {
		if !note.Seen() {
			note.SeenAt = x.Now
		}
	}
	x.Task.Since, x.RunReplies = x.Review.LastOrder, nil
	x.enter(TaskRunning, "")
	return x.lease(x.Task.Agent(), x.Task.has)
}

// RunEnd is how a task's process ended.
type RunEnd struct {
	// Succeeded says that it exited with status 0, and Output is then what it printed that is fit to show.
	Succeeded bool
	Output    string
	// State and Reason say why it failed or was stopped. A process that is being stopped may still succeed.
	State  TaskState
	Reason string
}

// FinishRun settles a task whose process has ended. A task that asked something waits for up to answerTimeout.
func (x *Exchange) FinishRun(end RunEnd, answerTimeout time.Duration) {
	if x.Task.State != TaskRunning {
		return
	}
	if end.Succeeded {
		x.conclude(end.Output, answerTimeout)
	} else {
		x.EndTask(end.State, end.Reason)
	}
	if end.State == TaskCancelled || end.State == TaskAbandoned {
		return
	}
	// Only a note that came meanwhile starts the agent again, so that a failure cannot loop.
	if later := slices.DeleteFunc(x.waiting(), x.Task.has); len(later) > 0 {
		x.Wake()
	}
}

func (x *Exchange) conclude(output string, answerTimeout time.Duration) {
	agent := x.Task.Agent()
	hasOpenNotes := slices.ContainsFunc(x.seenBy(agent), func(note *Note) bool { return !note.IsSettled() })
	hasReplied := len(x.RunReplies) > 0
	hasAsked := slices.ContainsFunc(x.RunReplies, Reply.Asks)
	hasSpoken := slices.ContainsFunc(x.RunReplies, func(reply Reply) bool { return reply.NoteID == 0 })
	outputIsNews := output != "" && !hasSpoken && hasOpenNotes
	switch {
	case hasAsked && !x.Review.Ended():
		if outputIsNews {
			// It may report on the notes that it did not ask about. They stay open, since it is to run again.
			x.post(Reply{Author: agent, Text: output})
		}
		x.enter(TaskAwaiting, "")
		x.Task.Deadline = x.Now.Add(answerTimeout)
	case hasReplied && !outputIsNews:
		x.complete("it replied")
	case output == "":
		x.complete("it exited without a reply")
	default:
		x.concludeWithOutput(output)
	}
}

// concludeWithOutput takes what a task printed for its reply. With nothing changed that may as well say that it could
// not do the work, so it then closes only the notes that needed none.
func (x *Exchange) concludeWithOutput(output string) {
	held := x.seenBy(x.Task.Agent())
	mayHaveWorked := slices.ContainsFunc(held, func(note *Note) bool { return !x.Evidence[note.ID].NothingChanged })
	answered := held
	if !mayHaveWorked {
		answered = slices.DeleteFunc(slices.Clone(held), (*Note).needsWork)
	}
	x.closeWith(x.Task.Agent(), output, answered)
	if len(answered) < len(held) {
		x.complete("it changed nothing")
		return
	}
	x.complete("its output is the reply")
}

// complete ends a task that ran to its end. No agent has the notes that it left open, so they wait again.
func (x *Exchange) complete(reason string) {
	for _, note := range x.seenBy(x.Task.Agent()) {
		if !note.IsSettled() {
			x.giveBack(note)
		}
	}
	x.enter(TaskCompleted, reason)
}

// EndTask ends an active task that did not complete, and gives back its notes.
func (x *Exchange) EndTask(state TaskState, reason string) {
	if !x.Task.Active() {
		return
	}
	for _, id := range x.Task.Notes {
		if note := x.note(id); note != nil && x.isLeftUndone(note) {
			x.giveBack(note)
		}
	}
	x.enter(state, reason)
}

// isLeftUndone reports whether one of the task's notes has to wait again, now that the task is cut short.
func (x *Exchange) isLeftUndone(note *Note) bool {
	isHolder := note.Holder == x.Task.Agent()
	if note.Done() {
		// A message from a task that did not finish may only have said that it was starting.
		isAccepted := !note.ResolvedAt.IsZero() || note.FollowedBy > 0
		return isHolder && note.Outcome == "" && !isAccepted && !x.isBorneOut(note)
	}
	// To start a task on a note is to give up on the agent that had it before.
	return note.Seen() && (isHolder || x.Task.State == TaskPending)
}

// isBorneOut reports whether a run that came to its end has changed a note's target.
func (x *Exchange) isBorneOut(note *Note) bool {
	isFromEarlierRun := x.Task.State != TaskRunning || note.ClosedBy <= x.Task.Since
	return isFromEarlierRun && note.Status() == StatusChanged
}

// DropQuestion ends a task that waits for an answer in a review that has ended.
func (x *Exchange) DropQuestion() {
	if x.Review.Ended() && x.Task.State == TaskAwaiting {
		x.EndTask(TaskCancelled, "the review ended")
	}
}

// yieldTask ends a task with no process when another agent comes for the waiting notes.
func (x *Exchange) yieldTask() {
	if x.Task.Paused() && len(x.waiting()) > 0 {
		x.EndTask(TaskCancelled, "another agent took the notes")
	}
}

// enter moves the task to a state. A task that is pending already keeps its place in the queue.
func (x *Exchange) enter(state TaskState, reason string) {
	x.taskChanged = true
	if state == x.Task.State {
		return
	}
	x.Task.RanMS = x.Task.ElapsedMS(x.Now)
	x.Task.State, x.Task.Reason = state, reason
	x.Task.ChangedAt, x.Task.Deadline = x.Now, time.Time{}
}
