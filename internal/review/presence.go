package review

import (
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/lavish-editor/lavish/internal/protocol"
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
func (l *Listener) Label() string {
	if l.Owner == "" {
		return DefaultListener
	}
	return l.Owner
}

// CheckOwner refuses a label that would be misread in a list of reviews.
func CheckOwner(label string) error {
	switch {
	case strings.TrimSpace(label) == "", label == NoListener, strings.HasPrefix(label, "-"):
		return protocol.Failf(protocol.CodeValidation, "an owner label cannot be empty, be %q or start with '-'", NoListener)
	case utf8.RuneCountInString(label) > protocol.MaxLabelLength, strings.ContainsFunc(label, unicode.IsControl):
		return protocol.Failf(protocol.CodeValidation, "an owner label is one line of at most %d characters", protocol.MaxLabelLength)
	}
	return nil
}

// PresenceOf derives what the agent is doing. busyAt is its last sign of work on notes that it has not
// answered, and zero when there are none. Of a task it is known whether it works.
func PresenceOf(listener *Listener, task Task, busyAt, now time.Time) protocol.Presence {
	switch left := busyAt.Add(WorkingFor).Sub(now); {
	case listener != nil:
		return protocol.Presence{State: protocol.AgentListening, Owner: listener.Owner}
	case task.State == protocol.TaskRunning:
		return protocol.Presence{State: protocol.AgentWorking}
	case left > 0 && busyAt.After(task.ChangedAt):
		return protocol.Presence{State: protocol.AgentWorking, ExpiresInMS: left.Milliseconds()}
	}
	return protocol.Presence{State: protocol.AgentWaiting}
}
