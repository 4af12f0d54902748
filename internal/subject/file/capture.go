package file

import (
	"errors"
	"time"

	"github.com/lavish-editor/lavish/internal/page/document"
	"github.com/lavish-editor/lavish/internal/page/served"
	"github.com/lavish-editor/lavish/internal/review"
	"github.com/lavish-editor/lavish/internal/subject"
)

// Capture implements subject.Subject. It leaves out a file that looks half-written, and reports it again later.
func (f *File) Capture(page string, newest review.Revision, history subject.History) (*subject.Capture, error) {
	capture, err := f.capture(page, newest, history)
	_, unreadable := errors.AsType[*review.Failure](err)
	f.setUnreadable(page, unreadable)
	return capture, err
}

func (f *File) capture(page string, newest review.Revision, history subject.History) (*subject.Capture, error) {
	file, err := f.folder.Reopen(page)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	bytes, err := file.ReadAll()
	if err != nil {
		return nil, err
	}
	capture := subject.Capture{Page: page, Hash: hashOf(bytes), Content: bytes}
	isNew := capture.Hash != newest.Hash
	if !isNew && !f.needsToLearn(capture) {
		return nil, nil
	}

	doc := f.parse(capture)
	if isNew && newest.Number > 0 {
		wait, err := f.timeToSettle(file, doc, &newest, history)
		if err != nil {
			return nil, err
		}
		if wait > 0 {
			time.AfterFunc(wait, func() { f.pageSaved(page) })
			return nil, nil
		}
	}
	f.learn(capture, doc)
	if !isNew {
		return nil, nil
	}
	capture.Title = doc.Title()
	return &capture, nil
}

// timeToSettle returns how much longer the file must stay as it is before it counts as a whole save.
func (f *File) timeToSettle(
	file *served.File, doc *document.Document, newest *review.Revision, history subject.History,
) (time.Duration, error) {
	before, err := f.documentOf(history, newest)
	if err != nil {
		return 0, err
	}
	// The file's time is taken again, since a write may have come after it was opened.
	info, err := file.Stat()
	if err != nil {
		return 0, err
	}
	return document.Settling(before, doc) - time.Since(info.ModTime()).Abs(), nil
}

// needsToLearn reports whether a page has to be parsed though it has not changed, to learn what to watch.
func (f *File) needsToLearn(capture subject.Capture) bool {
	f.mu.Lock()
	defer f.mu.Unlock()
	return capture.Page == f.entry && f.watchesServed && capture.Hash != f.entryHash
}

// learn follows the entry's wish to reload on a change to any file beside it.
func (f *File) learn(capture subject.Capture, doc *document.Document) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if capture.Page == f.entry {
		f.entryHash, f.wantsRoot = capture.Hash, doc.WatchesRoot
		f.watchRoot()
	}
}

func (f *File) setUnreadable(page string, unreadable bool) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if unreadable == f.unreadable[page] {
		return
	}
	f.news.Any = true
	if unreadable {
		f.unreadable[page] = true
	} else {
		delete(f.unreadable, page)
	}
}
