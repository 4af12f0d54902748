package review

import (
	"slices"
	"strings"
	"time"
)

// Agent is who holds a note or wrote a reply. Each task is an agent, known by its id.
type Agent int

const (
	// Caller stands for all the agents that Lavish did not start, since it cannot tell them apart.
	Caller Agent = 0
	// Nobody holds a note that a task has given back.
	Nobody Agent = -1
)

// Reply is a message from an agent, in Markdown.
type Reply struct {
	Order     int
	Author    Agent
	Text      string
	Revision  int
	CreatedAt time.Time
	// NoteID and Outcome are set when it is about one note.
	NoteID  int
	Outcome Outcome
	// Options is set for a question, even one with no choices.
	Options *Options
	// AnsweredBy is the id of the note that closed such a question. Dismissed says that the owner did, with no answer.
	AnsweredBy int
	Dismissed  bool
}

// NoteOutcome is what an agent says of one note.
type NoteOutcome struct {
	ID      int     `json:"id"`
	Outcome Outcome `json:"outcome"`
	Text    string  `json:"text,omitempty"`
}

// CheckReply refuses a reply that is empty or too large, or whose outcomes are incomplete or contradict each other.
func CheckReply(text string, outcomes []NoteOutcome) error {
	hasOnlyOutcomes := text == "" && len(outcomes) > 0
	if strings.TrimSpace(text) == "" && !hasOnlyOutcomes {
		return Failf(CodeValidation, "the reply is empty")
	}
	size := len(text)
	answered := map[int]bool{}
	for _, given := range outcomes {
		if err := given.check(); err != nil {
			return err
		}
		if answered[given.ID] {
			return Failf(CodeValidation, "note %d is given two outcomes", given.ID)
		}
		answered[given.ID] = true
		size += len(given.Text)
	}
	if size > MaxReplyBytes {
		return Failf(CodeValidation, "the reply is over the limit of %d MiB", MaxReplyBytes>>20)
	}
	return nil
}

func (o NoteOutcome) check() error {
	if !slices.Contains([]Outcome{OutcomeDone, OutcomeAnswered, OutcomeDeclined, OutcomeQuestion}, o.Outcome) {
		return Failf(CodeValidation, "an outcome is done, answered, declined or question, not %q", o.Outcome)
	}
	if o.Outcome != OutcomeDone && strings.TrimSpace(o.Text) == "" {
		return Failf(CodeValidation, "--%s needs words for the reviewer, as in --%[1]s %d='...'", o.Outcome, o.ID)
	}
	return nil
}

// Reply posts an agent's outcomes and message, all or none. Any agent may give any note an outcome, since that names
// the note. A message names none, so it closes only the notes that its author holds and has seen.
func (x *Exchange) Reply(author Agent, text string, outcomes []NoteOutcome) error {
	return x.reply(author, text, outcomes, false)
}

// ReplyOnce is Reply, but leaves out a message that repeats the author's last and answers nothing new. Harnesses kill
// long polls, and the agent then runs the same command again.
func (x *Exchange) ReplyOnce(author Agent, text string, outcomes []NoteOutcome, last *Reply) error {
	isRepeat := last != nil && last.Text == text && len(x.seenBy(author)) == 0
	return x.reply(author, text, outcomes, isRepeat)
}

func (x *Exchange) reply(author Agent, text string, outcomes []NoteOutcome, skipMessage bool) error {
	if err := CheckReply(text, outcomes); err != nil {
		return err
	}
	for _, given := range outcomes {
		if x.note(given.ID) == nil {
			return Failf(CodeValidation, "there is no note %d in this review, so nothing was posted", given.ID).
				WithStep(Step{Action: LookUpNoteIDs, File: x.Review.File})
		}
	}
	for _, given := range outcomes {
		x.giveOutcome(author, given)
	}
	if text != "" && !skipMessage {
		x.closeWith(author, text, x.seenBy(author))
	}
	return nil
}

// giveOutcome does nothing if the outcome says nothing new.
func (x *Exchange) giveOutcome(author Agent, given NoteOutcome) {
	note := x.note(given.ID)
	if note.Outcome == given.Outcome && note.Answer == given.Text {
		return
	}
	if !note.Seen() {
		note.SeenAt = x.Now
	}
	note.Outcome, note.Answer = given.Outcome, given.Text
	if given.Outcome == OutcomeQuestion {
		// Whatever the person has said since, it was no answer to this.
		note.FollowedBy = 0
	}
	x.post(Reply{Author: author, Text: given.Text, NoteID: given.ID, Outcome: given.Outcome})
	x.close(note)
}

func (x *Exchange) closeWith(author Agent, message string, notes []*Note) {
	x.post(Reply{Author: author, Text: message})
	for _, note := range notes {
		x.close(note)
	}
}

// close records that the reply which was posted last has answered a note.
func (x *Exchange) close(note *Note) {
	note.DoneAt, note.ClosedBy = x.Now, x.Review.LastOrder
	note.Evidence, note.ReadAt, note.ResolvedAt = nil, time.Time{}, time.Time{}
	if evidence, isChecked := x.Evidence[note.ID]; isChecked && note.IsClaimedDone() {
		note.Evidence = &evidence
	}
	x.touch(note)
	x.effects.Closed = append(x.effects.Closed, *note)
}

// seenBy returns the notes that an agent's message would close. Praise is among them, though it needs no reply.
func (x *Exchange) seenBy(agent Agent) []*Note {
	return x.unanswered(func(note *Note) bool { return note.Seen() && note.Holder == agent })
}

func (x *Exchange) post(reply Reply) {
	reply.Order = x.Review.NextOrder()
	reply.Revision = x.Review.LastRevision
	reply.CreatedAt = x.Now
	x.effects.Replies = append(x.effects.Replies, reply)
	if x.Task.Active() && reply.Author == x.Task.Agent() {
		x.RunReplies = append(x.RunReplies, reply)
	}
}
