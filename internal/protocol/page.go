package protocol

import "github.com/lavish-editor/lavish/internal/review"

// This file holds what the review page and the server say to each other.
// Times are milliseconds since 1970.

// Boot is embedded in the review page.
type Boot struct {
	Key string `json:"key"`
	// File is the page's name alone for a guest, whose own name is Guest.
	File    string  `json:"file"`
	Guest   string  `json:"guest,omitempty"`
	Release Release `json:"release"`
	// GuestMark keeps what a guest leaves in a browser apart from what others do.
	GuestMark string `json:"guest_mark,omitempty"`
	// Page is the artifact's path under ArtifactBase.
	Page         string `json:"page"`
	ArtifactBase string `json:"artifact_base"`
}

// Release says which review page a server has.
type Release struct {
	Version string `json:"version"`
	Assets  string `json:"assets"`
}

// StopReason is why a server stops.
type StopReason string

// The reasons. After the last two another server follows at once.
const (
	StopAsked      StopReason = "stop"
	StopUpgrade    StopReason = "upgrade"
	StopLocalBuild StopReason = "local-build"
)

// Note is one piece of feedback as the page shows it.
type Note struct {
	PromptID    string              `json:"prompt_id"`
	State       review.NoteState    `json:"state"`
	Prompt      string              `json:"prompt"`
	Anchor      *Anchor             `json:"anchor,omitempty"`
	ReplyTo     int                 `json:"reply_to,omitempty"`
	Input       *review.Input       `json:"input,omitempty"`
	Attachments []review.Attachment `json:"attachments,omitempty"`
	// Width is the page's as it was seen, if that was narrow.
	Width int `json:"width,omitempty"`
	// Author is empty for the owner. Theirs says that it came through another link than this tab's.
	Author string `json:"author,omitempty"`
	Theirs bool   `json:"theirs,omitempty"`
	// FromPage says that the artifact wrote or sent it.
	FromPage bool `json:"from_page,omitempty"`
	// Old makes it a suggestion: Prompt is to replace this text. Applied says that it has, in the file.
	Old     string         `json:"old,omitempty"`
	Applied bool           `json:"applied,omitempty"`
	Outcome review.Outcome `json:"outcome,omitempty"`

	Intent   review.Intent `json:"intent,omitempty"`
	Blocking bool          `json:"blocking,omitempty"`
	// Status is its one mark, and Group where this tab's person finds it.
	Status review.NoteStatus `json:"status"`
	Group  review.Group      `json:"group"`
	// ClosedBy is the order of the reply that answered it, which may be a message about several notes.
	ClosedBy int              `json:"closed_by,omitempty"`
	Evidence *review.Evidence `json:"evidence,omitempty"`
	// FollowedBy is the id of the reply to it, or of the message that closed its question.
	FollowedBy int `json:"followed_by,omitempty"`
	// Unread says that it is this person's, and has an answer that they have not seen.
	Unread bool `json:"unread,omitempty"`
	// CanRecall says that it is this person's, and that no agent has been handed it.
	CanRecall bool `json:"can_recall,omitempty"`

	// SentRevision is the review's newest revision when the note was sent.
	SentRevision int `json:"sent_revision,omitempty"`
	// Version is the review's version when the note last changed.
	Version int `json:"version"`
	// Order sorts notes and replies into one conversation.
	Order     int   `json:"order"`
	ID        int   `json:"id,omitempty"`
	SentAt    int64 `json:"sent_at,omitempty"`
	SeenAt    int64 `json:"seen_at,omitempty"`
	WorkingAt int64 `json:"working_at,omitempty"`
	DoneAt    int64 `json:"done_at,omitempty"`
	// ResolvedAt is when a person resolved it, or dismissed its question.
	ResolvedAt int64 `json:"resolved_at,omitempty"`
}

