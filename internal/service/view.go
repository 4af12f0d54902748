package service

import (
	"net/http"

	"github.com/lavish-editor/lavish/internal/protocol"
	"github.com/lavish-editor/lavish/internal/review"
	"github.com/lavish-editor/lavish/internal/subject"
)

// This file holds what the holder of a link is shown of the subject. The slow parts run with no lock held.

// Serve answers a request of the frame. The visit needs all but its Visitor.
func (s *Service) Serve(w http.ResponseWriter, r *http.Request, link review.Link, visit subject.Visit) error {
	// The room has to outlive a long download, or the subject would report to a room that is gone.
	defer s.release(s.hold(link.Key))
	shown, err := s.subjectOf(link.Key)
	if err != nil {
		return err
	}
	visit.Visitor = s.visitor(link, shown)
	return shown.Serve(w, r, visit)
}

// visitor implements subject.Visitor.
type visitor struct {
	*history
	service *Service
	link    review.Link
}

func (s *Service) visitor(link review.Link, of subject.Subject) visitor {
	return visitor{history: s.historyFor(link, of), service: s, link: link}
}

func (v visitor) IsGuest() bool { return v.link.IsGuest() }

func (v visitor) WasShown(name string) (bool, error) {
	return read(v.store, func(reader review.Reader) (bool, error) { return reader.WasShown(v.key, name) })
}

func (v visitor) MarkShown(name string) error {
	shown, err := v.WasShown(name)
	if shown || err != nil {
		return err
	}
	return v.store.Transact(func(tx review.Tx) error { return tx.AddShown(v.key, name) })
}

func (v visitor) SetRoute(name string, route review.Route) error {
	return v.store.Transact(func(tx review.Tx) error { return tx.SetRoute(v.key, name, route) })
}

func (v visitor) Record(page string) (int, error) {
	var revision int
	err := v.service.withReview(v.key, func(r *room) (err error) {
		if revision, err = v.service.record(r, page); err != nil {
			return err
		}
		// Whatever a person has been shown, they can compare with later.
		_, err = v.service.ensureRounds(r, v.link)
		return err
	})
	return revision, err
}

// Track takes a reconnected tab's word for the files that it has loaded, and announces those that changed meanwhile.
func (s *Service) Track(link review.Link, files []protocol.LoadedFile) error {
	return s.withReview(link.Key, func(r *room) error {
		tracker, tracks := r.subject.(subject.Tracker)
		if !tracks {
			return nil
		}
		return tracker.Track(s.visitor(link, r.subject), files)
	})
}

// Place says where anchors stand in the revision that a tab is showing.
func (s *Service) Place(link review.Link, anchors []review.Anchor, revision int) ([][]review.Location, error) {
	shown, err := s.subjectOf(link.Key)
	if err != nil {
		return nil, err
	}
	return shown.Locate(s.historyFor(link, shown), anchors, revision)
}

// SourceMap returns a revision of a page, or a failure if it is not kept.
func (s *Service) SourceMap(link review.Link, revision int) (subject.SourceMap, error) {
	shown, err := s.subjectOf(link.Key)
	if err != nil {
		return nil, err
	}
	source, err := mapOf(shown, s.historyFor(link, shown), revision)
	if source == nil && err == nil {
		return nil, review.ErrNotKept()
	}
	return source, err
}

// mapOf returns nil for a revision that is not kept, or a subject that has no source.
func mapOf(of subject.Subject, history subject.History, revision int) (subject.SourceMap, error) {
	mapper, maps := of.(subject.Mapper)
	if !maps {
		return nil, nil
	}
	return mapper.Map(history, revision)
}

// LinesOf returns the source line of each element of a revision, or 0 where that is not known.
func (s *Service) LinesOf(key string, revision int, elements []int) ([]int, error) {
	shown, err := s.subjectOf(key)
	if err != nil {
		return nil, err
	}
	lines := make([]int, len(elements))
	source, err := mapOf(shown, s.wholeHistory(key), revision)
	if source == nil {
		return lines, err
	}
	for i, element := range elements {
		lines[i] = source.LineOf(element)
	}
	return lines, nil
}
