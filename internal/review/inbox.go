package review

import (
	"cmp"
	"path/filepath"
	"slices"
	"time"

	"github.com/lavish-editor/lavish/internal/protocol"
)

// Standing is how one review stands, as far as that is stored.
type Standing struct {
	Review
	Token string
	// Questions are the agent's that have no answer, and Unanswered the person's notes.
	Questions, Unanswered int
	// Replied says that the agent has had the last word.
	Replied bool
	BusyAt  time.Time
	// TaskState and TaskAt are the newest task's State and ChangedAt.
	TaskState protocol.TaskState
	TaskAt    time.Time
}

// Row is the review in the inbox.
func (s Standing) Row(listener *Listener, now time.Time) protocol.InboxRow {
	row := protocol.InboxRow{
		Key: s.Key, Name: filepath.Base(s.File), Title: cmp.Or(s.Title, filepath.Base(s.File)), Folder: filepath.Dir(s.File),
		Path: protocol.Link("", s.Key, s.Token), Presence: PresenceOf(listener, Task{State: s.TaskState, ChangedAt: s.TaskAt}, s.BusyAt, now), Verdict: s.Verdict,
		Turn: protocol.TurnNobody, Questions: s.Questions, Notes: s.Unanswered, ActiveAt: s.UpdatedAt.UnixMilli(),
	}
	switch {
	case s.Ended():
		row.Turn, row.Questions, row.Notes = protocol.TurnEnded, 0, 0
	case s.Questions > 0, listener != nil, s.Replied && s.Unanswered == 0:
		row.Turn = protocol.TurnPerson
	case s.Unanswered > 0:
		row.Turn = protocol.TurnAgent
	}
	return row
}

// SortInbox puts those that wait for the person first, and among them those with questions.
func SortInbox(rows []protocol.InboxRow) {
	turns := []protocol.Turn{protocol.TurnPerson, protocol.TurnAgent, protocol.TurnNobody, protocol.TurnEnded}
	slices.SortFunc(rows, func(a, b protocol.InboxRow) int {
		return cmp.Or(slices.Index(turns, a.Turn)-slices.Index(turns, b.Turn), min(b.Questions, 1)-min(a.Questions, 1), cmp.Compare(b.ActiveAt, a.ActiveAt))
	})
}
