package protocol

import (
	"encoding/json"
	"time"
)

// This file holds what the command line and scripts say to the server.

// Health is the answer of GET /health. The fields after Version go only to
// unproxied callers on loopback.
type Health struct {
	OK        bool       `json:"ok"`
	App       string     `json:"app"`
	Impl      string     `json:"impl"`
	Version   string     `json:"version"`
	PID       int        `json:"pid,omitempty"`
	StateDir  string     `json:"state_dir,omitempty"`
	Listeners []Listener `json:"listeners,omitempty"`
	// Build tells two binaries of one version apart.
	Build Build `json:"build,omitzero"`
	// Reach is what a replacement must serve, and LinkBase what links start with.
	Reach          Reach  `json:"reach,omitzero"`
	LinkBase       string `json:"link_base,omitempty"`
	NetworkWarning string `json:"network_warning,omitempty"`
	// LocalTabs are the keys of the reviews that the owner has open on this machine.
	LocalTabs []string `json:"local_tabs,omitempty"`
	// RunningTasks keeps a newer command from replacing the server, which would end them.
	RunningTasks int `json:"running_tasks,omitempty"`
	// Proof answers the request's challenge; see Prove.
	Proof string `json:"proof,omitempty"`
}

// Build is a binary's file, and when that was written.
type Build struct {
	Path string `json:"path"`
	At   int64  `json:"at"`
}

// Listener is a poll that waits on a review.
type Listener struct {
	Key   string `json:"key"`
	Label string `json:"label"`
}

// Status is the state of a review as a command reports it.
type Status string

// The statuses.
const (
	StatusOpen         Status = "open"
	StatusOpened       Status = "opened"
	StatusReady        Status = "ready"
	StatusUserEnded    Status = "user-ended"
	StatusFeedback     Status = "feedback"
	StatusEnded        Status = "ended"
	StatusWaiting      Status = "waiting"
	StatusDisconnected Status = "browser_disconnected"
	StatusForgotten    Status = "forgotten"
	StatusAcknowledged Status = "acknowledged"
	StatusNoTab        Status = "no_tab"
	StatusLive         Status = "live"
	StatusSent         Status = "sent"
)

// OpenRequest is the body of POST /api/sessions.
type OpenRequest struct {
	File   string `json:"file"`
	Reopen bool   `json:"reopen,omitempty"`
	NoGate bool   `json:"noGate,omitempty"`
	// Root is the folder to serve. Left out, it stays what it was.
	Root string `json:"root,omitempty"`
	// Folder is where an agent is started, and Wake whether a send does that. Left out, they stay too.
	Folder string `json:"folder,omitempty"`
	Wake   *bool  `json:"wake,omitempty"`
	Reach  Reach  `json:"reach,omitzero"`
}

// OpenResult names the review and its owner's link.
type OpenResult struct {
	Key  string `json:"key"`
	File string `json:"file"`
	Links
	Status Status `json:"status"`
	Wake   bool   `json:"wake,omitempty"`
	// StateWarning says what could not be read in the state folder. It is given once.
	StateWarning string `json:"state_warning,omitempty"`
}

// Summary is one review in a list.
type Summary struct {
	Key, File, Token string
	Pending          int
	EndedBy          Party
	UpdatedAt        time.Time
}

// Status is how a list shows the review.
func (s Summary) Status() Status {
	switch {
	case s.EndedBy != "":
		return StatusEnded
	case s.Pending > 0:
		return StatusFeedback
	}
	return StatusOpen
}

// PromptsRequest is the body of POST /api/<key>/prompts.
type PromptsRequest struct {
	Prompts    []PostedPrompt `json:"prompts"`
	EndSession bool           `json:"endSession"`
	// EndSessionToo is lavish-axi's other spelling.
	EndSessionToo bool `json:"end_session,omitempty"`
}

// PostedPrompt is a note sent over HTTP. Text and Selector say what it is about.
type PostedPrompt struct {
	PromptID string          `json:"prompt_id"`
	UID      string          `json:"uid"`
	Prompt   string          `json:"prompt"`
	Tag      string          `json:"tag"`
	Text     string          `json:"text"`
	Selector string          `json:"selector"`
	Target   json.RawMessage `json:"target"`
	Data     json.RawMessage `json:"data"`
	// Attachments are uploaded images, of which the id and the name are read.
	Attachments []Attachment `json:"attachments"`
}

