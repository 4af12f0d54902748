package service

import (
	"slices"
	"time"

	"github.com/lavish-editor/lavish/internal/protocol"
	"github.com/lavish-editor/lavish/internal/review"
)

// Reply posts the agent's message and marks the notes that it has seen as done.
func (s *Service) Reply(key, text string) error {
	return s.change(key, func(e *edit) error {
		if err := e.review.RequireOpen(); err != nil {
			return err
		}
		return e.reply(text)
	})
}

// replyOnce skips a reply that repeats the last one and answers nothing new:
// harnesses kill long polls, and the agent then runs the same command again.
func (e *edit) replyOnce(text string) error {
	last, err := e.tx.LastReply(e.key)
	if err != nil {
		return err
	}
	if last != nil && last.Text == text {
		unanswered, err := e.tx.Unanswered(e.key)
		if err != nil || !slices.ContainsFunc(unanswered, func(note review.Note) bool { return note.Seen() }) {
			return err
		}
	}
	return e.reply(text)
}

func (e *edit) reply(text string) error {
	if err := review.CheckReply(text); err != nil {
		return err
	}
	// A save just before the reply must earn its Working receipt first.
	if _, err := e.syncIfReadable(e.review.Page()); err != nil {
		return err
	}
	if err := e.updateUnanswered(func(note *review.Note) bool { return note.Answer(e.now) }); err != nil {
		return err
	}
	reply := review.Reply{Order: e.review.NextOrder(), Text: text, Revision: e.review.LastRevision, CreatedAt: e.now}
	e.replies = append(e.replies, reply)
	return e.tx.AddReply(e.key, reply)
}

// History returns the newest entries of the conversation, or all if limit is 0.
func (s *Service) History(key string, limit int) (history protocol.History, err error) {
	err = s.change(key, func(e *edit) error {
		notes, replies, total, err := e.tx.Conversation(key, limit)
		if err != nil {
			return err
		}
		places, err := e.placeNow(notes)
		if err != nil {
			return err
		}
		history = protocol.History{Status: protocol.StatusOpen, EndedBy: e.review.EndedBy, Total: total, Entries: []protocol.HistoryEntry{}}
		if e.review.Ended() {
			history.Status = protocol.StatusEnded
		}
		for len(notes)+len(replies) > 0 {
			if len(notes) == 0 || len(replies) > 0 && replies[0].Order < notes[0].Order {
				history.Entries = append(history.Entries, replyEntry(replies[0]))
				replies = replies[1:]
			} else {
				history.Entries = append(history.Entries, noteEntry(notes[0], e.review.PromptOf(notes[0], places[0], false)))
				notes, places = notes[1:], places[1:]
			}
		}
		return nil
	})
	return history, err
}

func noteEntry(note review.Note, prompt protocol.Prompt) protocol.HistoryEntry {
	return protocol.HistoryEntry{
		ID: &note.ID, At: note.SentAt.UTC().Format(time.RFC3339), Author: note.Author, State: note.Progress(),
		Tag: note.Tag, Line: prompt.Line, Text: prompt.Text, Message: note.Prompt, Context: prompt.Context,
	}
}

func replyEntry(reply review.Reply) protocol.HistoryEntry {
	return protocol.HistoryEntry{
		At: reply.CreatedAt.UTC().Format(time.RFC3339), Author: string(protocol.PartyAgent), State: "sent", Tag: "reply", Message: reply.Text,
	}
}