// Reply is a message from the agent, rendered from Markdown. A question is sent again when it closes or opens.
type Reply struct {
	Order int    `json:"order"`
	HTML  string `json:"html"`
	At    int64  `json:"at"`
	// NoteID and Outcome put it under one note.
	NoteID  int             `json:"note_id,omitempty"`
	Outcome review.Outcome  `json:"outcome,omitempty"`
	Options *review.Options `json:"options,omitempty"`
	// IsOpen says that it is a question about no note, which waits for the owner. AnsweredBy is the id of the note
	// that closed it.
	IsOpen     bool `json:"is_open,omitempty"`
	AnsweredBy int  `json:"answered_by,omitempty"`
	Dismissed  bool `json:"dismissed,omitempty"`
}

// Update brings a tab up to Version.
type Update struct {
	// Full says that this replaces all the tab knew.
	Full     bool            `json:"full,omitempty"`
	Version  int             `json:"version"`
	EndedBy  review.Party    `json:"ended_by,omitempty"`
	Verdict  review.Verdict  `json:"verdict,omitempty"`
	Presence review.Presence `json:"presence"`
	Notes    []Note          `json:"notes,omitempty"`
	Removed  []string        `json:"removed,omitempty"`
	Replies  []Reply         `json:"replies,omitempty"`
	// Status says whose turn it is. Lapsed takes its place when the presence expires.
	Status review.Status  `json:"status"`
	Lapsed *review.Status `json:"lapsed,omitempty"`
	// EndIsKnown says that an agent has been told of the end and of any verdict.
	EndIsKnown bool `json:"end_is_known,omitempty"`
	// ReadThrough is the order up to which this person has read the agent's messages.
	ReadThrough int `json:"read_through"`
	// LastNoteID is the id that was given out last. That note may have been taken back.
	LastNoteID int `json:"last_note_id"`
	// Revisions maps a page to its newest revision.
	Revisions map[string]int `json:"revisions,omitempty"`
	// Page is the artifact's path under the served folder, which --root changes.
	Page string `json:"page"`
	// Unreadable lists every page that is missing from the disk, or the like.
	Unreadable []string        `json:"unreadable,omitempty"`
	Files      []LoadedFile    `json:"files,omitempty"`
	Scripts    []review.Script `json:"scripts,omitempty"`
	// Issues is every layout issue, when any has changed.
	Issues []review.Issue `json:"issues,omitempty"`
	// FilesSaved says that a file which the review uses has been saved, whether or not a page has loaded it.
	FilesSaved bool `json:"files_saved,omitempty"`
	// DrawnBy is the tab that changed a whiteboard. In a full update it is set if any has been drawn on.
	DrawnBy string `json:"drawn_by,omitempty"`
	// SnapshotCall asks for a SnapshotReport under this name.
	SnapshotCall string              `json:"snapshot_call,omitempty"`
	ImageLimits  *review.ImageLimits `json:"image_limits,omitempty"`
	// Wakes says that the owner's send starts an agent.
	Wakes bool `json:"wakes,omitempty"`
	// Task is the review's newest, when that has changed. Guests are not told.
	Task *Task `json:"task,omitempty"`
}

// ServerMessage goes down the WebSocket. The first has a Release and an Update, and an empty one answers a TabMessage.
type ServerMessage struct {
	Update   *Update    `json:"update,omitempty"`
	Release  *Release   `json:"release,omitempty"`
	Stopping StopReason `json:"stopping,omitempty"`
	// Reload asks the tab to reload once the next server answers.
	Reload bool `json:"reload,omitempty"`
	// Hindrance is why the tab cannot join for now.
	Hindrance string `json:"hindrance,omitempty"`
}

// TabMessage goes up the WebSocket.
type TabMessage struct {
	Hidden bool `json:"hidden"`
	// WantsAnswer asks for an empty message, which shows that the connection is alive.
	WantsAnswer bool `json:"wants_answer,omitempty"`
}

// The WebSocket subprotocols. A browser cannot set headers on a socket, so the
// link token travels as a second subprotocol, after SocketTokenPrefix.
const (
	SocketProtocol    = "lavish"
	SocketTokenPrefix = "token."
)

