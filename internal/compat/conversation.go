package compat

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/lavish-editor/lavish/internal/protocol"
	"github.com/lavish-editor/lavish/internal/review"
)

// Said is a note or a reply. A note has no place in a review yet: no link, page, id or order.
type Said struct {
	Note  *review.Note
	Reply *review.Reply
}

// Conversation returns what was said, in order. A note's PromptID is the same each time, so that it is imported once.
func (s Session) Conversation(now time.Time) (said []Said) {
	waiting, left := s.matchWaiting()
	updatedAt, repeats := cmp.Or(s.UpdatedAt.Time, now), map[string]int{}
	nameOf := func(parts ...any) string {
		name := "imported-" + protocol.Key(fmt.Sprintf("%v", parts))
		repeats[name]++
		return fmt.Sprint(name, "-", repeats[name])
	}
	var unanswered []*review.Note
	for i, entry := range s.Chat {
		at := cmp.Or(entry.At.Time, updatedAt)
		if entry.Role == "agent" {
			said = append(said, Said{Reply: &review.Reply{Text: entry.Text, CreatedAt: at}})
			for _, note := range unanswered {
				if !note.SeenAt.After(at) {
					note.DoneAt = cmp.Or(note.DoneAt, at)
				}
			}
			unanswered = slices.DeleteFunc(unanswered, func(note *review.Note) bool { return !note.DoneAt.IsZero() })
			continue
		}
		note := entry.note(at)
		if prompt, waits := waiting[i]; waits {
			note = prompt.note()
		} else {
			unanswered = append(unanswered, note)
		}
		if note.PromptID, note.SentAt = entry.PromptID, at; review.CheckName("", note.PromptID) != nil || repeats[note.PromptID] > 0 {
			note.PromptID = nameOf(entry.At.UnixMilli(), entry.Text)
		}
		repeats[note.PromptID]++
		said = append(said, Said{Note: note})
	}
	for _, prompt := range left {
		note := prompt.note()
		note.PromptID, note.SentAt = nameOf(s.UpdatedAt.UnixMilli(), prompt.Prompt, prompt.Selector), updatedAt
		said = append(said, Said{Note: note})
	}
	return said
}

// matchWaiting finds the bubble of each undelivered note. They are the last ones, though early versions made none for some.
func (s Session) matchWaiting() (byEntry map[int]Prompt, left []Prompt) {
	byEntry = map[int]Prompt{}
	at := len(s.Chat) - 1
	for _, prompt := range slices.Backward(s.Prompts) {
		for at >= 0 && s.Chat[at].Role == "agent" {
			at--
		}
		if at >= 0 && s.Chat[at].shows(prompt) {
			byEntry[at] = prompt
			at--
		} else {
			left = append(left, prompt)
		}
	}
	slices.Reverse(left)
	return byEntry, left
}

func (e Entry) shows(prompt Prompt) bool {
	if prompt.Prompt == "" && len(prompt.Attachments) > 0 {
		return len(e.Attachments) > 0 && e.Attachments[0].ID == prompt.Attachments[0].ID
	}
	return strings.TrimSpace(e.Text) == strings.TrimSpace(prompt.Prompt) && e.DeliveredAt.IsZero()
}

// note is one that was delivered.
func (e Entry) note(at time.Time) *review.Note {
	note := &review.Note{
		Tag: review.TagMessage, Prompt: e.Text, Attachments: attachmentsOf(e.Attachments), Leases: 1,
		SeenAt: cmp.Or(e.DeliveredAt.Time, at), WorkingAt: e.WorkingAt.Time, DoneAt: e.DoneAt.Time,
	}
	if e.Anchor == nil {
		return note
	}
	target := protocol.Target{Kind: protocol.AnchorElement, Tag: strings.Trim(e.Anchor.Label, "<>"), Selector: e.Anchor.Selector, Quote: e.Anchor.Excerpt}
	switch e.Anchor.Kind {
	case "text":
		target.Kind = protocol.AnchorText
	case "cell":
		target.Tag, target.Label, target.Quote = "td", "Cell: "+e.Anchor.Excerpt, ""
	case "whiteboard", "layout":
		target.Tag, target.Label, target.Quote = cmp.Or(e.Kind, target.Tag), e.Anchor.Excerpt, ""
	}
	note.Attach(protocol.Anchor{Target: target})
	return note
}

// note is one that waits.
func (p Prompt) note() *review.Note {
	note := &review.Note{Tag: cmp.Or(p.Tag, review.TagMessage), Prompt: p.Prompt, UID: p.UID, Attachments: attachmentsOf(p.Attachments)}
	if string(p.Target) != "null" {
		note.PostedTarget = p.Target
	}
	if p.Selector == "" {
		if note.Tag != review.TagMessage {
			note.Input = &protocol.Input{Tag: note.Tag, Text: p.Text} // its text is no quote to look for
		}
		return note
	}
	var cell struct{ RowLabel, ColumnLabel string }
	_ = json.Unmarshal(p.Target, &cell) // any other target has neither
	target := protocol.Target{Kind: protocol.AnchorElement, Tag: note.Tag, Selector: p.Selector, Quote: p.Text, Row: cell.RowLabel, Column: cell.ColumnLabel}
	if note.Tag == string(protocol.AnchorText) {
		target.Kind = protocol.AnchorText
	}
	note.Attach(protocol.Anchor{Target: target})
	return note
}

func attachmentsOf(images []Attachment) (attached []protocol.Attachment) {
	for _, image := range images {
		// The id becomes part of a path.
		if hash, extension, _ := strings.Cut(image.ID, "."); review.CheckName("", hash+extension) == nil && hash != "" {
			attached = append(attached, protocol.Attachment{
				Upload: image.ID, ID: image.ID, Name: image.Name, Type: cmp.Or(image.MIME, "image/png"),
				Size: image.Bytes, Width: cmp.Or(image.Width, 1), Height: cmp.Or(image.Height, 1),
			})
		}
	}
	return attached
}
