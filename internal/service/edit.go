package service

import (
	"cmp"
	"time"

	"github.com/lavish-editor/lavish/internal/page/compare"
	"github.com/lavish-editor/lavish/internal/page/markdown"
	"github.com/lavish-editor/lavish/internal/protocol"
	"github.com/lavish-editor/lavish/internal/review"
)

// edit is one transaction on a review, and a record of what to announce.
type edit struct {
	*room
	tx     review.Tx
	review *review.Review
	now    time.Time
	// guest is set while a guest is being shown something.
	guest *review.Link

	// notes holds the last state of each note touched, and nil for a removed one.
	notes     map[noteName]*review.Note
	replies   []review.Reply
	revisions map[string]int
	files     []protocol.LoadedFile
	scripts   []protocol.Script
	issues    []review.Issue
	// drawnBy is the tab that changed a whiteboard.
	drawnBy      string
	snapshotCall string
	// alignments are those made during this edit.
	alignments map[[2]int]*compare.Alignment
	// newsworthy asks for an announcement even when the review's version stays.
	newsworthy bool
	// outlines asks deliver for the page's outline.
	outlines bool
	// taskSaved concerns the dispatcher, and showsTask the tabs.
	taskSaved, showsTask bool
}

type noteName struct {
	promptID string
	linkID   int64
}

func errNoReview() error {
	return protocol.Failf(protocol.CodeNotFound, "there is no review of this file")
}

// commit runs apply in a transaction and then announces what it changed. The
// caller holds the room's lock.
func (r *room) commit(apply func(*edit) error) error {
	e := &edit{room: r, now: r.options.Now(), notes: map[noteName]*review.Note{}, revisions: map[string]int{}}
	var presence protocol.Presence
	var task *protocol.Task
	var changed, listed bool
	err := r.options.Store.Transact(func(tx review.Tx) (err error) {
		if e.review, err = tx.Review(r.key); err != nil {
			return err
		} else if e.review == nil {
			return errNoReview()
		}
		e.tx = tx
		e.followRoot()
		before := *e.review
		if err := apply(e); err != nil {
			return err
		}
		if e.review.Ended() {
			if err := e.dropQuestion(); err != nil {
				return err
			}
		}
		if changed = len(e.notes) > 0 || e.drawnBy != "" || *e.review != before; changed {
			listed = before.EndedBy != e.review.EndedBy || len(e.replies) > 0 || e.touchedSent()
			e.review.Version, e.review.UpdatedAt = e.nextVersion(), e.now
			if err := tx.SaveReview(e.review); err != nil {
				return err
			}
		}
		if len(r.tabs) > 0 {
			presence, err = e.presence()
		}
		if len(r.tabs) > 0 && e.showsTask && err == nil {
			task, err = e.shownTask()
		}
		return err
	})
	if err != nil {
		if len(e.revisions) > 0 {
			r.documents.clear() // it may hold one that was rolled back
		}
		return err
	}
	if changed || e.newsworthy || e.showsTask || len(e.files) > 0 {
		e.announce(presence, task)
	}
	if listed {
		r.markStale(r.key)
	}
	if e.taskSaved {
		r.nudgeDispatcher()
	}
	return nil
}

// touchedSent is false for typing, which changes nothing that a list shows.
func (e *edit) touchedSent() bool {
	for _, note := range e.notes {
		if note != nil && note.Sent() {
			return true
		}
	}
	return false
}

func (e *edit) nextVersion() int { return e.review.Version + 1 }

func (e *edit) presence() (protocol.Presence, error) {
	var listening *review.Listener
	if e.listener != nil {
		listening = &e.listener.Listener
	}
	busyAt, err := e.tx.BusyAt(e.key)
	task, taskErr := e.task()
	return review.PresenceOf(listening, task, busyAt, e.now), cmp.Or(err, taskErr)
}

func (e *edit) saveNote(note review.Note) error {
	if err := e.followNote(note, false); err != nil {
		return err
	}
	note.Version = e.nextVersion()
	if note.Order == 0 {
		note.Order = e.review.NextOrder()
	}
	e.notes[noteName{note.PromptID, note.LinkID}] = &note
	return e.tx.SaveNote(e.key, note)
}

func (e *edit) removeNote(note review.Note) error {
	if err := e.followNote(note, true); err != nil {
		return err
	}
	e.notes[noteName{note.PromptID, note.LinkID}] = nil
	return e.tx.DeleteNote(e.key, note.PromptID)
}

// updateUnanswered applies a rule to each unanswered note and saves those it changed.
func (e *edit) updateUnanswered(rule func(*review.Note) bool) error {
	notes, err := e.tx.Unanswered(e.key)
	for i := 0; err == nil && i < len(notes); i++ {
		if rule(&notes[i]) {
			err = e.saveNote(notes[i])
		}
	}
	return err
}

func (e *edit) announce(presence protocol.Presence, task *protocol.Task) {
	if e.listener != nil {
		e.listener.wake()
	}
	e.tellInboxes()
	if len(e.tabs) == 0 {
		return
	}
	replies, wakes := pageReplies(e.replies), e.wakes()
	for tab := range e.tabs {
		update := protocol.Update{
			Version: e.review.Version, EndedBy: e.review.EndedBy, Verdict: e.review.Verdict, Presence: presence, Replies: replies, Revisions: e.revisions,
			Page: e.review.Page(), Files: e.files, Unreadable: e.folder.unreadablePages(), Scripts: e.scripts, SnapshotCall: e.snapshotCall,
			Issues: pageIssues(e.issues), DrawnBy: e.drawnBy, Task: task, Wakes: wakes,
		}
		for name, note := range e.notes {
			switch mine := name.linkID == tab.link.ID; {
			case note == nil && mine:
				update.Removed = append(update.Removed, name.promptID)
			case note != nil && (mine || note.Sent()):
				update.Notes = append(update.Notes, pageNote(*note, tab.link))
			}
		}
		tab.offer(update)
	}
}

func pageNote(note review.Note, reader review.Link) protocol.Note {
	return protocol.Note{
		PromptID: note.PromptID, State: note.State, Prompt: note.Prompt, Anchor: note.Anchor(), ReplyTo: note.ReplyTo,
		Input: note.Input, Attachments: note.Attachments, Width: note.Width, Author: note.Visitor(), Theirs: note.LinkID != reader.ID,
		FromPage: note.ByPage() || note.SentByPage, Old: note.Old, Applied: note.Applied(), Outcome: note.Outcome, SentRevision: note.SentRevision,
		Version: note.Version, Order: note.Order, ID: note.ID,
		SentAt: millis(note.SentAt), SeenAt: millis(note.SeenAt), WorkingAt: millis(note.WorkingAt), DoneAt: millis(note.DoneAt),
	}
}

func pageReplies(replies []review.Reply) []protocol.Reply {
	rendered := make([]protocol.Reply, len(replies))
	for i, reply := range replies {
		rendered[i] = protocol.Reply{
			Order: reply.Order, HTML: markdown.Reply(reply.Text), At: millis(reply.CreatedAt),
			NoteID: reply.NoteID, Outcome: reply.Outcome, Options: reply.Options,
		}
	}
	return rendered
}

func millis(t time.Time) int64 {
	if t.IsZero() {
		return 0
	}
	return t.UnixMilli()
}
