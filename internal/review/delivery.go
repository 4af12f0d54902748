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
		if size := note.size(); size > protocol.MaxNoteBytes {
			return protocol.Failf(protocol.CodeTooLarge, "a note of %d bytes is over the limit of %d KB", size, protocol.MaxNoteBytes>>10)
		}
	}
	for i := range batch {
		r.LastNoteID++
		batch[i].ID, batch[i].Order = r.LastNoteID, r.NextOrder()
		batch[i].State, batch[i].SentAt, batch[i].SentRevision = protocol.NoteSent, now, r.LastRevision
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

// Cursor returns the id up to which every note has been acknowledged.
func (r *Review) Cursor(unanswered []Note) int {
	for _, note := range unanswered {
		if !note.Seen() {
			return note.ID - 1
		}
	}
	return r.LastNoteID
}

// CheckThrough refuses to acknowledge a note that the agent cannot have had, which would lose it.
func (r *Review) CheckThrough(through int, unanswered []Note) error {
	if through < 0 || through > r.LastNoteID {
		return protocol.Failf(protocol.CodeValidation, "there is no note %d in this review: the last is %d", through, r.LastNoteID)
	}
	for _, note := range unanswered {
		if note.ID <= through && note.Leases == 0 && !note.Seen() {
			return protocol.Failf(protocol.CodeValidation, "note %d has not been delivered yet, so it cannot be acknowledged", note.ID).
				WithHelp("Run `lavish poll " + protocol.ShellWord(r.File) + " --no-ack` to read it")
		}
	}
	return nil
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

// Conclude marks the note done if the agent has seen it, and reports whether it had.
func (n *Note) Conclude(now time.Time) bool {
	if !n.Seen() {
		return false
	}
	n.DoneAt = now
	return true
}

// Resolve gives the note an outcome, and reports whether that says anything new.
func (n *Note) Resolve(answer protocol.Answer, now time.Time) bool {
	if n.Outcome == answer.Outcome && n.Answer == answer.Text {
		return false
	}
	if !n.Seen() {
		n.SeenAt = now
	}
	n.Outcome, n.Answer, n.DoneAt = answer.Outcome, answer.Text, now
	return true
}

// Progress names the last receipt that a sent note has earned.
func (n *Note) Progress() string {
	switch {
	case n.Outcome != "":
		return string(n.Outcome)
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

// CheckReply refuses a reply that is empty or too large, or whose outcomes are incomplete or contradict each other.
func CheckReply(reply protocol.ReplyRequest) error {
	if strings.TrimSpace(reply.Text) == "" && (reply.Text != "" || len(reply.Answers) == 0) {
		return protocol.Failf(protocol.CodeValidation, "the reply is empty")
	}
	size, answered := len(reply.Text), map[int]bool{}
	for _, answer := range reply.Answers {
		switch {
		case answer.Outcome != protocol.OutcomeDone && answer.Outcome != protocol.OutcomeDeclined && answer.Outcome != protocol.OutcomeQuestion:
			return protocol.Failf(protocol.CodeValidation, "an outcome is done, declined or question, not %q", answer.Outcome)
		case answer.Outcome != protocol.OutcomeDone && strings.TrimSpace(answer.Text) == "":
			return protocol.Failf(protocol.CodeValidation, "--%s needs words for the reviewer, as in --%[1]s %d='...'", answer.Outcome, answer.ID)
		case answered[answer.ID]:
			return protocol.Failf(protocol.CodeValidation, "note %d is given two outcomes", answer.ID)
		}
		size, answered[answer.ID] = size+len(answer.Text), true
	}
	if size > protocol.MaxReplyBytes {
		return protocol.Failf(protocol.CodeValidation, "the reply is over the limit of %d MiB", protocol.MaxReplyBytes>>20)
	}
	return nil
}
