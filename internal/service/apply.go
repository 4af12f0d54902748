package service

import (
	"bytes"
	"errors"

	"github.com/lavish-editor/lavish/internal/page/compare"
	"github.com/lavish-editor/lavish/internal/page/document"
	"github.com/lavish-editor/lavish/internal/page/served"
	"github.com/lavish-editor/lavish/internal/protocol"
	"github.com/lavish-editor/lavish/internal/review"
)

// applyOrUndo is the one place where Lavish writes to an artifact.
func (e *edit) applyOrUndo(link review.Link, request protocol.Apply) error {
	note, err := e.ownNote(link, request.PromptID)
	switch {
	case note == nil || note.Sent() || note.Applied() != request.Undo:
		return err
	case link.IsGuest():
		return link.RequireOwner("change the file")
	case note.Old == "" || note.Target == nil || note.Blank():
		return protocol.Failf(protocol.CodeValidation, "that note changes no text")
	}
	if err := e.review.RequireOpen(); err != nil {
		return err
	}
	if request.Undo {
		return explainRefusal(e.undo(*note), "the edit stays in the file")
	}
	return explainRefusal(e.apply(*note), "your edit stays a suggestion")
}

func explainRefusal(err error, consequence string) error {
	if refusal, refused := errors.AsType[*protocol.Failure](err); refused {
		return protocol.Failf(refusal.Code, "%s, so %s", refusal.Message, consequence)
	}
	return err
}

// apply writes only over the very revision that the person was looking at.
func (e *edit) apply(note review.Note) error {
	appliedTo := note.Revision
	if err := e.retype(&note, note.Revision, note.Old, note.Prompt, nil); err != nil {
		return err
	}
	note.AppliedTo, note.State = appliedTo, protocol.NoteQueued
	return e.saveNote(note)
}

// undo gives back the very bytes if nothing else has changed, and the old words otherwise.
func (e *edit) undo(note review.Note) error {
	current, err := e.syncIfReadable(note.Page)
	if err != nil {
		return err
	}
	var original []byte
	if untouched, err := e.holdSame(current, note.Revision); err != nil {
		return err
	} else if untouched {
		if original, err = e.tx.RevisionContent(e.key, note.AppliedTo); err != nil {
			return err
		}
	}
	if err := e.retype(&note, current, note.Prompt, note.Old, original); err != nil {
		return err
	}
	return e.removeNote(note)
}

func (e *edit) holdSame(a, b int) (bool, error) {
	first, err := e.tx.RevisionContent(e.key, a)
	if err != nil {
		return false, err
	}
	second, err := e.tx.RevisionContent(e.key, b)
	return first != nil && bytes.Equal(first, second), err
}

// retype changes the note's target from old to text in a file that must still
// hold that revision, and points the note at the result. A known result is written as it is.
func (e *edit) retype(note *review.Note, revision int, old, text string, result []byte) error {
	expected, err := e.tx.RevisionContent(e.key, revision)
	if err != nil {
		return err
	}
	at, err := e.place(*note.Anchor(), revision)
	if err != nil {
		return err
	} else if expected == nil || at.Line == 0 && result == nil {
		return served.ErrChanged()
	}
	doc, err := e.document(revision)
	if err != nil {
		return err
	}
	start, end := compare.SpanOf(at.Placement, doc)
	if result == nil {
		if result, err = doc.Rewrite(note.Page, expected, start, end, old, text); err != nil {
			return err
		}
	}
	if err := e.folder.site.Replace(note.Page, expected, result); err != nil {
		return err
	}
	written, err := e.recordContent(note.Page, result, nil)
	if err != nil {
		return err
	}
	if doc, err = e.document(written); err != nil {
		return err
	}
	target := *note.Target
	target.Kind, target.Quote, target.Length = protocol.AnchorText, text, len(document.Squeeze(text))
	start = min(start, len(doc.Text))
	target.Element = doc.Enclosing(start, start+target.Length)
	target.Offset = start - doc.Elements[target.Element].TextStart
	note.Attach(protocol.Anchor{Target: target, Page: note.Page, Revision: written})
	return nil
}
