package protocol

import (
	"encoding/json"

	"github.com/lavish-editor/lavish/internal/review"
)

// This file holds what a poll asks and is given.

// PollRequest is the body of POST /api/<key>/poll.
type PollRequest struct {
	Owner    string `json:"owner,omitempty"`
	Takeover bool   `json:"takeover,omitempty"`
	Replay   bool   `json:"replay,omitempty"`
	// Reply is posted only once this poll is the review's listener.
	Reply     ReplyRequest `json:"reply,omitzero"`
	TimeoutMS *int64       `json:"timeout_ms,omitempty"`
	// Stay keeps the listener on until the review ends, with a result for each batch.
	Stay bool `json:"stay,omitempty"`
	// After leaves out the notes up to this id, which the caller has.
	After int `json:"after,omitempty"`
	// Outline asks for PollResult.Outline.
	Outline bool `json:"outline,omitempty"`
	// FromTask says that the caller is the agent of this review's task.
	FromTask bool `json:"from_task,omitempty"`
}

// PollLine is one line of a poll's answer; one field is set. At most one
// Waiting comes before the Result or Failure. A poll that stays has several results.
type PollLine struct {
	Waiting *Waiting        `json:"waiting,omitempty"`
	Result  *PollResult     `json:"result,omitempty"`
	Failure *review.Failure `json:"failure,omitempty"`
	// Replaced goes with a Failure, and says that a newer server is about to take the poll.
	Replaced bool `json:"replaced,omitempty"`
}

// Waiting describes the review when a poll starts to wait.
type Waiting struct {
	Tabs       int `json:"tabs"`
	Unanswered int `json:"unanswered"`
	Cursor     int `json:"cursor"`
	// Replied is set if the poll carried a reply.
	Replied *Closed `json:"replied,omitempty"`
}

// PollResult is why a poll returned.
type PollResult struct {
	Status  Status         `json:"status"`
	EndedBy review.Party   `json:"ended_by,omitempty"`
	Verdict review.Verdict `json:"verdict,omitempty"`
	// Unanswered counts notes delivered earlier that have no reply.
	Unanswered int      `json:"unanswered,omitempty"`
	Prompts    []Prompt `json:"prompts,omitempty"`
	// Failures are leased as notes are, up to the number LastFailure.
	Failures    []ArtifactFailure `json:"artifact_failures,omitempty"`
	LastFailure int               `json:"last_failure,omitempty"`
	// Outline lists the elements of Page, the review's own.
	Outline string `json:"outline,omitempty"`
	Page    string `json:"page,omitempty"`
	// Replied is as in Waiting, for a poll that did not have to wait.
	Replied *Closed `json:"replied,omitempty"`
}

// LastID is that of the last note, or 0.
func (r PollResult) LastID() int {
	if len(r.Prompts) == 0 {
		return 0
	}
	return r.Prompts[len(r.Prompts)-1].ID
}

// ArtifactFailure is something that keeps the page from showing as it should.
type ArtifactFailure struct {
	Kind     string `json:"kind"`
	Detail   string `json:"detail"`
	Severity string `json:"severity"`
}

// Prompt is a note as the agent gets it.
type Prompt struct {
	ID          int             `json:"id"`
	Tag         string          `json:"tag"`
	Prompt      string          `json:"prompt"`
	Text        string          `json:"text"`
	Selector    string          `json:"selector"`
	Page        string          `json:"page"`
	Line        *int            `json:"line"`
	EndLine     *int            `json:"end_line"`
	Revision    int             `json:"revision"`
	Author      string          `json:"author"`
	Context     string          `json:"context"`
	Target      json.RawMessage `json:"target,omitempty"`
	Data        json.RawMessage `json:"data,omitempty"`
	Attachments []File          `json:"attachments,omitempty"`
	ReplyTo     int             `json:"reply_to,omitempty"`
	Redelivered bool            `json:"redelivered,omitempty"`
	Intent      review.Intent   `json:"intent,omitempty"`
	Blocking    bool            `json:"blocking,omitempty"`
	// TargetInferred says that a page's script queued the note with no target, and Target is where its element stands.
	TargetInferred bool `json:"target_inferred,omitempty"`
	// UID is the name that a script gave the target. With an outline, it is otherwise the target's number in that.
	UID string `json:"uid,omitempty"`
}

// File is an attachment as the agent gets it.
type File struct {
	ID     string `json:"id"`
	Path   string `json:"path"`
	Name   string `json:"name"`
	Type   string `json:"type"`
	Size   int64  `json:"size"`
	SHA256 string `json:"sha256"`
	Field  string `json:"field,omitempty"`
	Width  int    `json:"width,omitempty"`
	Height int    `json:"height,omitempty"`
}
