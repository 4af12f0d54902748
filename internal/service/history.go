package service

import (
	"github.com/lavish-editor/lavish/internal/review"
	"github.com/lavish-editor/lavish/internal/subject"
)

// history is the revisions of one review, as one request sees them. It is for one goroutine.
type history struct {
	store review.Store
	key   string
	// since keeps from a guest what was taken out of a page before that revision, when they were invited.
	since int
	// withholds keeps whole pages from a guest. It is nil for anyone else.
	withholds func(page string) bool
	// known saves a query for each anchor of a request.
	known map[int]*review.Revision
}

func newHistory(store review.Store, key string) *history {
	return &history{store: store, key: key, known: map[int]*review.Revision{}}
}

// wholeHistory is what the owner and the agent may see.
func (s *Service) wholeHistory(key string) *history { return newHistory(s.options.Store, key) }

func (s *Service) historyFor(link review.Link, of subject.Subject) *history {
	h := s.wholeHistory(link.Key)
	if link.IsGuest() {
		h.since, h.withholds = link.Since, h.leftPagesOf(of)
	}
	return h
}

// leftPagesOf returns the test for the pages that are no longer part of a review. One that cannot be checked counts.
func (h *history) leftPagesOf(of subject.Subject) func(page string) bool {
	return func(page string) bool {
		linker, links := of.(subject.Linker)
		if !links {
			return false
		}
		hasLeft, err := linker.HasLeft(h, page)
		return hasLeft || err != nil
	}
}

// RouteTo implements subject.Routes.
func (h *history) RouteTo(name string) (review.Route, error) {
	return read(h.store, func(reader review.Reader) (review.Route, error) { return reader.RouteTo(h.key, name) })
}

// Revision implements subject.History.
func (h *history) Revision(number int) (*review.Revision, error) {
	if revision, found := h.known[number]; found {
		return revision, nil
	}
	revision, err := read(h.store, func(reader review.Reader) (*review.Revision, error) {
		revision, err := reader.Revision(h.key, number)
		if revision == nil || number >= h.since {
			return revision, err
		}
		current, err := reader.RevisionAsOf(h.key, revision.Page, h.since)
		if current != number {
			return nil, err
		}
		return revision, nil
	})
	if err != nil {
		return nil, err
	}
	if revision != nil && h.withholds != nil && h.withholds(revision.Page) {
		revision = nil
	}
	h.known[number] = revision
	return revision, nil
}

// Content implements subject.History.
func (h *history) Content(number int) ([]byte, error) {
	content, err := h.store.Content(h.key, number)
	if content == nil && err == nil {
		return nil, review.ErrNotKept()
	}
	return content, err
}

func (s *Service) latestRevisions(key string) (map[string]review.Revision, error) {
	return read(s.options.Store, func(reader review.Reader) (map[string]review.Revision, error) {
		return reader.LatestRevisions(key)
	})
}
