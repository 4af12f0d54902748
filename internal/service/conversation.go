package service

import (
	"cmp"
	"strings"
	"time"

	"github.com/lavish-editor/lavish/internal/protocol"
	"github.com/lavish-editor/lavish/internal/review"
)

// History returns the newest entries of the conversation, or all if limit is 0.
func (s *Service) History(key string, limit int) (history protocol.History, err error) {
	err = s.change(key, func(e *edit) error {
		history, err = e.history(limit)
		return err
	})
	return history, err
}

func (e *edit) history(limit int) (history protocol.History, err error) {
	notes, replies, total, err := e.tx.Conversation(e.key, limit)
	if err != nil {
		return history, err
	}
	places, err := e.placeNow(notes)
	if err != nil {
		return history, err
	}
	history = protocol.History{Status: protocol.StatusOpen, EndedBy: e.review.EndedBy, Verdict: e.review.Verdict, Total: total, Entries: []protocol.HistoryEntry{}}
	if e.review.Ended() {
		history.Status = protocol.StatusEnded
	}
	for len(notes)+len(replies) > 0 {
		if len(notes) == 0 || len(replies) > 0 && replies[0].Order < notes[0].Order {
			history.Entries = append(history.Entries, replyEntry(replies[0]))
			replies = replies[1:]
		} else {
			prompt := e.promptOf(notes[0], nil, places[0], false)
			history.Entries = append(history.Entries, noteEntry(notes[0], prompt))
			history.Attachments = append(history.Attachments, protocol.AttachmentRows(prompt)...)
			notes, places = notes[1:], places[1:]
		}
	}
	return history, nil
}

func noteEntry(note review.Note, prompt protocol.Prompt) protocol.HistoryEntry {
	return protocol.HistoryEntry{
		ID: &note.ID, At: note.SentAt.UTC().Format(time.RFC3339), Author: note.Author, State: note.Progress(),
		Tag: prompt.Tag, ReplyTo: idOrNil(note.ReplyTo), Line: prompt.Line, Text: prompt.Text, Message: note.InWords(), Context: prompt.Context,
	}
}

func replyEntry(reply review.Reply) protocol.HistoryEntry {
	entry := protocol.HistoryEntry{
		At: reply.CreatedAt.UTC().Format(time.RFC3339), Author: string(protocol.PartyAgent), State: cmp.Or(string(reply.Outcome), "sent"),
		Tag: "reply", Message: reply.Text, ReplyTo: idOrNil(reply.NoteID),
	}
	if reply.Options != nil {
		if entry.Tag = "ask"; len(reply.Options.Choices) > 0 {
			entry.Context = "options: " + strings.Join(reply.Options.Choices, "; ")
		}
	}
	return entry
}

func idOrNil(id int) *int {
	if id == 0 {
		return nil
	}
	return &id
}
