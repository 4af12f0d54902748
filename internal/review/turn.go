package review

import (
	"cmp"
	"fmt"
	"slices"
	"time"
)

// This file holds the one rule for whose turn it is.

// Standing is the stored facts from which follows whose turn it is in a review.
type Standing struct {
	Review
	Activity
	// Links has the owner's first.
	Links []Link
	// Unsettled counts the notes that still need something.
	Unsettled []NoteCount
	// Asks counts the open questions that are about no note.
	Asks int
	// LastMessage is the Order of the agents' newest message. Replied says that an agent has had the last word.
	LastMessage int
	Replied     bool
	// LastSentAt is when the newest note was sent.
	LastSentAt time.Time
}

// NoteCount is how many notes of one author have one status.
type NoteCount struct {
	LinkID   int64
	Status   NoteStatus
	Blocking bool
	Count    int
}

// Owner returns the owner's link.
func (s Standing) Owner() Link { return s.Links[0] }

// ReadThrough returns the Order up to which the holder of a link has read the agents' messages.
func (s Standing) ReadThrough(reader Link) int {
	for _, link := range s.Links {
		if link.ID == reader.ID {
			return link.ReadThrough
		}
	}
	return 0
}

// Status says whose move it is. listener is nil if no poll is waiting.
func (s Standing) Status(reader Link, listener *Listener, now time.Time) Status {
	status := Status{Tally: s.tallyFor(reader), Presence: s.Presence(listener, now)}
	status.Turn, status.Reason = s.turn(status.Tally, status.Presence)
	status.Words = s.inWords(status.Reason, status.Tally)
	return status
}

// Lapsed returns how the review will stand if the agent that is working gives no more sign, or nil if time alone
// changes nothing.
func (s Standing) Lapsed(reader Link, listener *Listener, now time.Time) *Status {
	if s.Presence(listener, now).ExpiresInMS == 0 {
		return nil
	}
	return new(s.Status(reader, listener, now.Add(WorkingFor)))
}

func (s Standing) tallyFor(reader Link) Tally {
	tally := Tally{NewReply: s.LastMessage > s.ReadThrough(reader)}
	// A guest may give an opinion, but the agent asked the owner.
	if !reader.IsGuest() {
		tally.Questions = s.Asks
	}
	for _, notes := range s.Unsettled {
		needsReader := groupOfUnsettled(notes.Status, notes.LinkID, reader) == GroupNeedsYou
		switch {
		case notes.Status == StatusQueued && notes.LinkID == reader.ID:
			tally.Queued += notes.Count
		case notes.Status == StatusSent:
			tally.Undelivered += notes.Count
		case notes.Status.isWithAgent():
			tally.Unanswered += notes.Count
		case needsReader && notes.Status == StatusAsked:
			tally.Questions += notes.Count
		case needsReader:
			tally.Answers += notes.Count
		default:
			continue
		}
		if notes.Blocking {
			tally.Blocking += notes.Count
		}
	}
	return tally
}

func (s Standing) turn(open Tally, presence Presence) (Turn, Reason) {
	isStarting := s.TaskState == TaskPending || presence.State == AgentListening && open.Undelivered > 0
	isWorking := presence.State == AgentWorking
	isStranded := open.Undelivered > 0 && !isStarting && !isWorking
	switch {
	case s.Ended() && isStranded:
		return TurnPerson, ReasonUndelivered
	case s.Ended():
		return TurnEnded, ReasonEnded
	case open.Questions > 0:
		return TurnPerson, ReasonQuestion
	case isStranded && s.TaskAt.After(s.LastSentAt):
		return TurnPerson, ReasonTaskStopped
	case isStranded:
		return TurnPerson, ReasonUndelivered
	case isWorking:
		return TurnAgent, ReasonWorking
	case isStarting:
		return TurnAgent, ReasonStarting
	case open.Answers > 0:
		return TurnPerson, ReasonAnswers
	case open.Unanswered > 0:
		return TurnPerson, ReasonUnanswered
	case open.NewReply:
		return TurnPerson, ReasonNewReply
	case open.Queued > 0:
		return TurnPerson, ReasonQueued
	case presence.State == AgentListening:
		return TurnPerson, ReasonListening
	case s.Replied:
		return TurnPerson, ReasonReplied
	}
	return TurnNobody, ReasonIdle
}

func (s Standing) inWords(reason Reason, open Tally) string {
	switch reason {
	case ReasonQuestion:
		return counted(open.Questions, "question") + " for you"
	case ReasonTaskStopped:
		return "The agent stopped, and left " + counted(open.Undelivered, "note")
	case ReasonUndelivered:
		return counted(open.Undelivered, "note") + " not delivered: no agent is listening"
	case ReasonAnswers:
		return counted(open.Answers, "answer") + " to check"
	case ReasonUnanswered:
		return "The agent has not answered " + counted(open.Unanswered, "note")
	case ReasonNewReply:
		return "New reply"
	case ReasonQueued:
		return counted(open.Queued, "note") + " to send"
	case ReasonListening:
		return "The agent is waiting for your notes"
	case ReasonReplied:
		return "The agent has replied"
	case ReasonWorking:
		return "The agent is working"
	case ReasonStarting:
		return "On its way to the agent"
	case ReasonIdle:
		return "No agent is listening"
	case ReasonEnded:
	}
	if s.Verdict == Approved {
		return "Approved"
	}
	return "Ended"
}

func counted(count int, noun string) string {
	if count == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", count, noun)
}

// CompareUrgency puts first the reviews that wait for the person, and among them those with questions.
func CompareUrgency(a, b Status) int {
	turns := []Turn{TurnPerson, TurnAgent, TurnNobody, TurnEnded}
	byTurn := slices.Index(turns, a.Turn) - slices.Index(turns, b.Turn)
	if a.Turn != TurnPerson {
		return byTurn
	}
	byQuestions := min(b.Tally.Questions, 1) - min(a.Tally.Questions, 1)
	return cmp.Or(byTurn, byQuestions)
}
