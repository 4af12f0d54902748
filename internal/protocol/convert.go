package protocol

import (
	"cmp"
	"path/filepath"
	"slices"
	"time"

	"github.com/lavish-editor/lavish/internal/review"
)

// This file holds the conversions between the domain and the wire.

// Millis writes a time as milliseconds since 1970, and the zero time as 0.
func Millis(t time.Time) int64 {
	if t.IsZero() {
		return 0
	}
	return t.UnixMilli()
}

// Domain returns the anchor as the rules know it. A tab's anchor has one part.
func (a Anchor) Domain() review.Anchor {
	return review.Anchor{Page: a.Page, Revision: a.Revision, Parts: []review.Target{a.Target}}
}

func anchorOf(anchor review.Anchor) *Anchor {
	target := anchor.Target()
	if target == nil {
		return nil
	}
	return &Anchor{Target: *target, Page: anchor.Page, Revision: anchor.Revision}
}

// NoteOf returns a note as the holder of a link sees it.
func NoteOf(note review.Note, reader review.Link) Note {
	return Note{
		PromptID:     note.PromptID,
		State:        note.State,
		Prompt:       note.Prompt,
		Anchor:       anchorOf(note.Anchor),
		ReplyTo:      note.ReplyTo,
		Input:        note.Input,
		Attachments:  note.Attachments,
		Width:        note.Width,
		Author:       note.Visitor(),
		Theirs:       note.LinkID != reader.ID,
		FromPage:     note.ByPage() || note.SentByPage,
		Old:          note.Old,
		Applied:      note.Applied(),
		Outcome:      note.Outcome,
		Intent:       note.Intent,
		Blocking:     note.Blocking,
		Status:       note.Status(),
		Group:        note.GroupFor(reader),
		ClosedBy:     note.ClosedBy,
		Evidence:     note.EvidenceFor(reader),
		FollowedBy:   note.FollowedBy,
		Unread:       note.IsUnreadBy(reader),
		CanRecall:    note.LinkID == reader.ID && note.CanRecall(),
		ResolvedAt:   Millis(note.ResolvedAt),
		SentRevision: note.SentRevision,
		Version:      note.Version,
		Order:        note.Order,
		ID:           note.ID,
		SentAt:       Millis(note.SentAt),
		SeenAt:       Millis(note.SeenAt),
		WorkingAt:    Millis(note.WorkingAt),
		DoneAt:       Millis(note.DoneAt),
	}
}

// ReplyOf returns a reply for a tab, given its text as HTML.
func ReplyOf(reply review.Reply, html string) Reply {
	return Reply{
		Order: reply.Order, HTML: html, At: Millis(reply.CreatedAt),
		NoteID: reply.NoteID, Outcome: reply.Outcome, Options: reply.Options,
		IsOpen: reply.IsOpenAsk(), AnsweredBy: reply.AnsweredBy, Dismissed: reply.Dismissed,
	}
}

// TaskOf returns a task of the review of file, without its log. place is its place in the queue.
func TaskOf(task review.Task, file string, place int, now time.Time) Task {
	return Task{
		ID: task.ID, File: file, State: task.State, Place: place, Notes: task.Notes, Reason: task.Reason,
		ElapsedMS: task.ElapsedMS(now), Deadline: Millis(task.Deadline), ChangedAt: Millis(task.ChangedAt),
	}
}

// ClosedOf tells an agent which notes its reply has closed.
func ClosedOf(notes []review.Note) Closed {
	closed := Closed{Closed: []int{}, Unchanged: []int{}}
	for _, note := range notes {
		// A note that was asked about goes on, with its answer.
		if note.Outcome != review.OutcomeQuestion {
			closed.Closed = append(closed.Closed, note.ID)
		}
		if note.IsUnchanged() {
			closed.Unchanged = append(closed.Unchanged, note.ID)
		} else if note.Doubt() != "" {
			closed.Doubtful = append(closed.Doubtful, note.ID)
		}
	}
	slices.Sort(closed.Doubtful)
	slices.Sort(closed.Closed)
	slices.Sort(closed.Unchanged)
	return closed
}

// InboxRowOf returns a review's row in the inbox.
func InboxRowOf(standing review.Standing, listener *review.Listener, now time.Time) InboxRow {
	owner := standing.Owner()
	return InboxRow{
		Key:      standing.Key,
		Title:    cmp.Or(standing.Title, filepath.Base(standing.File)),
		Name:     filepath.Base(standing.File),
		Folder:   filepath.Dir(standing.File),
		Path:     Link("", standing.Key, owner.Token),
		Status:   standing.Status(owner, listener, now),
		Lapsed:   standing.Lapsed(owner, listener, now),
		EndedBy:  standing.EndedBy,
		Verdict:  standing.Verdict,
		ActiveAt: standing.UpdatedAt.UnixMilli(),
	}
}

// StatusOf says in one word how a review in a list stands.
func StatusOf(summary review.Summary) Status {
	switch {
	case summary.EndedBy != "":
		return StatusEnded
	case summary.Pending > 0:
		return StatusFeedback
	}
	return StatusOpen
}
