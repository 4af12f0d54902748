package service

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"

	"github.com/lavish-editor/lavish/internal/document"
	"github.com/lavish-editor/lavish/internal/protocol"
	"github.com/lavish-editor/lavish/internal/review"
)

// Page records the bytes that are about to be served as a revision, so that
// notes made on them can be placed later, and returns them mapped.
func (s *Service) Page(key, page string, content []byte) (doc *document.Document, revision int, err error) {
	err = s.change(key, func(e *edit) error {
		if len(e.tabs) > 0 {
			e.watch(e.review, page)
		}
		if revision, err = e.record(page, content); err != nil {
			return err
		}
		doc, err = e.document(revision)
		return err
	})
	return doc, revision, err
}

// record returns the number of the revision with this content, adding one if
// the page has changed.
func (e *edit) record(page string, content []byte) (int, error) {
	latest, err := e.tx.LatestRevisions(e.key)
	if err != nil {
		return 0, err
	}
	sum := sha256.Sum256(content)
	revision := review.Revision{Page: page, Hash: hex.EncodeToString(sum[:]), CreatedAt: e.now}
	previous, known := latest[page]
	if previous.Hash == revision.Hash {
		return previous.Number, nil
	}
	e.review.LastRevision++
	revision.Number = e.review.LastRevision
	e.revisions[page] = revision.Number
	if known {
		e.options.Log.Debug("saved", "file", e.review.Path(page), "revision", revision.Number)
		if err := e.updateUnanswered(func(note *review.Note) bool { return note.NoticeSave(e.now) }); err != nil {
			return 0, err
		}
	}
	return revision.Number, e.tx.AddRevision(e.key, revision, content)
}

// syncIfReadable records the page as it is on disk. It returns 0 for a file
// that is missing or empty, as one is in the middle of a save.
func (e *edit) syncIfReadable(page string) (int, error) {
	content, err := document.Read(e.review.Path(page))
	if _, unreadable := errors.AsType[*protocol.Failure](err); unreadable || len(content) == 0 {
		return 0, nil
	}
	return e.record(page, content)
}

// catchUp starts to watch the review's pages and records the saves that
// happened while nobody did.
func (e *edit) catchUp() error {
	pages, err := e.tx.LatestRevisions(e.key)
	if err != nil {
		return err
	}
	pages[e.review.Page()] = review.Revision{}
	for page := range pages {
		e.watch(e.review, page)
		if _, err := e.syncIfReadable(page); err != nil {
			return err
		}
	}
	return nil
}

func (r *room) watch(of *review.Review, page string) {
	if r.watches[page] != nil {
		return
	}
	stop, err := r.watcher.Watch(of.Path(page), func() {
		r.locked(func() {
			if r.watches[page] == nil {
				return
			}
			r.commitOrLog("record a save", func(e *edit) error {
				_, err := e.syncIfReadable(page)
				return err
			})
		})
	})
	if err != nil {
		r.options.Log.Warn("saves will not show until the page is reloaded", "file", of.Path(page), "error", err)
		return
	}
	r.watches[page] = stop
}

func (r *room) unwatchIfIdle() {
	if len(r.tabs) > 0 || r.listener != nil {
		return
	}
	for _, stop := range r.watches {
		stop()
	}
	clear(r.watches)
}
