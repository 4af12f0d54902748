package review

import (
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/lavish-editor/lavish/internal/protocol"
)

// The limits on tasks and hand-offs.
const (
	MaxRunningTasks = 2
	KeptTasks       = 20
	HandoffLifetime = 10 * time.Minute
)

// Task is one job of the configured agent. The zero Task stands for none.
type Task struct {
	ID     int
	Key    string
	State  protocol.TaskState
	Reason string
	// Notes are the ids of those that it was given, or is about to be.
	Notes []int
	// Since is the conversation's last Order when its last run began.
	Since int
	// RanMS is the time of the runs that are over.
	RanMS int64
	// ChangedAt is when it entered its state, and Deadline when it stops awaiting an answer.
	ChangedAt, Deadline time.Time
}

// Active reports whether the task has yet to end.
func (t *Task) Active() bool { return t.Idle() || t.State == protocol.TaskRunning }

// Idle reports whether the task is active, with no process.
func (t *Task) Idle() bool {
	return t.State == protocol.TaskPending || t.State == protocol.TaskAwaiting
}

// Has reports whether the note is one of the task's.
func (t *Task) Has(note *Note) bool {
	_, found := slices.BinarySearch(t.Notes, note.ID)
	return found
}

// Take adds notes to the task.
func (t *Task) Take(notes []Note) {
	for _, note := range notes {
		t.Notes = append(t.Notes, note.ID)
	}
	slices.Sort(t.Notes)
	t.Notes = slices.Compact(t.Notes)
}

// Enter moves the task to a state. A pending one keeps its place.
func (t *Task) Enter(state protocol.TaskState, reason string, now time.Time) {
	if state != t.State {
		t.RanMS = t.ElapsedMS(now)
		t.State, t.Reason, t.ChangedAt, t.Deadline = state, reason, now, time.Time{}
	}
}

// ElapsedMS is the time for which the task has had a process.
func (t *Task) ElapsedMS(now time.Time) int64 {
	if t.State == protocol.TaskRunning {
		return t.RanMS + max(now.Sub(t.ChangedAt).Milliseconds(), 0)
	}
	return t.RanMS
}

// FromOwner reports whether the owner both wrote and sent the note. No other starts an agent unasked.
func (n *Note) FromOwner() bool { return n.Visitor() == "" && !n.ByPage() && !n.SentByPage }

// Requeue makes the note wait for an agent again, and reports whether that changed it.
func (n *Note) Requeue() bool {
	wasSeen := n.Seen()
	n.SeenAt, n.WorkingAt = time.Time{}, time.Time{}
	return wasSeen
}

// ReplyIn returns what is fit to show of an agent's output. It leaves out the results of
// our own commands, and every token, since guests read replies.
func ReplyIn(output string) string {
	output = regexp.MustCompile(`(?m)^(reply|ask|session):\n(  .*\n)+(\w+_(warning|hint): .*\n)*next_step: .*$`).ReplaceAllString(output, "")
	return strings.Trim(regexp.MustCompile(`\d{39,}`).ReplaceAllString(output, "…"), "\n")
}

// Asks reports whether the reply waits for an answer.
func (r Reply) Asks() bool { return r.Options != nil || r.Outcome == protocol.OutcomeQuestion }

func (n *Note) answers(question Reply) bool {
	return n.Order > question.Order && (n.Input != nil && n.Input.Question == question.Order || n.ReplyTo != 0 && n.ReplyTo == question.NoteID)
}

// Answered reports whether a task that asked may go on: each question has its answer, or the person
// has since said something else, which may be an answer in their own words.
func Answered(questions []Reply, notes []Note) bool {
	for _, note := range notes {
		if !slices.ContainsFunc(questions, func(question Reply) bool { return note.answers(question) || note.Order < question.Order }) {
			return true
		}
	}
	return !slices.ContainsFunc(questions, func(question Reply) bool {
		return !slices.ContainsFunc(notes, func(note Note) bool { return note.answers(question) })
	})
}
