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

// IsOpenAsk reports whether the reply is a question about no note that still waits for the owner.
func (r Reply) IsOpenAsk() bool { return r.Options != nil && r.AnsweredBy == 0 && !r.Dismissed }

// Answers reports whether a note that is being sent closes an open ask. A message may be an answer in the person's own
// words, so it closes all that came before it. A guest may give an opinion, but the agent asked the owner.
func (n *Note) Answers(ask Reply) bool {
	isItsAnswer := n.Kind == KindAnswer && n.Input.Question == ask.Order
	return n.Visitor() == "" && (isItsAnswer || n.isMessageBegunAfter(ask.CreatedAt))
}

// isOpenQuestion reports whether a reply is a question, about a note or not, that still waits for its answer.
func (x *Exchange) isOpenQuestion(reply Reply) bool {
	if reply.Outcome != OutcomeQuestion {
		return reply.IsOpenAsk()
	}
	note := x.note(reply.NoteID)
	return note != nil && note.ClosedBy == reply.Order && !note.IsSettled()
}

// mayGoOn reports whether a task that asked may run again, given the owner's new notes. It may once each question is
// closed, or once the person has said something else since the last of them.
func (x *Exchange) mayGoOn(notes []*Note) bool {
	for _, note := range notes {
		isAnsweredOrLater := func(reply Reply) bool {
			isAnswered := reply.AnsweredBy == note.ID || reply.NoteID != 0 && reply.NoteID == note.ReplyTo
			return reply.Asks() && (isAnswered || reply.Order > note.Order)
		}
		if !slices.ContainsFunc(x.RunReplies, isAnsweredOrLater) {
			return true
		}
	}
	return !slices.ContainsFunc(x.RunReplies, x.isOpenQuestion)
}

// NoticeDismissal lets a task stop waiting once none of its questions is open. It runs again if any was answered.
func (x *Exchange) NoticeDismissal() {
	if x.Task.State != TaskAwaiting || slices.ContainsFunc(x.RunReplies, x.isOpenQuestion) {
		return
	}
	x.Wake()
	if x.Task.State == TaskAwaiting {
		x.EndTask(TaskCancelled, "its question was dismissed")
	}
}
