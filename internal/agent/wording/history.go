package wording

import (
	"cmp"
	"strings"
	"time"

	"github.com/lavish-editor/lavish/internal/protocol"
	"github.com/lavish-editor/lavish/internal/review"
)

// History returns the entries of a conversation that has total of them.
func History(of review.Review, entries []review.Entry, total int) protocol.History {
	history := protocol.History{
		Status: protocol.StatusOpen, EndedBy: of.EndedBy, Verdict: of.Verdict,
		Total: total, Entries: []protocol.HistoryEntry{},
	}
	if of.Ended() {
		history.Status = protocol.StatusEnded
	}
	for _, entry := range entries {
		if entry.Reply != nil {
			history.Entries = append(history.Entries, replyEntry(*entry.Reply))
			continue
		}
		prompt := Prompt(of, *entry.Note, false)
		history.Entries = append(history.Entries, noteEntry(of, entry.Note.Note, prompt))
		history.Attachments = append(history.Attachments, protocol.AttachmentRows(prompt)...)
	}
	return history
}

func noteEntry(of review.Review, note review.Note, prompt protocol.Prompt) protocol.HistoryEntry {
	row := protocol.HistoryRow{
		ID: &note.ID, At: timestamp(note.SentAt), Author: note.Author, State: note.Progress(),
		Tag: prompt.Tag, ReplyTo: nilIfZero(note.ReplyTo), Line: prompt.Line, Text: prompt.Text,
		Message: note.InWords(), Context: review.JoinPresent("; ", prompt.Context, note.Doubt()),
	}
	entry := protocol.HistoryEntry{
		HistoryRow: row, Intent: note.Intent, Blocking: note.Blocking, Resolved: !note.ResolvedAt.IsZero(),
		Doubt: note.Doubt(),
	}
	if note.Page != of.Page() {
		entry.Page = note.Page
	}
	if target := note.Target(); target != nil {
		entry.Cell = cellNames(target)
	}
	if note.Evidence != nil {
		entry.Evidence = note.Evidence.Fate
	}
	return entry
}

func replyEntry(reply review.Reply) protocol.HistoryEntry {
	row := protocol.HistoryRow{
		At: timestamp(reply.CreatedAt), Author: string(review.PartyAgent), State: cmp.Or(string(reply.Outcome), "sent"),
		Tag: replyTag(reply), Message: reply.Text, ReplyTo: nilIfZero(reply.NoteID),
	}
	entry := protocol.HistoryEntry{HistoryRow: row}
	if reply.Options != nil && len(reply.Options.Choices) > 0 {
		entry.Options = reply.Options.Choices
		entry.Context = "options: " + strings.Join(entry.Options, "; ")
	}
	return entry
}

func replyTag(reply review.Reply) string {
	if reply.Options != nil {
		return "ask"
	}
	return "reply"
}

func timestamp(at time.Time) string { return at.UTC().Format(time.RFC3339) }

func nilIfZero(number int) *int {
	if number == 0 {
		return nil
	}
	return &number
}
