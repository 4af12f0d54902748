package service

import (
	"fmt"
	"time"

	"github.com/lavish-editor/lavish/internal/review"
	"github.com/lavish-editor/lavish/internal/subject"
)

// Import is a review that another program kept.
type Import struct {
	File string
	// EndedBy is empty for an open review, and UpdatedAt zero if the time of its last change is not known.
	EndedBy   review.Party
	UpdatedAt time.Time
	// Conversation has notes with no place in a review yet: no link, page, id or order.
	Conversation []review.Entry
	// Boards returns the drawings, each at its diagram in a page, which is nil if it cannot be read. It is itself nil
	// for a review with no drawings, whose page then need not be read.
	Boards func(subject.SourceMap) []review.Board
}

// Import adds what a review does not have yet, in one commit.
func (s *Service) Import(from Import) error {
	kind, err := kindFor(s.options.Kinds, from.File)
	if err != nil {
		return err
	}
	name := review.Name{Key: review.Key(from.File), File: from.File}
	return s.withOwnedReview(kind, name, func(r *room, owner review.Link) error {
		// These are decided first, since reading the page changes the review.
		isNew := r.review.Version == 0
		isNewer := isNew || from.UpdatedAt.After(r.review.UpdatedAt)
		boards, err := s.boardsToImport(r, from)
		if err != nil {
			return err
		}
		images := s.imagesToImport(r.key, from.Conversation)
		return s.commit(r, func(c *change) error {
			if isNewer {
				c.review.Resume(true)
				c.review.End(from.EndedBy)
			}
			if err := c.importConversation(owner, from.Conversation, images); err != nil {
				return err
			}
			if isNew && !from.UpdatedAt.IsZero() {
				// The time of the commit becomes the review's last activity.
				c.now = from.UpdatedAt
			}
			return c.importBoards(owner, boards)
		})
	})
}

func (s *Service) boardsToImport(r *room, from Import) ([]review.Board, error) {
	if from.Boards == nil {
		return nil, nil
	}
	revision, err := s.recordIfReadable(r, r.entry())
	if err != nil {
		return nil, err
	}
	source, err := mapOf(r.subject, s.wholeHistory(r.key), revision)
	if err != nil {
		return nil, err
	}
	boards := from.Boards(source)
	for i := range boards {
		boards[i].Revision = revision
	}
	return boards, nil
}

// imagesToImport returns, by id, the notes' images that are still there. Both programs keep them in the same place.
func (s *Service) imagesToImport(key string, conversation []review.Entry) map[string]review.Blob {
	images := map[string]review.Blob{}
	for _, entry := range conversation {
		if entry.Note == nil {
			continue
		}
		for _, image := range entry.Note.Attachments {
			content, size, err := s.blobs.Inspect(key, image.ID)
			if err != nil {
				continue
			}
			images[image.ID] = review.Blob{
				Key: key, ID: image.ID, Type: content.Type, Size: size, Width: content.Width, Height: content.Height,
				Sent: true, UsedAt: s.options.Now(),
			}
		}
	}
	return images
}

func (c *change) importConversation(owner review.Link, entries []review.Entry, images map[string]review.Blob) error {
	replies, err := c.tx.RepliesAfter(c.key, 0)
	if err != nil {
		return err
	}
	nameOf := func(reply review.Reply) string { return fmt.Sprint(reply.CreatedAt.UnixMilli(), reply.Text) }
	known := map[string]bool{}
	for _, reply := range replies {
		known[nameOf(reply)] = true
	}
	for _, entry := range entries {
		switch {
		case entry.Note != nil:
			err = c.importNote(owner, entry.Note.Note, images)
		case !known[nameOf(*entry.Reply)]:
			reply := *entry.Reply
			reply.Order = c.review.NextOrder()
			err = c.saveReply(reply)
		}
		if err != nil {
			return err
		}
	}
	if len(replies) > 0 {
		return nil
	}
	// The person has had these replies in the other program.
	_, err = c.tx.MarkRead(owner, c.review.LastOrder)
	return err
}

func (c *change) importNote(owner review.Link, note review.Note, images map[string]review.Blob) error {
	stored, err := c.tx.Note(c.key, note.PromptID)
	if stored != nil || err != nil {
		return err
	}
	for i, attached := range note.Attachments {
		image, exists := images[attached.ID]
		if !exists {
			continue
		}
		note.Attachments[i] = image.Describe(attached)
		if err := c.tx.SaveBlob(image); err != nil {
			return err
		}
	}
	c.review.LastNoteID++
	note.ID, note.State = c.review.LastNoteID, review.NoteSent
	note.LinkID, note.Author = owner.ID, owner.Name
	note.Page, note.CreatedAt = c.entry, note.SentAt
	// What the files held then is not known, so an answered note cannot be checked, and waits for nobody.
	note.Round, note.ResolvedAt = -1, note.DoneAt
	return c.saveNote(note)
}

func (c *change) importBoards(owner review.Link, boards []review.Board) error {
	for _, board := range boards {
		stored, err := c.tx.Board(owner, board.ID)
		if err != nil {
			return err
		}
		if stored != nil {
			continue
		}
		board.Version = c.nextVersion()
		c.news.DrawnBy = board.Writer
		if err := c.tx.SaveBoard(owner, c.entry, board); err != nil {
			return err
		}
	}
	return nil
}
