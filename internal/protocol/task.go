package protocol

import "github.com/lavish-editor/lavish/internal/review"

// This file holds what is said about agents that the server starts.

// Task is one job of the configured agent: a run, and another after each question.
type Task struct {
	ID    int              `json:"id"`
	File  string           `json:"file"`
	State review.TaskState `json:"state"`
	// Place counts from 1 among the pending tasks.
	Place int   `json:"place,omitempty"`
	Notes []int `json:"notes"`
	// ElapsedMS is the time that it has run, and Deadline when it stops waiting for an answer.
	ElapsedMS int64  `json:"elapsed_ms"`
	Deadline  int64  `json:"deadline,omitempty"`
	ChangedAt int64  `json:"changed_at"`
	Reason    string `json:"reason,omitempty"`
	// Log is the end of LogFile.
	Log     string `json:"log,omitempty"`
	LogFile string `json:"log_file,omitempty"`
}

// TaskList is the newest tasks, those that have not ended first.
type TaskList struct {
	Tasks []Task `json:"tasks"`
}

// TaskRequest names a task to show or to cancel.
type TaskRequest struct {
	ID     int  `json:"id"`
	Cancel bool `json:"cancel,omitempty"`
}

// AgentPlan is what "Start agent" would run, and where. Command is empty if none is set.
type AgentPlan struct {
	Command []string `json:"command,omitempty"`
	Folder  string   `json:"folder"`
}

// StartRequest repeats what the owner confirmed. It is compared with what is set, and never run.
type StartRequest struct {
	Plan AgentPlan `json:"plan"`
	// Through is the last note that the owner had seen.
	Through int `json:"through"`
}

// Handoff is the id with which any agent collects a review's notes.
type Handoff struct {
	ID string `json:"id"`
}
