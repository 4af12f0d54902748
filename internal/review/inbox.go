package review

import (
	"cmp"
	"slices"
	"time"
)

// Summary is one review in a list.
type Summary struct {
	Key, File, Token string
	// Pending counts the notes that wait for an agent.
	Pending   int
	EndedBy   Party
	UpdatedAt time.Time
}

// Standing is the stored facts from which follows whose turn it is in a review.
type Standing struct {
	Review
	Activity
	Token string
	// Unanswered counts the person's notes that have no answer.
	Unanswered int
	// Replied says that the agent has had the last word.
	Replied bool
	// Asked are the agents' questions, with every outcome of the notes that they asked about. Responses are the
	// notes that may answer them.
	Asked     []Reply
	Responses []Response
}

// Status is how a review stands at one moment.
type Status struct {
	Turn     Turn
	Presence Presence
	// Questions are the agent's that have no answer, and Notes the person's.
	Questions, Notes int
}

// Status says whose move it is. listener is nil if no poll is waiting.
func (s Standing) Status(listener *Listener, now time.Time) Status {
	status := Status{Turn: TurnEnded, Presence: s.Presence(listener, now)}
	if s.Ended() {
		return status
	}
	status.Questions = len(OpenQuestions(s.Asked, s.Responses))
	status.Notes = s.Unanswered
	switch {
	case status.Questions > 0, listener != nil, s.Replied && s.Unanswered == 0:
		status.Turn = TurnPerson
	case s.Unanswered > 0:
		status.Turn = TurnAgent
	default:
		status.Turn = TurnNobody
	}
	return status
}

// CompareUrgency puts first the reviews that wait for the person, and among them those with questions.
func CompareUrgency(a, b Status) int {
	turns := []Turn{TurnPerson, TurnAgent, TurnNobody, TurnEnded}
	byTurn := slices.Index(turns, a.Turn) - slices.Index(turns, b.Turn)
	byQuestions := min(b.Questions, 1) - min(a.Questions, 1)
	return cmp.Or(byTurn, byQuestions)
}
