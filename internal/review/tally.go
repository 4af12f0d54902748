package review

// This file holds how a whole review stands for one person. The rule that decides it is in turn.go.

// Reason says why it is someone's turn.
type Reason string

// The reasons. All but the last four are for the person's turn, from the most urgent.
const (
	ReasonQuestion    Reason = "question"
	ReasonTaskStopped Reason = "task_stopped"
	ReasonUndelivered Reason = "undelivered"
	ReasonAnswers     Reason = "answers"
	ReasonUnanswered  Reason = "unanswered"
	ReasonNewReply    Reason = "new_reply"
	ReasonQueued      Reason = "queued"
	ReasonListening   Reason = "listening"
	ReasonReplied     Reason = "replied"
	ReasonWorking     Reason = "working"
	ReasonStarting    Reason = "starting"
	ReasonIdle        Reason = "idle"
	ReasonEnded       Reason = "ended"
)

// Tally counts what is open, as one person sees it.
type Tally struct {
	// Questions are the agent's that wait for this person, and Answers the other notes that do.
	Questions int `json:"questions"`
	Answers   int `json:"answers"`
	// Undelivered notes have been confirmed by no agent. Unanswered ones have been, and have no answer.
	Undelivered int `json:"undelivered"`
	Unanswered  int `json:"unanswered"`
	Queued      int `json:"queued"`
	// Blocking counts the notes among all those that are marked so.
	Blocking int `json:"blocking"`
	// NewReply says that this person has not read the agents' newest message.
	NewReply bool `json:"new_reply"`
}

// Status is how a review stands for one person at one moment.
type Status struct {
	Turn   Turn   `json:"turn"`
	Reason Reason `json:"reason"`
	// Words say the reason to that person, as in "2 answers to check".
	Words    string   `json:"words"`
	Tally    Tally    `json:"tally"`
	Presence Presence `json:"presence"`
}
