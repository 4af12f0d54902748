package service

import (
	"os"

	"github.com/lavish-editor/lavish/internal/review"
	"github.com/lavish-editor/lavish/internal/subject"
)

// Event is something that has happened to one review: a Changed, an Invalidated or a Forgotten.
type Event interface{ isEvent() }

// Changed says how a review stands now, and what is new in it.
type Changed struct {
	Review review.Review
	// Entry is the page that is shown first, and Listener the poll that waits, or nil.
	Entry    string
	Listener *review.Listener
	// Wakes says that the owner's send starts an agent.
	Wakes   bool
	Subject subject.News
	// HasLeft reports whether a page is no longer part of the review. It reads the disk, so ask only for guests.
	HasLeft func(page string) bool
	News
}

// News is what one commit has changed.
type News struct {
	// Notes has the last state of each note that was written, and Removed those that are no more.
	Notes, Removed []review.Note
	// Recalled have gone back to their authors' queues, so nobody else may see them any more.
	Recalled []review.Note
	// Replies may name one twice, and the later then holds.
	Replies   []review.Reply
	Revisions []review.Revision
	Scripts   []review.Script
	// Issues is every layout issue, if any has changed.
	Issues []review.Issue
	// DrawnBy is the tab that changed a whiteboard.
	DrawnBy string
	// TaskMoved says that the review's task has been stored, and TaskLooksNew that it is to be shown again.
	TaskMoved, TaskLooksNew bool
	// PrunedTasks are the ids of old tasks that have been deleted.
	PrunedTasks []int
	// Listed says that what a list shows of the review may have changed. Typing does not change that.
	Listed bool
}

// Invalidated says that what tabs know of a review no longer holds, so that they must join again.
type Invalidated struct {
	Key string
	// LinkID limits it to the tabs of one link, unless it is 0.
	LinkID int64
}

// Forgotten says that a review has been deleted.
type Forgotten struct{ Key string }

func (Changed) isEvent()     {}
func (Invalidated) isEvent() {}
func (Forgotten) isEvent()   {}

// Subscribe has hear called with every event, after its commit. It is called under the review's lock, so it gets each
// review's events in order. It must not block, and of the Service it may call only what is in queries.go.
func (s *Service) Subscribe(hear func(Event)) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.subscribers = append(s.subscribers, hear)
}

func (s *Service) publish(event Event) {
	s.mu.Lock()
	subscribers := s.subscribers
	s.mu.Unlock()
	for _, hear := range subscribers {
		hear(event)
	}
}

// announce tells the subscribers how the review stands. The caller holds its lock.
func (s *Service) announce(r *room, news News) {
	s.publish(s.changed(r, news, r.subject.TakeNews()))
}

func (s *Service) announceSubjectNews(r *room) {
	if r.subject == nil {
		return
	}
	if news := r.subject.TakeNews(); news.Any {
		s.publish(s.changed(r, News{}, news))
	}
}

func (s *Service) changed(r *room, news News, ofSubject subject.News) Changed {
	return Changed{
		Review:   r.review,
		Entry:    r.entry(),
		Listener: r.listener(),
		Wakes:    s.wakes(r.review),
		Subject:  ofSubject,
		HasLeft:  s.wholeHistory(r.key).leftPagesOf(r.subject),
		News:     news,
	}
}

// BetweenEvents calls do with how a review stands, at a moment when none of its events is being announced. What do
// sends to the tabs therefore keeps its place in the order. The rules of Subscribe hold for it.
func (s *Service) BetweenEvents(key string, do func(Changed)) error {
	return s.withReview(key, func(r *room) error {
		do(s.changed(r, News{}, r.subject.TakeNews()))
		return nil
	})
}

func (s *Service) wakes(of review.Review) bool {
	if !of.Wake {
		return false
	}
	_, err := os.Stat(s.options.StateDir.Agent())
	return err == nil
}
