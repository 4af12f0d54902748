package review

// This file names the states that notes, tasks, agents and whole reviews can be in.

// NoteState is how far a note has come on the person's side.
type NoteState string

// The note states.
const (
	NoteDraft  NoteState = "draft"
	NoteQueued NoteState = "queued"
	NoteSent   NoteState = "sent"
)

// Outcome is what the agent says became of one note.
type Outcome string

// The outcomes.
const (
	OutcomeDone     Outcome = "done"
	OutcomeAnswered Outcome = "answered"
	OutcomeDeclined Outcome = "declined"
	OutcomeQuestion Outcome = "question"
)

// Verdict is what the person said of the whole when they ended the review.
type Verdict string

// Approved is the one verdict.
const Approved Verdict = "approved"

// Party is one of the two sides of a review.
type Party string

// The parties.
const (
	PartyUser  Party = "user"
	PartyAgent Party = "agent"
)

// AgentState is what the agent is doing, as far as the server can tell.
type AgentState string

// The agent states.
const (
	AgentWaiting   AgentState = "waiting"
	AgentListening AgentState = "listening"
	AgentWorking   AgentState = "working"
)

// Presence is derived from live connections and unanswered notes.
type Presence struct {
	State AgentState `json:"state"`
	// Owner is the label of a poll that was started with --owner.
	Owner string `json:"owner,omitempty"`
	// ExpiresInMS is how long "working" lasts without another sign of life. A running task has none.
	ExpiresInMS int64 `json:"expires_in_ms,omitempty"`
}

// Turn says whose move it is in a review.
type Turn string

// The turns, in the inbox's order.
const (
	TurnPerson Turn = "person"
	TurnAgent  Turn = "agent"
	TurnNobody Turn = "nobody"
	TurnEnded  Turn = "ended"
)

// TaskState is how far a task has come.
type TaskState string

// The task states. A task ends in any but the first three.
const (
	TaskPending   TaskState = "pending"
	TaskRunning   TaskState = "running"
	TaskAwaiting  TaskState = "awaiting_user"
	TaskCompleted TaskState = "completed"
	TaskFailed    TaskState = "failed"
	TaskTimeout   TaskState = "timeout"
	TaskCancelled TaskState = "cancelled"
	TaskAbandoned TaskState = "abandoned"
)
