package review

import (
	"strings"
	"time"

	"github.com/lavish-editor/lavish/internal/protocol"
)

// CheckSendSize refuses a send of too many notes.
func CheckSendSize(notes int) error {
	if notes > protocol.MaxNotesPerSend {
		return protocol.Failf(protocol.CodeTooLarge, "a send of %d notes is over the limit of %d", notes, protocol.MaxNotesPerSend)
	}
	return nil
}

// Accept takes a batch of unsent notes into the conversation and numbers
// them: all of them, or none.
func (r *Review) Accept(batch []Note, now time.Time) error {
	if len(batch) == 0 {
		return nil
	}
	if err := r.RequireOpen(); err != nil {
		return err
	}
	for _, note := range batch {
		if size := len(note.Prompt) + len(note.Data) + len(note.PostedTarget); size > protocol.MaxNoteBytes {
			return protocol.Failf(protocol.CodeTooLarge, "a note of %d bytes is over the limit of %d KB", size, protocol.MaxNoteBytes>>10)
		}
	}
	for i := range batch {
		r.LastNoteID++
		batch[i].ID, batch[i].Order = r.LastNoteID, r.NextOrder()
		batch[i].State, batch[i].SentAt = protocol.NoteSent, now
	}
	return nil
}

// Seen reports whether a poll confirmed that it printed the note.
func (n *Note) Seen() bool { return !n.SeenAt.IsZero() }

// Acknowledge ends the note's lease if it is among those printed, and reports
// whether that changed it.
func (n *Note) Acknowledge(through int, now time.Time) bool {
	if n.Seen() || n.Leases == 0 || n.ID > through {
		return false
	}
	n.SeenAt = now
	return true
}

// NoticeSave records that the file changed after the agent saw the note, and
// reports whether that changed it.
func (n *Note) NoticeSave(now time.Time) bool {
	if !n.Seen() || !n.WorkingAt.IsZero() {
		return false
	}
	n.WorkingAt = now
	return true
}

// Answer marks the note done if the agent has seen it, and reports whether it had.
func (n *Note) Answer(now time.Time) bool {
	if !n.Seen() {
		return false
	}
	n.DoneAt = now
	return true
}

// Progress names the last receipt that a sent note has earned.
func (n *Note) Progress() string {
	switch {
	case !n.DoneAt.IsZero():
		return "done"
	case !n.WorkingAt.IsZero():
		return "working"
	case n.Seen():
		return "seen"
	default:
		return "sent"
	}
}

// CheckReply refuses a reply that is empty or too large.
func CheckReply(text string) error {
	if strings.TrimSpace(text) == "" {
		return protocol.Failf(protocol.CodeValidation, "the reply is empty")
	}
	if len(text) > protocol.MaxReplyBytes {
		return protocol.Failf(protocol.CodeValidation, "the reply is over the limit of %d MiB", protocol.MaxReplyBytes>>20)
	}
	return nil
}
