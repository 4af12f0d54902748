package service

import (
	"cmp"
	"fmt"

	"github.com/lavish-editor/lavish/internal/compat"
	"github.com/lavish-editor/lavish/internal/protocol"
	"github.com/lavish-editor/lavish/internal/review"
)

// importSession adds what a review does not have yet, in one commit. It returns what it had to leave out.
func (s *Service) importSession(session compat.Session) (damage, err error) {
	owner, err := s.ensureReview(session.File)
	if err != nil {
		return nil, err
	}
	err = s.change(owner.Key, func(e *edit) error {
		isNew := e.review.Version == 0
		if isNew || session.UpdatedAt.After(e.review.UpdatedAt) {
			if e.review.Resume(true); session.Status == protocol.StatusEnded || session.EndedBy != "" {
				e.review.End(map[bool]protocol.Party{true: protocol.PartyUser, false: protocol.PartyAgent}[session.EndedBy == protocol.PartyUser])
			}
		}
		if err := e.importConversation(owner, session.Conversation(e.now)); err != nil {
			return err
		}
		if isNew && !session.UpdatedAt.IsZero() {
			e.now = session.UpdatedAt.Time // which becomes its last activity
		}
		damage, err = e.importBoards(owner)
		return err
	})
	return damage, err
}

func (e *edit) importConversation(owner review.Link, conversation []compat.Said) error {
	replies, err := e.tx.RepliesAfter(e.key, 0)
	known := map[string]bool{}
	nameOf := func(reply review.Reply) string { return fmt.Sprint(reply.CreatedAt.UnixMilli(), reply.Text) }
	for _, reply := range replies {
		known[nameOf(reply)] = true
	}
	for i := 0; err == nil && i < len(conversation); i++ {
		if said := conversation[i]; said.Note != nil {
			err = e.importNote(owner, *said.Note)
		} else if !known[nameOf(*said.Reply)] {
			said.Reply.Order = e.review.NextOrder()
			e.replies, err = append(e.replies, *said.Reply), e.tx.AddReply(e.key, *said.Reply)
		}
	}
	return err
}

func (e *edit) importNote(owner review.Link, note review.Note) error {
	if stored, err := e.tx.Note(e.key, note.PromptID); stored != nil || err != nil {
		return err
	}
	// Both tools keep images in the same place. One that has expired there shows as expired here.
	for i, image := range note.Attachments {
		if content, size, err := e.blobs.Inspect(e.key, image.ID); err == nil {
			blob := review.Blob{Key: e.key, ID: image.ID, Type: content.Type, Size: size, Width: content.Width, Height: content.Height, Sent: true, UsedAt: e.now}
			if note.Attachments[i], err = blob.Describe(image), e.tx.SaveBlob(blob); err != nil {
				return err
			}
		}
	}
	e.review.LastNoteID++
	note.LinkID, note.Author, note.Page, note.CreatedAt = owner.ID, owner.Name, e.review.Page(), note.SentAt
	note.ID, note.State = e.review.LastNoteID, protocol.NoteSent
	return e.saveNote(note)
}

func (e *edit) importBoards(owner review.Link) (damage, err error) {
	folder := e.options.StateDir.OldWhiteboards(e.key)
	// The page is read only for a review that has drawings.
	if boards, damage := compat.Boards(folder, nil); len(boards) == 0 {
		return damage, nil
	}
	revision, syncErr := e.syncIfReadable(e.review.Page())
	doc, err := e.document(revision)
	if err = cmp.Or(syncErr, err); err != nil {
		return nil, err
	}
	boards, damage := compat.Boards(folder, doc)
	for _, board := range boards {
		stored, err := e.tx.Board(owner, board.ID)
		if stored == nil && err == nil {
			board.Revision, board.Version, e.drawnBy = revision, e.nextVersion(), board.Writer
			err = e.tx.SaveBoard(owner, e.review.Page(), board)
		}
		if err != nil {
			return nil, err
		}
	}
	return damage, nil
}
