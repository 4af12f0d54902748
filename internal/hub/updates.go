package hub

import (
	"slices"
	"time"

	"github.com/lavish-editor/lavish/internal/page/markdown"
	"github.com/lavish-editor/lavish/internal/protocol"
	"github.com/lavish-editor/lavish/internal/review"
	"github.com/lavish-editor/lavish/internal/service"
)

// This file decides what each tab is told. An update is built up from what its role may see, and never by taking
// things out, so that a new field does not reach a guest unless someone adds it here.

// shown is a change, with all that is worked out only once for its tabs.
type shown struct {
	change       service.Changed
	standing     review.Standing
	now          time.Time
	replies      []protocol.Reply
	task         *protocol.Task
	snapshotCall string
}

func (h *Hub) show(change service.Changed) (shown, error) {
	standings, err := h.options.Service.Standings(change.Review.Key)
	if err != nil {
		return shown{}, err
	}
	if len(standings) == 0 {
		return shown{}, review.Failf(review.CodeNotFound, "the review is gone")
	}
	s := shown{change: change, standing: standings[0], now: h.options.Service.Now()}
	for _, reply := range change.Replies {
		s.replies = append(s.replies, protocol.ReplyOf(reply, markdown.Reply(reply.Text)))
	}
	if change.TaskLooksNew && change.Review.LastTask > 0 {
		s.task, err = h.options.ShowTask(change.Review.LastTask)
	}
	return s, err
}

func (s shown) updateFor(link review.Link) protocol.Update {
	update := s.updateForAnyone(link)
	if link.IsGuest() {
		return update
	}
	update.Files = s.change.Subject.Files
	update.Issues = s.change.Issues
	update.Wakes = s.change.Wakes
	update.Task = s.task
	update.SnapshotCall = s.snapshotCall
	return update
}

func (s shown) updateForAnyone(link review.Link) protocol.Update {
	change := s.change
	status := s.standing.Status(link, change.Listener, s.now)
	update := protocol.Update{
		Version:     change.Review.Version,
		EndedBy:     change.Review.EndedBy,
		Verdict:     change.Review.Verdict,
		EndIsKnown:  change.Review.EndIsKnown,
		LastNoteID:  change.Review.LastNoteID,
		Presence:    status.Presence,
		Status:      status,
		Lapsed:      s.standing.Lapsed(link, change.Listener, s.now),
		ReadThrough: s.standing.ReadThrough(link),
		Replies:     s.replies,
		Revisions:   map[string]int{},
		Page:        change.Entry,
		FilesSaved:  change.Subject.FilesSaved,
		Scripts:     change.Scripts,
		DrawnBy:     change.DrawnBy,
	}
	mayKnow := func(name string) bool { return !link.IsGuest() || !change.HasLeft(name) }
	for _, revision := range change.Revisions {
		if mayKnow(revision.Page) {
			update.Revisions[revision.Page] = revision.Number
		}
	}
	for _, page := range change.Subject.Unreadable {
		if mayKnow(page) {
			update.Unreadable = append(update.Unreadable, page)
		}
	}
	for _, file := range change.Subject.Files {
		// The name of a file that failed to load may be one that a guest has no way to know.
		if !file.Failed && mayKnow(file.Name) {
			update.Files = append(update.Files, file)
		}
	}
	// What has not been sent is only its author's to see.
	for _, note := range change.Notes {
		if note.Sent() || note.LinkID == link.ID {
			update.Notes = append(update.Notes, protocol.NoteOf(note, link))
		}
	}
	for _, note := range change.Recalled {
		isSentAgain := func(other review.Note) bool { return other.PromptID == note.PromptID && other.Sent() }
		if note.LinkID != link.ID && !slices.ContainsFunc(change.Notes, isSentAgain) {
			update.Removed = append(update.Removed, note.PromptID)
		}
	}
	for _, note := range change.Removed {
		if note.LinkID == link.ID {
			update.Removed = append(update.Removed, note.PromptID)
		}
	}
	return update
}
