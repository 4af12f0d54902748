package protocol

import (
	"cmp"

	"github.com/lavish-editor/lavish/internal/review"
)

// This file holds what the agent asks of the person and of the open page.

// AskRequest is the body of POST /api/<key>/ask.
type AskRequest struct {
	Question string `json:"question"`
	review.Options
	// FromTask says that the caller is the agent of this review's task.
	FromTask bool `json:"from_task,omitempty"`
}

// RunRequest is the body of POST /api/<key>/run.
type RunRequest struct {
	Source string `json:"source"`
	// Through is acknowledged in the same commit.
	Through int `json:"through,omitempty"`
	// FromTask says that the caller is the agent of this review's task.
	FromTask bool `json:"from_task,omitempty"`
}

// ScriptStatus is how a script went.
type ScriptStatus string

// The script statuses. A stored one has not run yet.
const (
	ScriptStored  ScriptStatus = "stored"
	ScriptRunning ScriptStatus = "running"
	ScriptRan     ScriptStatus = "ran"
	ScriptFailed  ScriptStatus = "failed"
)

// RunResult sums up what the tabs said of a script.
type RunResult struct {
	ID     int          `json:"id"`
	Status ScriptStatus `json:"status"`
	// Tabs counts those that ran it, and Silent those that have not said.
	Tabs   int    `json:"tabs"`
	Silent int    `json:"silent_tabs,omitempty"`
	Error  string `json:"error,omitempty"`
	Result string `json:"result,omitempty"`
}

// Add counts one tab's report. A failure in any tab is the script's.
func (r *RunResult) Add(report ScriptReport) {
	if r.Silent = max(r.Silent-1, 0); report.Skipped {
		return
	}
	r.Tabs, r.Status = r.Tabs+1, ScriptRan
	if r.Error, r.Result = cmp.Or(r.Error, report.Error), cmp.Or(r.Result, report.Result); r.Error != "" {
		r.Status = ScriptFailed
	}
}

// SnapshotResult is the live page as one tab has it. With no tab it is empty.
type SnapshotResult struct {
	Tabs    int          `json:"tabs"`
	Page    string       `json:"page"`
	Outline []OutlineRow `json:"outline"`
	Omitted int          `json:"omitted"`
}

// OutlineRow is one element of a snapshot as the agent gets it.
type OutlineRow struct {
	Line  *int   `json:"line"`
	Depth int    `json:"depth"`
	Tag   string `json:"tag"`
	Text  string `json:"text"`
	Value string `json:"value"`
}