// Write is one change made in a tab; one of its pointers is set. The
// server applies each writer's writes once, in the order of Seq. Its drawings and their
// files have an order of their own, so that they and its other writes can overtake each other.
type Write struct {
	Writer  string        `json:"writer"`
	Seq     int           `json:"seq"`
	Put     *Put          `json:"put,omitempty"`
	Remove  *Remove       `json:"remove,omitempty"`
	Send    *Send         `json:"send,omitempty"`
	Apply   *Apply        `json:"apply,omitempty"`
	Dismiss *Dismiss      `json:"dismiss,omitempty"`
	Draw    *review.Board `json:"draw,omitempty"`
	Read    *Read         `json:"read,omitempty"`
	Resolve *Resolve      `json:"resolve,omitempty"`
	Recall  *Recall       `json:"recall,omitempty"`
	// Reopen undoes the end of the review, and its verdict.
	Reopen bool `json:"reopen,omitempty"`
	// BoardFile goes ahead of the first Draw that needs it.
	BoardFile *review.BoardFile `json:"board_file,omitempty"`
}

// Put stores a draft or a queued note.
type Put struct {
	PromptID    string              `json:"prompt_id"`
	State       review.NoteState    `json:"state"`
	Prompt      string              `json:"prompt"`
	Anchor      *Anchor             `json:"anchor,omitempty"`
	ReplyTo     int                 `json:"reply_to,omitempty"`
	Old         string              `json:"old,omitempty"`
	Input       *review.Input       `json:"input,omitempty"`
	Attachments []review.Attachment `json:"attachments,omitempty"`
	Width       int                 `json:"width,omitempty"`
	Intent      review.Intent       `json:"intent,omitempty"`
	Blocking    bool                `json:"blocking,omitempty"`
	// Order is the place that a note had before it was removed, when it is brought back.
	Order int `json:"order,omitempty"`
	// Base is the version of the note that the tab had seen.
	Base int `json:"base"`
}

// Remove deletes a note that was not sent.
type Remove struct {
	PromptID string `json:"prompt_id"`
	Base     int    `json:"base"`
}

// Send hands stored notes to the agent, and may end the review with them.
type Send struct {
	PromptIDs []string       `json:"prompt_ids"`
	End       bool           `json:"end,omitempty"`
	Verdict   review.Verdict `json:"verdict,omitempty"`
	// ByPage says that the send began in the artifact, whose scripts can fake any click there.
	ByPage bool `json:"by_page,omitempty"`
}

// Apply writes a stored suggestion into the file, or takes it out again.
type Apply struct {
	PromptID string `json:"prompt_id"`
	Undo     bool   `json:"undo,omitempty"`
}

// Dismiss puts a layout issue aside until its page changes.
type Dismiss struct {
	IssueID string `json:"issue_id"`
}

// Read says that the person has had some answers before their eyes.
type Read struct {
	NoteIDs []int `json:"note_ids,omitempty"`
	// Through is the order of the newest of the agent's messages that they have read.
	Through int `json:"through,omitempty"`
	// NewestReply is the order of the newest that the tab had. An answer that came later is not covered.
	NewestReply int `json:"newest_reply"`
}

// Resolve accepts the answers to some notes, and dismisses questions. Undo takes that back.
type Resolve struct {
	NoteIDs []int `json:"note_ids,omitempty"`
	// Asks are the orders of questions that are about no note.
	Asks []int `json:"asks,omitempty"`
	Undo bool  `json:"undo,omitempty"`
	// NewestReply is as in Read.
	NewestReply int `json:"newest_reply"`
}

// Recall takes a sent note back into its author's queue, where it can be changed or removed.
type Recall struct {
	PromptID string `json:"prompt_id"`
}

// WriteRequest is the body of POST /api/<key>/writes.
type WriteRequest struct {
	Writes []Write `json:"writes"`
}

// Writers names tabs of an earlier release that have left writes in a browser. The answer to POST /api/<key>/writers
// has those whose writes the link may deliver.
type Writers struct {
	Writers []string `json:"writers"`
}

// WriteResult confirms every write of the request.
type WriteResult struct {
	// Version is the first version that includes them.
	Version int `json:"version"`
	// Refused says why some of them changed nothing.
	Refused []review.Failure `json:"refused,omitempty"`
}
