package compat

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/lavish-editor/lavish/internal/review"
)

// Conversation returns what was said, in order. A note has no place in a review yet: no link, page, id or order. Its
// PromptID is the same each time, so that it is imported once.
func (s Session) Conversation(now time.Time) []review.Entry {
	waiting, unmatched := s.matchWaiting()
	updatedAt := cmp.Or(s.UpdatedAt.Time, now)
	names := promptIDs{}
	var said []review.Entry
	var unanswered []*review.Located
	for i, entry := range s.Chat {
		at := cmp.Or(entry.At.Time, updatedAt)
		if entry.Role == "agent" {
			said = append(said, review.Entry{Reply: &review.Reply{Text: entry.Text, CreatedAt: at}})
			unanswered = answer(unanswered, at)
			continue
		}
		note := &review.Located{}
		if prompt, waits := waiting[i]; waits {
			note.Note = prompt.note()
		} else {
			note.Note = entry.note(at)
			unanswered = append(unanswered, note)
		}
		note.PromptID, note.SentAt = names.of(entry), at
		said = append(said, review.Entry{Note: note})
	}
	for _, prompt := range unmatched {
		note := &review.Located{Note: prompt.note()}
		note.PromptID, note.SentAt = names.makeUp(s.UpdatedAt.UnixMilli(), prompt.Prompt, prompt.Selector), updatedAt
		said = append(said, review.Entry{Note: note})
	}
	return said
}

// answer closes the notes that had been delivered by the time of a reply, and returns those that are still open.
func answer(notes []*review.Located, at time.Time) []*review.Located {
	for _, note := range notes {
		if !note.SeenAt.After(at) {
			note.DoneAt = cmp.Or(note.DoneAt, at)
		}
	}
	return slices.DeleteFunc(notes, func(note *review.Located) bool { return note.Done() })
}

// promptIDs counts how often each name has been given out.
type promptIDs map[string]int

func (p promptIDs) of(entry Entry) string {
	name := entry.PromptID
	if review.CheckName("", name) != nil || p[name] > 0 {
		name = p.makeUp(entry.At.UnixMilli(), entry.Text)
	}
	p[name]++
	return name
}

func (p promptIDs) makeUp(parts ...any) string {
	name := "imported-" + review.Digest(fmt.Sprintf("%v", parts))
	p[name]++
	return fmt.Sprint(name, "-", p[name])
}

// matchWaiting finds the bubble of each undelivered note. They are the last bubbles, though early versions made none
// for some notes.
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
func (e Entry) note(at time.Time) review.Note {
	note := review.Note{
		Tag: review.TagMessage, Prompt: e.Text, Attachments: attachmentsOf(e.Attachments), Leases: 1,
		SeenAt: cmp.Or(e.DeliveredAt.Time, at), WorkingAt: e.WorkingAt.Time, DoneAt: e.DoneAt.Time,
	}
	if e.Anchor == nil {
		return note
	}
	target := review.Target{
		Kind: review.AnchorElement, Tag: strings.Trim(e.Anchor.Label, "<>"),
		Selector: e.Anchor.Selector, Quote: e.Anchor.Excerpt,
	}
	switch e.Anchor.Kind {
	case "text":
		target.Kind = review.AnchorText
	case "cell":
		target.Tag, target.Label, target.Quote = "td", "Cell: "+e.Anchor.Excerpt, ""
	case "whiteboard", "layout":
		target.Tag, target.Label, target.Quote = cmp.Or(e.Kind, target.Tag), e.Anchor.Excerpt, ""
	}
	note.Attach(review.Anchor{Parts: []review.Target{target}})
	return note
}

// note is one that waits.
func (p Prompt) note() review.Note {
	note := review.Note{
		Tag: cmp.Or(p.Tag, review.TagMessage), Prompt: p.Prompt, UID: p.UID, Attachments: attachmentsOf(p.Attachments),
	}
	if string(p.Target) != "null" {
		note.PostedTarget = p.Target
	}
	if p.Selector == "" {
		if note.Tag != review.TagMessage {
			note.Input = &review.Input{Tag: note.Tag, Text: p.Text} // its text is no quote to look for
		}
		return note
	}
	var cell struct{ RowLabel, ColumnLabel string }
	_ = json.Unmarshal(p.Target, &cell) // any other target has neither
	target := review.Target{
		Kind: review.AnchorElement, Tag: note.Tag, Selector: p.Selector, Quote: p.Text,
		Row: cell.RowLabel, Column: cell.ColumnLabel,
	}
	if note.Tag == string(review.AnchorText) {
		target.Kind = review.AnchorText
	}
	note.Attach(review.Anchor{Parts: []review.Target{target}})
	return note
}

func attachmentsOf(images []Attachment) (attached []review.Attachment) {
	for _, image := range images {
		// The id becomes part of a path.
		hash, extension, _ := strings.Cut(image.ID, ".")
		if review.CheckName("", hash+extension) == nil && hash != "" {
			attached = append(attached, review.Attachment{
				Upload: image.ID, ID: image.ID, Name: image.Name, Type: cmp.Or(image.MIME, "image/png"),
				Size: image.Bytes, Width: cmp.Or(image.Width, 1), Height: cmp.Or(image.Height, 1),
			})
		}
	}
	return attached
}
