package service

import (
	"github.com/lavish-editor/lavish/internal/config"
	"github.com/lavish-editor/lavish/internal/page/compare"
	"github.com/lavish-editor/lavish/internal/page/document"
	"github.com/lavish-editor/lavish/internal/review"
	"github.com/lavish-editor/lavish/internal/service/blob"
)

// Archive reads reviews and changes nothing, so it also works beside a server, or with none.
type Archive struct {
	Store    review.Store
	StateDir config.StateDir
}

// Archive returns the service's own.
func (s *Service) Archive() Archive { return Archive{s.options.Store, s.options.StateDir} }

// Review returns a review, or NOT_FOUND.
func (a Archive) Review(key string) (found review.Review, err error) {
	err = a.Store.Transact(func(tx review.Tx) error {
		stored, err := tx.Review(key)
		if err == nil && stored == nil {
			return errNoReview()
		} else if err == nil {
			found = *stored
		}
		return err
	})
	return found, err
}

// Record returns a review's conversation, with the notes on one page placed in the given version of it.
func (a Archive) Record(key, page string, doc *document.Document) (record review.Record, err error) {
	found, err := a.Review(key)
	if err != nil {
		return record, err
	}
	record.EndedBy, record.Verdict = found.EndedBy, found.Verdict
	err = a.Store.Transact(func(tx review.Tx) error {
		notes, replies, _, err := tx.Conversation(key, 0)
		record.Threads = review.Threads(notes, replies)
		return err
	})
	placer := placer{Archive: a, key: key, page: page, doc: doc}
	for i := 0; err == nil && i < len(record.Threads); i++ {
		err = placer.complete(&record.Threads[i])
	}
	return record, err
}

// placer keeps one alignment, since notes come in the order of their revisions.
type placer struct {
	Archive
	key, page string
	doc       *document.Document
	revision  int
	alignment *compare.Alignment
}

func (p *placer) complete(thread *review.Thread) error {
	var last *review.Note
	for i, said := range thread.Said {
		if said.Note == nil {
			continue
		}
		last = said.Note
		for _, attached := range last.Attachments {
			thread.Said[i].Paths = append(thread.Said[i].Paths, blob.Folder(p.StateDir.Attachments()).Path(p.key, attached.ID))
		}
	}
	if last == nil || last.Target == nil || last.Page != p.page {
		return nil
	}
	if last.Revision != p.revision {
		var content []byte
		if err := p.Store.Transact(func(tx review.Tx) (err error) {
			content, err = tx.RevisionContent(p.key, last.Revision)
			return err
		}); err != nil {
			return err
		}
		if p.revision, p.alignment = last.Revision, nil; content != nil {
			p.alignment = compare.Align(document.Parse(p.page, content), p.doc)
		}
	}
	if p.alignment == nil {
		thread.Placement = compare.Search(*last.Target, p.doc)
	} else {
		thread.Placement = p.alignment.Place(*last.Target)
	}
	return nil
}