// UploadResult is the answer of POST /api/<key>/attachments.
type UploadResult struct {
	Status     Status     `json:"status"`
	Attachment Attachment `json:"attachment"`
}

// PromptsResult has the id of each posted note, in order.
type PromptsResult struct {
	Status string `json:"status"`
	IDs    []int  `json:"ids"`
}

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
}

// PollLine is one line of a poll's answer; one field is set. At most one
// Waiting comes before the Result or Failure. A poll that stays has several results.
type PollLine struct {
	Waiting *Waiting    `json:"waiting,omitempty"`
	Result  *PollResult `json:"result,omitempty"`
	Failure *Failure    `json:"failure,omitempty"`
	// Replaced goes with a Failure, and says that a newer server is about to take the poll.
	Replaced bool `json:"replaced,omitempty"`
}

// Waiting describes the review when a poll starts to wait.
type Waiting struct {
	Tabs       int `json:"tabs"`
	Unanswered int `json:"unanswered"`
	Cursor     int `json:"cursor"`
}

// PollResult is why a poll returned.
type PollResult struct {
	Status  Status  `json:"status"`
	EndedBy Party   `json:"ended_by,omitempty"`
	Verdict Verdict `json:"verdict,omitempty"`
	// Unanswered counts notes delivered earlier that have no reply.
	Unanswered int      `json:"unanswered,omitempty"`
	Prompts    []Prompt `json:"prompts,omitempty"`
	// Failures are leased as notes are, up to the number LastFailure.
	Failures    []ArtifactFailure `json:"artifact_failures,omitempty"`
	LastFailure int               `json:"last_failure,omitempty"`
	// Outline lists the elements of Page, the review's own.
	Outline string `json:"outline,omitempty"`
	Page    string `json:"page,omitempty"`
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

// AckRequest confirms that the leased notes up to an id were printed.
type AckRequest struct {
	Through     int `json:"through"`
	LastFailure int `json:"last_failure,omitempty"`
}

// AckResult has the cursor: the id up to which every note has been acknowledged.
type AckResult struct {
	Status Status `json:"status"`
	Cursor int    `json:"cursor"`
}

// ReplyRequest is the body of POST /api/<key>/agent-reply.
type ReplyRequest struct {
	Text    string   `json:"text"`
	Answers []Answer `json:"answers,omitempty"`
	// FromTask keeps the text from marking as done what another agent has seen.
	FromTask bool `json:"from_task,omitempty"`
}

// IsZero reports whether there is nothing to post.
func (r ReplyRequest) IsZero() bool { return r.Text == "" && len(r.Answers) == 0 }

// Answer is an outcome for one note.
type Answer struct {
	ID      int     `json:"id"`
	Outcome Outcome `json:"outcome"`
	Text    string  `json:"text,omitempty"`
}

// StatusResult answers a call that has nothing more to say.
type StatusResult struct {
	Status Status `json:"status"`
}

// History is the conversation, or its newest entries.
type History struct {
	Status      Status          `json:"status"`
	EndedBy     Party           `json:"ended_by,omitempty"`
	Verdict     Verdict         `json:"verdict,omitempty"`
	Total       int             `json:"total"`
	Entries     []HistoryEntry  `json:"entries"`
	Attachments []AttachmentRow `json:"attachments,omitempty"`
}

// AttachmentRow is a file in a table, beside the id of its note.
type AttachmentRow struct {
	ID   int    `json:"id"`
	Path string `json:"path"`
	Name string `json:"name"`
}

// AttachmentRows lists the files of some notes.
func AttachmentRows(prompts ...Prompt) (rows []AttachmentRow) {
	for _, prompt := range prompts {
		for _, file := range prompt.Attachments {
			rows = append(rows, AttachmentRow{prompt.ID, file.Path, file.Name})
		}
	}
	return rows
}

// HistoryEntry is a sent note or a reply. A reply has no id, line or text.
type HistoryEntry struct {
	ID      *int   `json:"id"`
	At      string `json:"at"`
	Author  string `json:"author"`
	State   string `json:"state"`
	Tag     string `json:"tag"`
	Line    *int   `json:"line"`
	Text    string `json:"text"`
	Message string `json:"message"`
	Context string `json:"context"`
	// ReplyTo is the note that an outcome or a later note is about.
	ReplyTo *int `json:"reply_to"`
}
