package service

import (
	"time"

	"github.com/lavish-editor/lavish/internal/review"
)

// This file holds how a task moves from state to state. Running its process is the job of package tasks.
//
// The dispatcher acts on tasks that it has read earlier. So each call here takes the task as it was read, and does
// nothing if that has moved on since.

// StartTask queues the unanswered notes up to an id, because the owner has asked for that.
func (s *Service) StartTask(key string, through int) error {
	return s.update(key, func(c *change) error {
		return c.exchange(func(x *review.Exchange) error { return x.StartTask(through) })
	})
}

// BeginRun gives a pending task its notes. If the briefing has any, the task is running, even if there is an error.
func (s *Service) BeginRun(pending review.Task) (review.Briefing, error) {
	return s.brief(pending.Key, func(x *review.Exchange) []review.Note {
		if !isUnchanged(x.Task, pending) {
			return nil
		}
		return x.BeginRun()
	})
}

// FinishRun settles a task whose process has ended.
func (s *Service) FinishRun(running review.Task, end review.RunEnd, answerTimeout time.Duration) error {
	return s.withReview(running.Key, func(r *room) error {
		// The agent's last save must earn its Working receipt before the output closes the notes.
		if err := s.recordEntry(r); err != nil {
			s.options.Log.Error("record a save", "key", r.key, "error", err)
		}
		evidence, err := s.evidenceFor(r, nil, end.Succeeded)
		if err != nil {
			s.options.Log.Error("check the notes", "key", r.key, "error", err)
		}
		return s.commit(r, func(c *change) error {
			return c.fire(func(x *review.Exchange) {
				if isUnchanged(x.Task, running) {
					x.Evidence = evidence
					x.FinishRun(end, answerTimeout)
				}
			})
		})
	})
}

// EndTask ends a task that has no process, and gives back its notes.
func (s *Service) EndTask(task review.Task, state review.TaskState, reason string) error {
	return s.update(task.Key, func(c *change) error {
		return c.fire(func(x *review.Exchange) {
			if isUnchanged(x.Task, task) {
				x.EndTask(state, reason)
			}
		})
	})
}

func isUnchanged(stored, read review.Task) bool {
	return stored.ID == read.ID && stored.State == read.State
}

// ShowTask has the tabs show a review's task again, because its log or its place in the queue has changed.
func (s *Service) ShowTask(key string) error {
	return s.withReview(key, func(r *room) error {
		s.announce(r, News{TaskLooksNew: true})
		return nil
	})
}
