package service

import (
	"cmp"
	"errors"
	"slices"

	"github.com/lavish-editor/lavish/internal/protocol"
	"github.com/lavish-editor/lavish/internal/review"
)

// Write applies a tab's writes, skipping those applied before. A write that a
// rule refuses changes nothing and does not hold up the ones behind it.
func (s *Service) Write(link review.Link, writes []protocol.Write) (result protocol.WriteResult, err error) {
	var committed *review.Review
	err = s.change(link.Key, func(e *edit) error {
		committed = e.review
		for _, write := range writes {
			err := e.write(link, write)
			if refusal, refused := errors.AsType[*protocol.Failure](err); refused {
				result.Refused = append(result.Refused, *refusal)
			} else if err != nil {
				return err
			}
		}
		return nil
	})
	if err == nil {
		result.Version = committed.Version
	}
	return result, err
}

func (e *edit) write(link review.Link, write protocol.Write) error {
	if err := review.CheckName("writer", write.Writer); err != nil {
		return err
	}
	if fresh, err := e.tx.Advance(e.key, link.ID, write.Writer, write.Seq); !fresh {
		return err
	}
	switch {
	case write.Put != nil:
		return e.put(link, write.Writer, *write.Put)
	case write.Remove != nil:
		return e.remove(link, write.Writer, *write.Remove)
	case write.Apply != nil:
		return e.applyOrUndo(link, *write.Apply)
	case write.Draw != nil:
		return e.draw(link, write.Writer, *write.Draw)
	case write.Dismiss != nil && link.IsGuest():
		return link.RequireOwner("dismiss layout issues")
	case write.Dismiss != nil:
		_, err := e.updateIssues([]string{write.Dismiss.IssueID}, func(issue *review.Issue) error {
			issue.Dismiss()
			return nil
		})
		return err
	case write.Send != nil:
		return e.sendStored(link, *write.Send)
	}
	return protocol.Failf(protocol.CodeValidation, "a write needs one of put, remove, apply, draw, dismiss and send")
}

// ownNote returns the author's note of that name, or nil if nobody has one.
func (e *edit) ownNote(link review.Link, promptID string) (*review.Note, error) {
	if err := review.CheckName("prompt_id", promptID); err != nil {
		return nil, err
	}
	note, err := e.tx.Note(e.key, promptID)
	if note != nil && note.LinkID != link.ID {
		return nil, protocol.Failf(protocol.CodeForbidden, "prompt_id %s belongs to someone else", promptID)
	}
	return note, err
}

// newNote returns a message about the artifact as the server last saw it.
func (e *edit) newNote(link review.Link, promptID, prompt string) (review.Note, error) {
	latest, err := e.tx.LatestRevisions(e.key)
	return review.Note{
		PromptID: promptID, LinkID: link.ID, Author: link.Name, Tag: review.TagMessage, Prompt: prompt,
		Page: e.review.Page(), Revision: latest[e.review.Page()].Number, CreatedAt: e.now,
	}, err
}

// put is allowed in an ended review too: it cannot be sent, but it is kept.
func (e *edit) put(link review.Link, writer string, put protocol.Put) error {
	if put.State != protocol.NoteDraft && put.State != protocol.NoteQueued {
		return protocol.Failf(protocol.CodeValidation, "a note is stored as %s or %s", protocol.NoteDraft, protocol.NoteQueued)
	}
	stored, err := e.ownNote(link, put.PromptID)
	if err != nil {
		return err
	}
	note, err := e.noteOf(link, put)
	if err != nil {
		return err
	}
	note.Writer = writer
	if stored == nil {
		if put.Order > 0 && put.Order <= e.review.LastOrder {
			note.Order = put.Order
		}
		return e.saveNote(note)
	}
	for _, kept := range review.Merge(*stored, note, put.Base) {
		if kept.PromptID != put.PromptID {
			if earlier, err := e.tx.Note(e.key, kept.PromptID); err != nil {
				return err
			} else if earlier != nil {
				continue
			}
		}
		if err := e.saveNote(kept); err != nil {
			return err
		}
	}
	return nil
}

func (e *edit) noteOf(link review.Link, put protocol.Put) (review.Note, error) {
	note, err := e.newNote(link, put.PromptID, put.Prompt)
	if err != nil {
		return note, err
	}
	note.State, note.ReplyTo, note.Old, note.Width = put.State, put.ReplyTo, put.Old, put.Width
	if put.Anchor != nil {
		// The revision knows its page's name even if the root has moved since.
		if revision, err := e.tx.Revision(e.key, put.Anchor.Revision); err != nil {
			return note, err
		} else if revision != nil {
			put.Anchor.Page = revision.Page
		}
		note.Attach(*put.Anchor)
	}
	if put.Input != nil {
		if link.IsGuest() {
			put.Input.Issues = nil
		}
		if err := note.SetInput(*put.Input); err != nil {
			return note, err
		}
	}
	if err := note.SetAttachments(put.Attachments); err != nil {
		return note, err
	}
	_, err = e.resolveAttachments(&note)
	return note, err
}

func (e *edit) remove(link review.Link, writer string, remove protocol.Remove) error {
	note, err := e.ownNote(link, remove.PromptID)
	if note == nil || note.Sent() || note.Applied() || note.ChangedElsewhere(writer, remove.Base) {
		return err
	}
	return e.removeNote(*note)
}

func (e *edit) sendStored(link review.Link, send protocol.Send) error {
	if err := review.CheckSendSize(len(send.PromptIDs)); err != nil {
		return err
	}
	var batch, blank []review.Note
	for i, promptID := range send.PromptIDs {
		note, err := e.ownNote(link, promptID)
		switch {
		case err != nil:
			return err
		case note == nil || note.Sent() || slices.Contains(send.PromptIDs[:i], promptID):
		case note.Blank():
			blank = append(blank, *note)
		default:
			note.SentByPage = send.ByPage
			batch = append(batch, *note)
		}
	}
	if send.Verdict != "" {
		if err := e.review.RequireOpen(); err != nil {
			return err
		}
	}
	if _, err := e.accept(link, batch, send.End); err != nil {
		return err
	}
	if send.End && send.Verdict == protocol.Approved {
		e.review.Verdict = protocol.Approved
	}
	for _, note := range blank {
		if err := e.removeNote(note); err != nil {
			return err
		}
	}
	return nil
}

// accept sends a batch and returns it numbered. Edits that are in the file go
// with any send, or the agent would write over them.
func (e *edit) accept(link review.Link, batch []review.Note, end bool) ([]review.Note, error) {
	unsent, err := e.tx.Unsent(e.key, link.ID)
	if err = cmp.Or(err, e.admitSend(link, len(batch), end)); err != nil {
		return nil, err
	}
	edits := slices.DeleteFunc(unsent, func(note review.Note) bool {
		named := func(other review.Note) bool { return other.PromptID == note.PromptID }
		return !note.Applied() || e.review.Ended() || slices.ContainsFunc(batch, named)
	})
	mayWake := len(batch) > 0 && !link.IsGuest()
	batch = append(edits, batch...)
	for i := range batch {
		if err := e.claimAttachments(&batch[i]); err != nil {
			return nil, err
		}
	}
	if err := e.review.Accept(batch, e.now); err != nil {
		return nil, err
	}
	for _, note := range batch {
		if err := e.saveNote(note); err != nil {
			return nil, err
		}
	}
	if end && !e.review.Ended() {
		e.review.End(protocol.PartyUser)
	}
	if mayWake {
		return batch, e.wake()
	}
	return batch, nil
}
