package service

import (
	"sync"
	"sync/atomic"
	"time"

	"github.com/lavish-editor/lavish/internal/review"
	"github.com/lavish-editor/lavish/internal/subject"
)

// linger is how long a room outlives its last user. Requests come in bursts, and would otherwise each parse the page.
const linger = 10 * time.Second

// room is the live side of one review. It exists only while a request, a tab or a poll is using it.
type room struct {
	key string
	// users and closing are guarded by Service.mu.
	users   int
	closing *time.Timer
	// seat is set under lock, and may be read without it.
	seat atomic.Pointer[Seat]

	// lock is the review's lock, and guards the rest.
	lock sync.Mutex
	// review is as it was last committed. It is loaded together with subject, which is nil until then.
	review  review.Review
	subject subject.Subject
	tabs    int
}

// hold keeps a review's room alive until release.
func (s *Service) hold(key string) *room {
	s.mu.Lock()
	defer s.mu.Unlock()
	r := s.rooms[key]
	if r == nil {
		r = &room{key: key}
		s.rooms[key] = r
	}
	r.users++
	if r.closing != nil {
		r.closing.Stop()
	}
	return r
}

func (s *Service) release(r *room) {
	s.mu.Lock()
	defer s.mu.Unlock()
	r.users--
	if r.users == 0 {
		r.closing = time.AfterFunc(linger, func() { s.closeIfUnused(r) })
	}
}

func (s *Service) closeIfUnused(r *room) {
	s.mu.Lock()
	isUnused := r.users == 0 && s.rooms[r.key] == r
	if isUnused {
		delete(s.rooms, r.key)
	}
	s.mu.Unlock()
	if isUnused {
		r.lock.Lock()
		defer r.lock.Unlock()
		r.closeSubject()
	}
}

func (r *room) closeSubject() {
	if r.subject != nil {
		r.subject.Close()
		r.subject = nil
	}
}

// withLock runs do under a review's lock, whether or not the review exists.
func (s *Service) withLock(key string, do func(*room) error) error {
	r := s.hold(key)
	defer s.release(r)
	r.lock.Lock()
	defer r.lock.Unlock()
	return do(r)
}

// withReview runs do under a review's lock, with the review and its subject loaded.
func (s *Service) withReview(key string, do func(*room) error) error {
	return s.withLock(key, func(r *room) error {
		if err := s.load(r); err != nil {
			return err
		}
		defer s.announceSubjectNews(r)
		return do(r)
	})
}

// load reads the review and opens its subject, unless the room has them. The caller holds the lock.
func (s *Service) load(r *room) error {
	if mover, moves := r.subject.(subject.Mover); moves && mover.HasMoved() {
		// What the tabs have had watched is gone with the subject, so they start over.
		s.publish(Invalidated{Key: r.key})
		r.closeSubject()
	}
	if r.subject != nil {
		return nil
	}
	found, err := s.Archive().Review(r.key)
	if err != nil {
		return err
	}
	kind, err := kindOf(s.options.Kinds, found)
	if err != nil {
		return err
	}
	r.review, r.subject = found, kind.Open(found, host{s, r.key})
	if r.seat.Load() != nil {
		r.watchEntry()
	}
	return s.moveShown(r)
}

// subjectOf returns a review's subject, for work that needs no lock.
func (s *Service) subjectOf(key string) (subject.Subject, error) {
	var found subject.Subject
	err := s.withReview(key, func(r *room) error {
		found = r.subject
		return nil
	})
	return found, err
}

func (r *room) entry() string { return r.subject.Describe().Entry }

func (r *room) watchEntry() { r.subject.Watch(subject.Interest{Pages: []string{r.entry()}}) }

func (r *room) unwatchIfIdle() {
	if r.subject != nil && r.tabs == 0 && r.seat.Load() == nil {
		r.subject.Unwatch()
	}
}

// listener returns the poll that waits on the review, or nil.
func (r *room) listener() *review.Listener {
	if seat := r.seat.Load(); seat != nil {
		return &seat.listener
	}
	return nil
}

// host is a review as its subject sees it.
type host struct {
	service *Service
	key     string
}

func (h host) PageSaved(page string) {
	s := h.service
	err := s.withReview(h.key, func(r *room) error {
		_, err := s.recordIfReadable(r, page)
		if err != nil {
			// Each tab then keeps trying to join again, which records the save or tells it why not.
			s.publish(Invalidated{Key: h.key})
		}
		return err
	})
	if err != nil && !review.HasCode(err, review.CodeNotFound) {
		s.options.Log.Error("record a save", "key", h.key, "error", err)
	}
}

func (h host) HasNews() {
	// withReview announces the news. It can only fail for a review that has been forgotten meanwhile.
	_ = h.service.withReview(h.key, func(*room) error { return nil })
}
