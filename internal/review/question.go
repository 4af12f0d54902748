package review

import (
	"slices"
	"strings"
	"unicode/utf8"
)

// CheckQuestion refuses a question that could not be shown or answered.
func CheckQuestion(question string, options Options) error {
	switch {
	case strings.TrimSpace(question) == "":
		return Failf(CodeValidation, "the question is empty")
	case len(question) > MaxNoteBytes:
		return Failf(CodeValidation, "the question is over the limit of %d KB", MaxNoteBytes>>10)
	case len(options.Choices) > MaxOptions:
		return Failf(CodeValidation, "%d options are over the limit of %d", len(options.Choices), MaxOptions)
	case options.Multiple && len(options.Choices) == 0:
		return Failf(CodeValidation, "--multiple needs options to choose from, each given with --option")
	}
	for i, choice := range options.Choices {
		if strings.TrimSpace(choice) == "" || utf8.RuneCountInString(choice) > MaxQuoteLength {
			return Failf(CodeValidation, "an option must have 1 to %d characters", MaxQuoteLength)
		}
		if slices.Contains(options.Choices[:i], choice) {
			return Failf(CodeValidation, "the option %q is given twice", choice)
		}
	}
	return nil
}

// Ask puts a question in the conversation. Unlike a message, it closes no note.
func (x *Exchange) Ask(author Agent, question string, options Options) error {
	if err := CheckQuestion(question, options); err != nil {
		return err
	}
	if err := x.Review.RequireOpen(); err != nil {
		return err
	}
	x.post(Reply{Author: author, Text: question, Options: &options})
	return nil
}

// Asks reports whether the reply waits for an answer.
func (r Reply) Asks() bool { return r.Options != nil || r.Outcome == OutcomeQuestion }

// Response is as much of a sent note as tells which question it answers.
type Response struct {
	Order int
	// ReplyTo is the id of the note that it follows, and Question the Order of the question that it answers.
	ReplyTo, Question int
	FromGuest         bool
}

func (r Response) answers(question Reply) bool {
	if r.Order < question.Order {
		return false
	}
	if question.NoteID != 0 {
		return r.ReplyTo == question.NoteID
	}
	// A guest may give an opinion, but the agent asked the owner.
	return r.Question == question.Order && !r.FromGuest
}

// OpenQuestions returns those of the replies, given oldest first, that still wait for an answer. A question about a
// note also ends when an agent gives that note another outcome.
func OpenQuestions(replies []Reply, responses []Response) []Reply {
	lastOutcome := map[int]int{}
	for _, reply := range replies {
		lastOutcome[reply.NoteID] = reply.Order
	}
	var open []Reply
	for _, reply := range replies {
		isReplaced := reply.NoteID != 0 && lastOutcome[reply.NoteID] != reply.Order
		isAnswer := func(response Response) bool { return response.answers(reply) }
		if reply.Asks() && !isReplaced && !slices.ContainsFunc(responses, isAnswer) {
			open = append(open, reply)
		}
	}
	return open
}

// mayGoOn reports whether a task that asked may run again, given its replies and the owner's new notes. It may once
// each question has its answer, or once the person has said something else, which may be an answer in their own words.
func mayGoOn(replies []Reply, notes []*Note) bool {
	var responses []Response
	for _, note := range notes {
		response := Response{Order: note.Order, ReplyTo: note.ReplyTo}
		if note.Kind == KindAnswer {
			response.Question = note.Input.Question
		}
		isAnsweredOrLater := func(reply Reply) bool {
			return reply.Asks() && (response.answers(reply) || reply.Order > note.Order)
		}
		if !slices.ContainsFunc(replies, isAnsweredOrLater) {
			return true
		}
		responses = append(responses, response)
	}
	return len(OpenQuestions(replies, responses)) == 0
}
