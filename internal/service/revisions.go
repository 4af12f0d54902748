package service

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"time"

	"github.com/lavish-editor/lavish/internal/page/document"
	"github.com/lavish-editor/lavish/internal/page/served"
	"github.com/lavish-editor/lavish/internal/protocol"
	"github.com/lavish-editor/lavish/internal/review"
)

// record returns the page's revision, adding one if the file has changed. For a
// file that looks half-written it returns the one before, and looks again later.
func (e *edit) record(file *served.File) (int, error) {
	content, err := file.ReadAll()
	if err != nil {
		return 0, err
	}
	return e.recordContent(file.Name, content, file)
}

// recordContent takes the file that content was read from, or nil for what the reviewer has just written.
func (e *edit) recordContent(page string, content []byte, file *served.File) (int, error) {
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
	doc := document.Parse(page, content)
	if known && file != nil {
		if settled, err := e.hasSettled(file, previous.Number, doc); !settled {
			return previous.Number, err
		}
		e.options.Log.Debug("saved", "file", file.Path)
		if err := e.updateUnanswered(func(note *review.Note) bool { return note.NoticeSave(e.now) }); err != nil {
			return 0, err
		}
	}
	e.review.LastRevision++
	revision.Number = e.review.LastRevision
	e.revisions[page] = revision.Number
	e.documents.add(revision.Number, doc)
	if page == e.review.Page() {
		e.review.Title = review.Clip(doc.Title(), protocol.MaxLabelLength)
		e.watchRoot(doc.WatchesRoot)
		if err := e.tx.DeleteScripts(e.key); err != nil {
			return 0, err
		}
	}
	return revision.Number, e.tx.AddRevision(e.key, revision, content)
}

func (e *edit) hasSettled(file *served.File, previous int, next *document.Document) (bool, error) {
	before, err := e.document(previous)
	if err != nil {
		return false, err
	}
	// The file's time is taken again, since a write may have come after it was opened.
	info, err := file.Stat()
	if err != nil {
		return false, err
	}
	wait := document.Settling(before, next) - time.Since(info.ModTime()).Abs()
	if wait <= 0 {
		return true, nil
	}
	r, page := e.room, file.Name
	time.AfterFunc(wait, func() { r.ifWatching(watchKey{name: page, asPage: true}, syncing(page)) })
	return false, nil
}

func syncing(page string) func(*edit) error {
	return func(e *edit) error {
		_, err := e.syncIfReadable(page)
		return err
	}
}

// syncIfReadable records the page as it is on disk. For one that cannot be read
// it returns 0, and tells the tabs, which keep the last version on screen.
func (e *edit) syncIfReadable(page string) (revision int, err error) {
	file, err := e.folder.site.Reopen(page)
	if err == nil {
		defer func() { _ = file.Close() }()
		revision, err = e.record(file)
	}
	_, unreadable := errors.AsType[*protocol.Failure](err)
	if unreadable != e.folder.unreadable[page] {
		e.folder.unreadable[page], e.newsworthy = unreadable, true
	}
	if unreadable {
		return 0, nil
	}
	return revision, err
}

// catchUp starts to watch the review's files and records the saves that
// happened while nobody did.
func (e *edit) catchUp() error {
	pages, err := e.tx.LatestRevisions(e.key)
	if err != nil {
		return err
	}
	pages[e.review.Page()] = review.Revision{}
	for page := range pages {
		e.watchPage(page)
		revision, err := e.syncIfReadable(page)
		if err != nil {
			return err
		}
		if page == e.review.Page() {
			doc, err := e.document(revision)
			if err != nil {
				return err
			}
			e.watchRoot(doc != nil && doc.WatchesRoot)
		}
	}
	for name := range e.folder.loaded {
		e.watchFile(name)
		e.restamp(name)
	}
	return nil
}
