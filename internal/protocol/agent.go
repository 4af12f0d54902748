package protocol

import (
	"encoding/json"

	"github.com/lavish-editor/lavish/internal/review"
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
	StatusWouldForget  Status = "would-forget"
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
	Intent   review.Intent   `json:"intent"`
	Blocking bool            `json:"blocking"`
	// Attachments are uploaded images, of which the id and the name are read.
	Attachments []review.Attachment `json:"attachments"`
}

// UploadResult is the answer of POST /api/<key>/attachments.
type UploadResult struct {
	Status     Status            `json:"status"`
	Attachment review.Attachment `json:"attachment"`
}

// PromptsResult has the id of each posted note, in order.
type PromptsResult struct {
	Status string `json:"status"`
	IDs    []int  `json:"ids"`
}

// AckRequest confirms that the leased notes up to an id were printed.
type AckRequest struct {
	Through     int `json:"through"`
	LastFailure int `json:"last_failure,omitempty"`
	// FromTask says that the caller is the agent of this review's task.
	FromTask bool `json:"from_task,omitempty"`
}

// AckResult has the cursor: the id up to which every note has been acknowledged.
type AckResult struct {
	Status Status `json:"status"`
	Cursor int    `json:"cursor"`
}

// ReplyRequest is the body of POST /api/<key>/agent-reply.
type ReplyRequest struct {
	Text    string               `json:"text"`
	Answers []review.NoteOutcome `json:"answers,omitempty"`
	// FromTask keeps the text from marking as done what another agent has seen.
	FromTask bool `json:"from_task,omitempty"`
}

// IsZero reports whether there is nothing to post.
func (r ReplyRequest) IsZero() bool { return r.Text == "" && len(r.Answers) == 0 }

// Closed says what a reply has done.
type Closed struct {
	// Closed are the ids of the notes that it closed, and Unchanged those that it marked done though their targets are
	// as they were.
	Closed    []int `json:"closed"`
	Unchanged []int `json:"unchanged"`
	// Doubtful are those that the reviewer is warned of for another reason, such as a deletion that is still there.
	Doubtful []int `json:"doubtful,omitempty"`
}

// HasDoubts reports whether the agent should look again at some of the notes.
func (c Closed) HasDoubts() bool { return len(c.Unchanged)+len(c.Doubtful) > 0 }

// ReplyResult is the answer of POST /api/<key>/agent-reply.
type ReplyResult struct {
	Status Status `json:"status"`
	Closed
}

// StatusResult answers a call that has nothing more to say.
type StatusResult struct {
	Status Status `json:"status"`
}
