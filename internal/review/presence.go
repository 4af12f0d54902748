package review

import (
	"cmp"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"
)

// WorkingFor is how long an agent that took notes counts as working after its
// last sign of life. An agent that just exits must not look busy for ever.
const WorkingFor = 10 * time.Minute

// The labels of a poll that gave no --owner, and of no poll at all.
const (
	DefaultListener = "agent"
	NoListener      = "none"
)

// Listener is the poll that waits on a review.
type Listener struct {
	// Owner is empty unless the poll was started with --owner.
	Owner string
	Since time.Time
}

// Label names the listener in lists and errors.
func (l *Listener) Label() string { return cmp.Or(l.Owner, DefaultListener) }

// CheckOwner refuses a label that would be misread in a list of reviews.
func CheckOwner(label string) error {
	switch {
	case strings.TrimSpace(label) == "", label == NoListener, strings.HasPrefix(label, "-"):
		return Failf(CodeValidation, "an owner label cannot be empty, be %q or start with '-'", NoListener)
	case utf8.RuneCountInString(label) > MaxLabelLength, strings.ContainsFunc(label, unicode.IsControl):
		return Failf(CodeValidation, "an owner label is one line of at most %d characters", MaxLabelLength)
	}
	return nil
}

// Activity is what is stored about the agents' work on a review.
type Activity struct {
	// SeenAt is when an agent last took a note that is still unanswered. It is zero if there is no such note.
	SeenAt time.Time
	// SavedAt is when the subject last changed.
	SavedAt time.Time
	// TaskState and TaskAt are the newest task's State and ChangedAt.
	TaskState TaskState
	TaskAt    time.Time
}

// Presence says what the agent is doing. listener is nil if no poll is waiting.
func (a Activity) Presence(listener *Listener, now time.Time) Presence {
	if listener != nil {
		return Presence{State: AgentListening, Owner: listener.Owner}
	}
	// A task's process tells us directly whether the agent is working.
	if a.TaskState == TaskRunning {
		return Presence{State: AgentWorking}
	}
	if a.SeenAt.IsZero() {
		return Presence{State: AgentWaiting}
	}
	lastSign := a.SeenAt
	if a.SavedAt.After(lastSign) {
		lastSign = a.SavedAt
	}
	// A sign from before a task stopped was that task's.
	if left := lastSign.Add(WorkingFor).Sub(now); left > 0 && lastSign.After(a.TaskAt) {
		return Presence{State: AgentWorking, ExpiresInMS: left.Milliseconds()}
	}
	return Presence{State: AgentWaiting}
}
