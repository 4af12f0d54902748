package review

import "time"

// This file holds what a person can do with a note once it has been sent.
//
// A tab may be offline, so it names the newest reply that it has had. Its word does not cover any later answer.

// IsUnreadBy reports whether the note is that person's, and has an answer that they have neither seen nor passed over.
func (n *Note) IsUnreadBy(reader Link) bool {
	return n.LinkID == reader.ID && n.Done() && n.ReadAt.IsZero() && !n.IsSettled()
}

// MarkRead records that a note's author has seen its answer, and reports whether that is news.
func (n *Note) MarkRead(reader Link, newestReply int, now time.Time) bool {
	if !n.IsUnreadBy(reader) || !n.wasAnsweredBy(newestReply) {
		return false
	}
	n.ReadAt = now
	return true
}

// Resolve gives an answered note the person's last word, or with undo takes that back. For a note that an agent has
// asked about, this dismisses the question. It reports whether anything changed.
func (n *Note) Resolve(by Link, newestReply int, undo bool, now time.Time) (bool, error) {
	if by.IsGuest() && n.LinkID != by.ID {
		return false, Failf(CodeForbidden, "a guest can resolve only their own notes")
	}
	isResolved := !n.ResolvedAt.IsZero()
	switch {
	case undo && isResolved:
		n.ResolvedAt = time.Time{}
	case !undo && !isResolved && n.wasAnsweredBy(newestReply):
		n.ResolvedAt = now
	default:
		return false, nil
	}
	return true, nil
}

func (n *Note) wasAnsweredBy(order int) bool { return n.Done() && n.ClosedBy <= order }

// Follows reports whether the note carries on from an earlier one: it is a reply to that, or it is a message that may
// answer the agent's question about that in the person's own words.
func (n *Note) Follows(earlier Note) bool {
	if n.ReplyTo == earlier.ID {
		return true
	}
	mayAnswer := n.Visitor() == "" || n.LinkID == earlier.LinkID
	isOpen := earlier.Status() == StatusAsked && !earlier.IsSettled()
	return mayAnswer && isOpen && n.isMessageBegunAfter(earlier.DoneAt)
}

// MayFollow reports whether Follows can be true of any note.
func (n *Note) MayFollow() bool { return n.ReplyTo > 0 || n.isPersonsMessage() }

// isMessageBegunAfter is false for a question that came while the person was typing, which they may not have seen.
func (n *Note) isMessageBegunAfter(asked time.Time) bool {
	return n.isPersonsMessage() && !n.CreatedAt.Before(asked)
}

func (n *Note) isPersonsMessage() bool {
	return n.Kind == KindMessage && n.ReplyTo == 0 && !n.ByPage() && !n.SentByPage
}

// CanRecall reports whether the note could go back to its author's queue, since no agent has ever been handed it.
func (n *Note) CanRecall() bool { return n.Sent() && n.Leases == 0 && !n.Seen() }

// Recall takes a sent note back into its author's queue. Its id is not used again.
func (r *Review) Recall(note *Note) error {
	if err := r.RequireOpen(); err != nil {
		return err
	}
	if !note.CanRecall() {
		return Failf(CodeConflict, "an agent has been given note %d, so it cannot be taken back", note.ID)
	}
	note.State, note.SentAt, note.SentByPage = NoteQueued, time.Time{}, false
	note.ID, note.SentRevision, note.Round, note.FollowedBy = 0, 0, 0, 0
	return nil
}
