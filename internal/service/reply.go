package service

import (
	"cmp"
	"slices"

	"github.com/lavish-editor/lavish/internal/protocol"
	"github.com/lavish-editor/lavish/internal/review"
)

// Reply posts the agent's outcomes and message, all or none. A message also
// marks the other notes that the agent has seen as done.
func (s *Service) Reply(key string, reply protocol.ReplyRequest) error {
	return s.change(key, func(e *edit) error {
		if err := e.review.RequireOpen(); err != nil {
			return err
		}
		return e.reply(reply, false)
	})
}

// Ask puts a question in the conversation. Unlike a reply, it concludes no note.
func (s *Service) Ask(key string, ask protocol.AskRequest) error {
	return s.change(key, func(e *edit) error {
		if err := cmp.Or(review.CheckQuestion(ask), e.review.RequireOpen()); err != nil {
			return err
		}
		return e.addReply(review.Reply{Text: ask.Question, Options: &ask.Options})
	})
}

// replyOnce skips a message that repeats the last one and answers nothing new:
// harnesses kill long polls, and the agent then runs the same command again.
func (e *edit) replyOnce(reply protocol.ReplyRequest) error {
	last, err := e.tx.LastReply(e.key)
	if err != nil {
		return err
	}
	unanswered, err := e.tx.Unanswered(e.key)
	if err != nil {
		return err
	}
	repeated := last != nil && last.Text == reply.Text && !slices.ContainsFunc(unanswered, func(note review.Note) bool { return note.Seen() })
	return e.reply(reply, repeated)
}

func (e *edit) reply(reply protocol.ReplyRequest, skipMessage bool) error {
	if err := review.CheckReply(reply); err != nil {
		return err
	}
	// A save just before the reply must earn its Working receipt first.
	if _, err := e.syncIfReadable(e.review.Page()); err != nil {
		return err
	}
	for _, answer := range reply.Answers {
		if err := e.answer(answer); err != nil {
			return err
		}
	}
	if reply.Text == "" || skipMessage {
		return nil
	}
	task, err := e.task()
	if err != nil {
		return err
	}
	// A task and another agent may both be at work.
	isMine := func(note *review.Note) bool { return !reply.FromTask || task.Has(note) }
	if err := e.updateUnanswered(func(note *review.Note) bool { return isMine(note) && note.Conclude(e.now) }); err != nil {
		return err
	}
	return e.addReply(review.Reply{Text: reply.Text})
}

func (e *edit) answer(answer protocol.Answer) error {
	note, err := e.tx.SentNote(e.key, answer.ID)
	if err != nil {
		return err
	} else if note == nil {
		return protocol.Failf(protocol.CodeValidation, "there is no note %d in this review, so nothing was posted", answer.ID).
			WithHelp("Run `lavish history " + protocol.ShellWord(e.review.File) + "` for the ids")
	}
	if !note.Resolve(answer, e.now) {
		return nil
	}
	if err := e.saveNote(*note); err != nil {
		return err
	}
	return e.addReply(review.Reply{Text: answer.Text, NoteID: answer.ID, Outcome: answer.Outcome})
}

func (e *edit) addReply(reply review.Reply) error {
	reply.Order, reply.Revision, reply.CreatedAt = e.review.NextOrder(), e.review.LastRevision, e.now
	e.replies = append(e.replies, reply)
	return e.tx.AddReply(e.key, reply)
}

// threadOf returns the notes that a note follows, nearest first.
func (e *edit) threadOf(note review.Note) (thread []review.Note, err error) {
	for note.ReplyTo > 0 && note.ReplyTo < note.ID {
		earlier, err := e.tx.SentNote(e.key, note.ReplyTo)
		if earlier == nil {
			return thread, err
		}
		note = *earlier
		thread = append(thread, note)
	}
	return thread, nil
}
