package service

import "github.com/lavish-editor/lavish/internal/review"

// history is the revisions of one review, as one request sees them. It is for one goroutine.
type history struct {
	store review.Store
	key   string
	// since keeps from a guest what was taken out of a page before that revision, when they were invited.
	since int
	// known saves a query for each anchor of a request.
	known map[int]*review.Revision
}

func newHistory(store review.Store, key string) *history {
	return &history{store: store, key: key, known: map[int]*review.Revision{}}
}

// wholeHistory is what the owner and the agent may see.
func (s *Service) wholeHistory(key string) *history { return newHistory(s.options.Store, key) }

func (s *Service) historyFor(link review.Link) *history {
	h := s.wholeHistory(link.Key)
	if link.IsGuest() {
		h.since = link.Since
	}
	return h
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
	if err == nil {
		h.known[number] = revision
	}
	return revision, err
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
