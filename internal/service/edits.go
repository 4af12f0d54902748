package service

import (
	"errors"

	"github.com/lavish-editor/lavish/internal/protocol"
	"github.com/lavish-editor/lavish/internal/review"
	"github.com/lavish-editor/lavish/internal/subject"
)

// This file holds how a suggestion is written into the subject, and taken out again. A file cannot be part of a
// transaction, so the intent is stored first, then the file is written, and the revision that results confirms it. A
// server that dies after writing finds that revision when it next reads the page.

// writeEdit applies a tab's write that changes the file. The caller holds the review's lock.
func (s *Service) writeEdit(r *room, link review.Link, write protocol.Write) ([]review.Failure, error) {
	last, err := read(s.options.Store, func(reader review.Reader) (int, error) {
		return reader.LastWrite(link, write.Writer)
	})
	if err != nil || write.Seq <= last {
		return nil, err
	}
	var outcome error
	if review.CheckName("writer", write.Writer) == nil {
		outcome = s.edit(r, link, *write.Apply)
	}
	var refusal *review.Failure
	err = s.commit(r, func(c *change) (err error) {
		refusal, err = c.writeOnce(link, write, func() error { return outcome })
		return err
	})
	if refusal == nil {
		return nil, err
	}
	return []review.Failure{*refusal}, err
}

func (s *Service) edit(r *room, link review.Link, request protocol.Apply) error {
	note, err := s.noteToEdit(link, request)
	if note == nil {
		return err
	}
	if err := r.review.CheckEdit(link, *note); err != nil {
		return err
	}
	// This may confirm the very edit that is asked for, if an earlier server wrote it and died.
	revisions, err := s.recordServed(r, []string{note.Page})
	if err != nil {
		return err
	}
	if note, err = s.noteToEdit(link, request); note == nil {
		return err
	}
	if request.Undo {
		return explainRefusal(s.undo(r, *note, revisions[note.Page]), "the edit stays in the file")
	}
	retyping := subject.Retyping{Anchor: note.Anchor, Revision: revisions[note.Page], Old: note.Old, New: note.Prompt}
	return explainRefusal(s.retype(r, request, retyping), "your edit stays a suggestion")
}

// noteToEdit returns nil if there is nothing left to do.
func (s *Service) noteToEdit(link review.Link, request protocol.Apply) (*review.Note, error) {
	note, err := read(s.options.Store, func(reader review.Reader) (*review.Note, error) {
		return ownNote(reader, link, request.PromptID)
	})
	if note == nil || note.Sent() || note.Applied() != request.Undo {
		return nil, err
	}
	return note, nil
}

func explainRefusal(err error, consequence string) error {
	if refusal, refused := errors.AsType[*review.Failure](err); refused {
		return review.Failf(refusal.Code, "%s, so %s", refusal.Message, consequence)
	}
	return err
}

// undo gives back the very bytes if nothing else has changed, and the old words otherwise.
func (s *Service) undo(r *room, note review.Note, current int) error {
	retyping := subject.Retyping{Anchor: note.Anchor, Revision: current, Old: note.Prompt, New: note.Old}
	history := s.wholeHistory(r.key)
	var revisions [3]*review.Revision
	for i, number := range []int{note.AppliedTo, note.Revision, current} {
		revision, err := history.Revision(number)
		if err != nil {
			return err
		}
		revisions[i] = revision
	}
	original, written, present := revisions[0], revisions[1], revisions[2]
	isUntouched := written != nil && present != nil && written.Hash == present.Hash
	if isUntouched && original != nil {
		retyping.Restore = original.Number
	}
	return s.retype(r, protocol.Apply{PromptID: note.PromptID, Undo: true}, retyping)
}

func (s *Service) retype(r *room, request protocol.Apply, retyping subject.Retyping) error {
	editor, edits := r.subject.(subject.Editor)
	if !edits {
		return review.Failf(review.CodeValidation, "Lavish cannot write to what is under review here")
	}
	edit, err := editor.PlanEdit(s.wholeHistory(r.key), retyping)
	if err != nil {
		return err
	}
	intent := review.PendingEdit{
		PromptID: request.PromptID, Undo: request.Undo,
		Page: edit.After.Page, Hash: edit.After.Hash, Target: edit.Target,
	}
	if err := s.setPendingEdit(r.key, &intent); err != nil {
		return err
	}
	if err := editor.Write(edit); err != nil {
		if failure := s.setPendingEdit(r.key, nil); failure != nil {
			return failure
		}
		return err
	}
	_, err = s.addRevision(r, edit.After)
	return err
}

func (s *Service) setPendingEdit(key string, edit *review.PendingEdit) error {
	return s.options.Store.Transact(func(tx review.Tx) error { return tx.SetPendingEdit(key, edit) })
}

// settleEdit reports whether a new revision is the result of the pending edit, and if so confirms that. Any other
// revision of its page means that the edit was never written.
func (c *change) settleEdit(revision review.Revision) (bool, error) {
	edit, err := c.tx.PendingEdit(c.key)
	if edit == nil || edit.Page != revision.Page {
		return false, err
	}
	if err := c.tx.SetPendingEdit(c.key, nil); err != nil {
		return false, err
	}
	if edit.Hash != revision.Hash {
		return false, nil
	}
	note, err := c.tx.Note(c.key, edit.PromptID)
	if note == nil || note.Sent() {
		return true, err
	}
	if edit.Undo {
		return true, c.removeNote(*note)
	}
	// The new revision is not stored yet, so the latest is the one that was written over.
	latest, err := c.tx.LatestRevisions(c.key)
	if err != nil {
		return false, err
	}
	note.ConfirmEdit(*edit, latest[revision.Page].Number, revision.Number)
	return true, c.saveNote(*note)
}
