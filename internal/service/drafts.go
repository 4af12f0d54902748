package service

import (
	"github.com/lavish-editor/lavish/internal/protocol"
	"github.com/lavish-editor/lavish/internal/review"
)

// This file holds the notes that have not been sent yet.

// ownNote returns the author's note of that name, or nil if nobody has one.
func ownNote(reader review.Reader, link review.Link, promptID string) (*review.Note, error) {
	if err := review.CheckName("prompt_id", promptID); err != nil {
		return nil, err
	}
	note, err := reader.Note(link.Key, promptID)
	if note != nil && note.LinkID != link.ID {
		return nil, review.Failf(review.CodeForbidden, "prompt_id %s belongs to someone else", promptID)
	}
	return note, err
}

// newNote returns a message about the subject as the server last saw it.
func (c *change) newNote(link review.Link, promptID, prompt string) (review.Note, error) {
	latest, err := c.tx.LatestRevisions(c.key)
	return review.Note{
		PromptID: promptID, LinkID: link.ID, Author: link.Name, Tag: review.TagMessage, Prompt: prompt,
		Anchor: review.Anchor{Page: c.entry, Revision: latest[c.entry].Number}, CreatedAt: c.now,
	}, err
}

// put is allowed in an ended review too. The note cannot be sent there, but it is kept.
func (c *change) put(link review.Link, writer string, put protocol.Put) error {
	if put.State != review.NoteDraft && put.State != review.NoteQueued {
		return review.Failf(review.CodeValidation, "a note is stored as %s or %s", review.NoteDraft, review.NoteQueued)
	}
	stored, err := ownNote(c.tx, link, put.PromptID)
	if err != nil {
		return err
	}
	note, err := c.noteOf(link, put)
	if err != nil {
		return err
	}
	note.Writer = writer
	if stored != nil {
		return c.merge(*stored, note, put.Base)
	}
	if put.Order > 0 && put.Order <= c.review.LastOrder {
		note.Order = put.Order
	}
	return c.saveNote(note)
}

func (c *change) merge(stored, incoming review.Note, base int) error {
	for _, kept := range review.Merge(stored, incoming, base) {
		if kept.PromptID != incoming.PromptID {
			earlier, err := c.tx.Note(c.key, kept.PromptID)
			if err != nil {
				return err
			}
			if earlier != nil {
				// These very words have been set aside before.
				continue
			}
		}
		if err := c.saveNote(kept); err != nil {
			return err
		}
	}
	return nil
}

func (c *change) noteOf(link review.Link, put protocol.Put) (review.Note, error) {
	note, err := c.newNote(link, put.PromptID, put.Prompt)
	if err != nil {
		return note, err
	}
	note.State, note.ReplyTo, note.Old, note.Width = put.State, put.ReplyTo, put.Old, put.Width
	if err := note.SetIntent(put.Intent, put.Blocking); err != nil {
		return note, err
	}
	if put.Anchor != nil {
		anchor := put.Anchor.Domain()
		if anchor.Page, err = c.pageOf(anchor.Revision, anchor.Page); err != nil {
			return note, err
		}
		note.Attach(anchor)
	}
	if put.Input != nil {
		input := *put.Input
		if put.Anchor != nil && input.Page == put.Anchor.Page {
			input.Page = note.Page // The root may have moved while this write was on its way.
		}
		if link.IsGuest() {
			input.Issues = nil
		}
		if err := note.SetInput(input); err != nil {
			return note, err
		}
	}
	if err := note.SetAttachments(put.Attachments); err != nil {
		return note, err
	}
	_, err = c.resolveAttachments(&note)
	return note, err
}

// pageOf returns the page of a revision, which knows its name even if the root has moved since.
func (c *change) pageOf(number int, otherwise string) (string, error) {
	revision, err := c.tx.Revision(c.key, number)
	if revision == nil {
		return otherwise, err
	}
	return revision.Page, nil
}

func (c *change) remove(link review.Link, writer string, remove protocol.Remove) error {
	note, err := ownNote(c.tx, link, remove.PromptID)
	if note == nil || !note.Removable(writer, remove.Base) {
		return err
	}
	return c.removeNote(*note)
}
