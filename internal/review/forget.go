package review

import (
	"fmt"
	"strings"
	"time"
)

// This file holds which reviews may be forgotten.

// CheckForget refuses to delete a review that someone is still using. task is its newest.
func (r *Review) CheckForget(task Task) error {
	if !r.Ended() {
		return Failf(CodeConflict, "this review is still open")
	}
	if task.Active() {
		return Failf(CodeConflict, "an agent is still at work on this review").
			WithStep(Step{Action: WaitOrCancelTask, Task: task.ID})
	}
	return nil
}

// EndedBefore reports whether a review was over by some time, and nothing in it has changed since.
func (r *Review) EndedBefore(moment time.Time) bool { return r.Ended() && !r.UpdatedAt.After(moment) }

// Unread counts the notes that people have written and no agent has had. Nobody else has a copy of those.
type Unread struct{ Undelivered, Unsent int }

// Unread counts those of every author.
func (s Standing) Unread() (unread Unread) {
	for _, notes := range s.Unsettled {
		switch notes.Status {
		case StatusSent:
			unread.Undelivered += notes.Count
		case StatusQueued, StatusDraft:
			unread.Unsent += notes.Count
		}
	}
	return unread
}

// Total counts both kinds.
func (u Unread) Total() int { return u.Undelivered + u.Unsent }

// CheckNone refuses to delete unread notes.
func (u Unread) CheckNone() error {
	var counts []string
	if u.Undelivered > 0 {
		counts = append(counts, fmt.Sprint(u.Undelivered, " undelivered"))
	}
	if u.Unsent > 0 {
		counts = append(counts, fmt.Sprint(u.Unsent, " unsent"))
	}
	if len(counts) == 0 {
		return nil
	}
	return Failf(CodeConflict, "it has notes that no agent has read: %s", strings.Join(counts, " and "))
}
