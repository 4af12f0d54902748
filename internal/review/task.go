package review

import (
	"slices"
	"time"
)

// The limits on tasks and hand-offs.
const (
	MaxRunningTasks = 2
	KeptTasks       = 20
	HandoffLifetime = 10 * time.Minute
)

// Task is one job of the configured agent: a run, and another after each question. The zero Task stands for none.
type Task struct {
	ID     int
	Key    string
	State  TaskState
	Reason string
	// Notes are the ids of those that it was given, or is about to be.
	Notes []int
	// Since is the conversation's last Order when its last run began.
	Since int
	// RanMS is the time of the runs that are over.
	RanMS int64
	// ChangedAt is when it entered its state, and Deadline when it stops awaiting an answer.
	ChangedAt, Deadline time.Time
}

// Agent is the task as the holder of notes and the author of replies.
func (t Task) Agent() Agent { return Agent(t.ID) }

// Active reports whether the task has yet to end.
func (t Task) Active() bool { return t.Paused() || t.State == TaskRunning }

// Paused reports whether the task is active and has no process: it waits for its turn, or for an answer.
func (t Task) Paused() bool { return t.State == TaskPending || t.State == TaskAwaiting }

// ElapsedMS is the time for which the task has had a process.
func (t Task) ElapsedMS(now time.Time) int64 {
	if t.State == TaskRunning {
		return t.RanMS + max(now.Sub(t.ChangedAt).Milliseconds(), 0)
	}
	return t.RanMS
}

// TakesNotes reports whether a new note could make the task, or one after it, run. It needs no notes, so a send can
// ask it before it reads them.
func (t Task) TakesNotes(listening, wakes bool) bool {
	if listening || t.State == TaskRunning {
		return false
	}
	return t.Paused() || wakes
}

// PlaceIn returns the task's place among the pending ones of the active tasks, from 1, or 0 if it is not pending.
func (t Task) PlaceIn(active []Task) int {
	place := 0
	for _, other := range active {
		if other.State != TaskPending {
			continue
		}
		place++
		if other.ID == t.ID {
			return place
		}
	}
	return 0
}

func (t Task) has(note *Note) bool {
	_, found := slices.BinarySearch(t.Notes, note.ID)
	return found
}
