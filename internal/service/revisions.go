package service

import (
	"errors"
	"maps"
	"slices"

	"github.com/lavish-editor/lavish/internal/review"
	"github.com/lavish-editor/lavish/internal/subject"
)

// This file turns what a subject captures into revisions. The caller of each function that takes a room holds its lock.

// Prepare records a review's first page ahead of the browser's request for it, and the files as they were first opened.
func (s *Service) Prepare(owner review.Link) error {
	return s.withReview(owner.Key, func(r *room) error {
		if err := s.recordEntry(r); err != nil {
			return err
		}
		_, err := s.ensureRounds(r, owner)
		return err
	})
}

// record returns the newest revision of a page, after adding one if the page has changed.
func (s *Service) record(r *room, page string) (int, error) {
	latest, err := s.latestRevisions(r.key)
	if err != nil {
		return 0, err
	}
	capture, err := r.subject.Capture(page, latest[page], s.wholeHistory(r.key))
	if err != nil {
		return 0, err
	}
	if capture == nil {
		return latest[page].Number, nil
	}
	return s.addRevision(r, *capture)
}

// recordIfReadable returns 0 for a page that cannot be read. The tabs then keep the last version on screen.
func (s *Service) recordIfReadable(r *room, page string) (int, error) {
	revision, err := s.record(r, page)
	if _, unreadable := errors.AsType[*review.Failure](err); unreadable {
		return 0, nil
	}
	return revision, err
}

func (s *Service) recordEntry(r *room) error {
	_, err := s.recordIfReadable(r, r.entry())
	return err
}

// recordServed records those of the pages that have been served before, and returns their revisions. A made-up
// anchor therefore cannot have the server read a file that it would not serve.
func (s *Service) recordServed(r *room, pages []string) (map[string]int, error) {
	revisions := map[string]int{}
	if len(pages) == 0 {
		return revisions, nil
	}
	served, err := s.servedPages(r)
	if err != nil {
		return nil, err
	}
	for _, page := range served {
		if !slices.Contains(pages, page) {
			continue
		}
		if revisions[page], err = s.recordIfReadable(r, page); err != nil {
			return nil, err
		}
	}
	return revisions, nil
}

// servedPages returns the entry, and every other page that has a revision.
func (s *Service) servedPages(r *room) ([]string, error) {
	latest, err := s.latestRevisions(r.key)
	if err != nil {
		return nil, err
	}
	delete(latest, r.entry())
	return append([]string{r.entry()}, slices.Sorted(maps.Keys(latest))...), nil
}

// catchUp starts to watch all of the subject, and records the saves that happened while nobody did.
func (s *Service) catchUp(r *room) error {
	pages, err := s.servedPages(r)
	if err != nil {
		return err
	}
	r.subject.Watch(subject.Interest{Pages: pages, Served: true})
	_, err = s.recordServed(r, pages)
	return err
}

func (s *Service) addRevision(r *room, capture subject.Capture) (int, error) {
	defer s.sweep(r)
	staged, err := s.options.Store.Stage(r.key, capture.Content)
	if err != nil {
		return 0, err
	}
	err = s.commit(r, func(c *change) error { return c.addRevision(capture, staged) })
	if err != nil {
		return 0, err
	}
	s.options.Log.Debug("saved", "file", r.review.File, "page", capture.Page)
	return r.review.LastRevision, nil
}

// sweep frees the content of the revisions that have been dropped, or that failed to be stored.
func (s *Service) sweep(r *room) {
	if err := s.options.Store.Sweep(r.key); err != nil {
		s.options.Log.Warn("free the room of old revisions", "key", r.key, "error", err)
	}
}

func (c *change) addRevision(capture subject.Capture, staged review.Staged) error {
	latest, err := c.tx.LatestRevisions(c.key)
	if err != nil {
		return err
	}
	c.review.LastRevision++
	revision := review.Revision{Number: c.review.LastRevision, Page: capture.Page, Hash: capture.Hash, CreatedAt: c.now}
	c.news.Revisions = append(c.news.Revisions, revision)

	// This comes first, since adding a revision drops old ones that no note needs.
	isReviewersOwn, err := c.settleEdit(revision)
	if err != nil {
		return err
	}
	if _, isSave := latest[capture.Page]; isSave && !isReviewersOwn {
		if err := c.fire((*review.Exchange).NoticeSave); err != nil {
			return err
		}
	}
	if capture.Page == c.entry {
		c.review.Title = review.Clip(capture.Title, review.MaxLabelLength)
		if err := c.tx.DeleteScripts(c.key); err != nil {
			return err
		}
	}
	return c.tx.AddRevision(c.key, revision, staged)
}
