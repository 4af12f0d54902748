package service

import (
	"time"

	"github.com/lavish-editor/lavish/internal/review"
)

// This file holds what can be asked without a review's lock, and so also by a subscriber.

// Now is the time by the clock that the rules are given.
func (s *Service) Now() time.Time { return s.options.Now() }

// AnyOpen reports whether some review has not ended.
func (s *Service) AnyOpen() (bool, error) {
	return read(s.options.Store, review.Reader.AnyOpen)
}

// Standings returns the facts that say whose turn it is in one review, or for "" in all.
func (s *Service) Standings(key string) ([]review.Standing, error) {
	return read(s.options.Store, func(reader review.Reader) ([]review.Standing, error) { return reader.Standings(key) })
}

// Summaries returns what a list shows of one review, or for "" of all.
func (s *Service) Summaries(key string) ([]review.Summary, error) {
	return read(s.options.Store, func(reader review.Reader) ([]review.Summary, error) { return reader.Summaries(key) })
}

// FindNotes returns the newest notes of any review that hold every one of some words.
func (s *Service) FindNotes(words []string, limit int) ([]review.FoundNote, error) {
	return read(s.options.Store, func(reader review.Reader) ([]review.FoundNote, error) {
		return reader.FindNotes(words, limit)
	})
}

// Listeners returns the polls that are waiting, by the keys of their reviews.
func (s *Service) Listeners() map[string]*review.Listener {
	s.mu.Lock()
	defer s.mu.Unlock()
	listeners := map[string]*review.Listener{}
	for key, r := range s.rooms {
		if listener := r.listener(); listener != nil {
			listeners[key] = listener
		}
	}
	return listeners
}

// GuestBases returns the addresses that guests have been given.
func (s *Service) GuestBases() ([]string, error) {
	return read(s.options.Store, func(reader review.Reader) ([]string, error) {
		return reader.GuestBases(s.options.Now())
	})
}

// ListedTask is a task with what a list shows beside it.
type ListedTask struct {
	review.Task
	// File is the name of its review, and Place its place in the queue.
	File  string
	Place int
}

// ActiveTasks returns first those that have been longest in their state.
func (s *Service) ActiveTasks() ([]review.Task, error) {
	return read(s.options.Store, review.Reader.ActiveTasks)
}

// Tasks returns the active tasks, and then the newest of the others.
func (s *Service) Tasks() ([]ListedTask, error) {
	return read(s.options.Store, func(reader review.Reader) ([]ListedTask, error) {
		active, err := reader.ActiveTasks()
		if err != nil {
			return nil, err
		}
		ended, err := reader.EndedTasks(review.KeptTasks)
		if err != nil {
			return nil, err
		}
		return listTasks(reader, append(active, ended...), active)
	})
}

// Task returns nil if there is no task with that id.
func (s *Service) Task(id int) (*ListedTask, error) {
	return read(s.options.Store, func(reader review.Reader) (*ListedTask, error) {
		task, err := reader.Task(id)
		if task == nil {
			return nil, err
		}
		active, err := reader.ActiveTasks()
		if err != nil {
			return nil, err
		}
		listed, err := listTasks(reader, []review.Task{*task}, active)
		if err != nil {
			return nil, err
		}
		return &listed[0], nil
	})
}

func listTasks(reader review.Reader, tasks, active []review.Task) ([]ListedTask, error) {
	listed := make([]ListedTask, len(tasks))
	for i, task := range tasks {
		of, err := findReview(reader, task.Key)
		if err != nil {
			return nil, err
		}
		listed[i] = ListedTask{Task: task, File: of.File, Place: task.PlaceIn(active)}
	}
	return listed, nil
}
