package review

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"strings"
	"time"

	"github.com/lavish-editor/lavish/internal/protocol"
)

// The tags of a note that points at nothing, of retyped text, and of retyped text that is already in the file.
const (
	TagMessage    = "message"
	TagSuggestion = "suggestion"
	TagEdit       = "edit"
)

const (
	maxNameLength     = 128
	maxFileNameLength = 255
	maxPathLength     = 4096
	maxPathSteps      = 8
)

// Note is one piece of feedback, from its first keystroke to its answer.
type Note struct {
	// PromptID is the name its writer gave it, which makes retries safe.
	PromptID string
	// LinkID says whose queue it is in.
	LinkID int64
	Author string
	State  protocol.NoteState
	Tag    string
	Prompt string
	// Page and Revision are what its author was looking at.
	Page     string
	Revision int
	// Width is the page's as it was seen, if that was narrow.
	Width int
	// Target is nil for a message.
	Target *protocol.Target
	// PostedTarget and Data are JSON from a script, passed on untouched.
	PostedTarget, Data json.RawMessage
	// UID is what a posted or imported note called its target.
	UID         string
	Input       *protocol.Input
	Attachments []protocol.Attachment
	ReplyTo     int
	// Old is the text that a suggestion's Prompt replaces.
	Old string
	// AppliedTo is the revision that the suggestion was written over, or 0.
	AppliedTo int
	// SentRevision is the review's newest revision when the note was sent.
	SentRevision int
	// SentByPage says that its send began in the artifact.
	SentByPage bool
	// Outcome and Answer are the agent's last word on this note alone.
	Outcome protocol.Outcome
	Answer  string
	// Writer and Version are the tab and commit that last changed it.
	Writer  string
	Version int
	Order   int
	// ID is given when a send is accepted.
	ID int
	// Leases counts the polls that were handed this note.
	Leases                                       int
	CreatedAt, SentAt, SeenAt, WorkingAt, DoneAt time.Time
}

// Anchor returns the note's target with its page and revision, or nil.
func (n *Note) Anchor() *protocol.Anchor {
	if n.Target == nil {
		return nil
	}
	return &protocol.Anchor{Target: *n.Target, Page: n.Page, Revision: n.Revision}
}

// Attach points the note at an anchor. Page scripts can make up anchors, so
// every part of one is bounded here.
func (n *Note) Attach(anchor protocol.Anchor) {
	target := anchor.Target
	target.Kind = protocol.AnchorKind(Clip(string(target.Kind), protocol.MaxLabelLength))
	target.Quote = Clip(target.Quote, protocol.MaxQuoteLength)
	selectors := []*string{&target.Selector, &target.Cell}
	if target.Range != nil {
		bounded := *target.Range
		bounded.Text, target.Range = Clip(bounded.Text, protocol.MaxRangeLength), &bounded
		for _, end := range []*protocol.Boundary{&bounded.Start, &bounded.End} {
			end.Path, selectors = end.Path[:min(len(end.Path), maxPathSteps)], append(selectors, &end.Selector)
		}
	}
	for _, selector := range selectors {
		*selector = Clip(*selector, protocol.MaxSelectorLength)
	}
	for _, text := range []*string{&target.Tag, &target.Label, &target.Prefix, &target.Suffix, &target.Row, &target.Column, &target.Node, &target.Diagram} {
		*text = Clip(*text, protocol.MaxLabelLength)
	}
	n.Target, n.Tag, n.Page, n.Revision = &target, target.Tag, Clip(anchor.Page, maxPathLength), anchor.Revision
}

// Sent reports whether the note has left its author's queue.
func (n *Note) Sent() bool { return n.State == protocol.NoteSent }

// Blank reports whether there is nothing in the note to send.
func (n *Note) Blank() bool {
	if n.Old != "" {
		return n.Prompt == n.Old // with no words, a suggestion is to delete
	}
	answers := n.Input != nil && (n.Input.Data != "" || len(n.Input.Choices)+len(n.Input.Issues)+len(n.Input.Edits) > 0)
	return strings.TrimSpace(n.Prompt) == "" && n.Data == nil && len(n.Attachments) == 0 && !answers
}

// Applied reports whether the note is an edit that is in the file.
func (n *Note) Applied() bool { return n.AppliedTo > 0 }

// ChangedElsewhere reports whether another tab changed the note after the
// version that writer had seen.
func (n *Note) ChangedElsewhere(writer string, base int) bool {
	return n.Writer != writer && n.Version > base
}

// Merge returns what to store when a tab writes incoming over stored. Where
// the write would erase words or files that its tab never saw, or comes after the note
// was sent, the words that lose are kept as a draft of their own.
func Merge(stored, incoming Note, base int) []Note {
	if stored.Sent() || stored.Applied() {
		if stored.holds(incoming) {
			return nil
		}
		return []Note{incoming.setAside()}
	}
	incoming.CreatedAt = stored.CreatedAt
	if incoming.State == stored.State {
		incoming.Order = stored.Order
	}
	if stored.ChangedElsewhere(incoming.Writer, base) && !incoming.holds(stored) {
		return []Note{incoming, stored.setAside()}
	}
	return []Note{incoming}
}

// setAside names the copy after its words, so that it can never replace other ones.
func (n Note) setAside() Note {
	parts := []string{n.PromptID, n.Prompt}
	for _, attached := range n.Attachments {
		parts = append(parts, attached.Upload)
	}
	sum := sha256.Sum256([]byte(strings.Join(parts, "\x00")))
	n.PromptID = fmt.Sprintf("kept-%x", sum[:12])
	n.State, n.Order = protocol.NoteDraft, 0
	return n
}

// CheckName refuses a prompt id or a writer's name that is not a plain word.
func CheckName(field, name string) error {
	plain := func(r rune) bool {
		return r == '-' || r == '_' || '0' <= r && r <= '9' || 'a' <= r && r <= 'z' || 'A' <= r && r <= 'Z'
	}
	if name == "" || len(name) > maxNameLength || strings.TrimFunc(name, plain) != "" {
		return protocol.Failf(protocol.CodeValidation, "%s must be 1 to %d letters, digits, '-' or '_'", field, maxNameLength)
	}
	return nil
}

// Clip cuts text to at most limit characters, the last being an ellipsis.
func Clip(text string, limit int) string {
	count, cut := 0, 0
	for at := range text {
		if count++; count == limit {
			cut = at
		} else if count > limit {
			return text[:cut] + "…"
		}
	}
	return text
}
