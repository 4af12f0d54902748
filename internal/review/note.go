package review

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"
	"time"
)

// The tags of a note that points at nothing, of retyped text, and of retyped text that is already in the file.
const (
	TagMessage    = "message"
	TagSuggestion = "suggestion"
	TagEdit       = "edit"
)

// AuthorPage wrote the notes that a page's script made with no gesture behind it.
const AuthorPage = "page"

// Note is one piece of feedback, from its first keystroke to its answer.
type Note struct {
	// PromptID is the name that its writer gave it, which makes retries safe.
	PromptID string
	// LinkID says whose queue it is in.
	LinkID int64
	Author string
	State  NoteState
	Kind   Kind
	Tag    string
	Prompt string
	Intent Intent
	// Blocking says that its author would not approve the work while it is open.
	Blocking bool
	Anchor
	// Width is the page's as it was seen, if that was narrow.
	Width int
	// PostedTarget and Data are JSON from a script, passed on untouched.
	PostedTarget, Data json.RawMessage
	// UID is what a posted or imported note called its target.
	UID         string
	Input       *Input
	Attachments []Attachment
	ReplyTo     int
	// Old is the text that a suggestion's Prompt replaces.
	Old string
	// AppliedTo is the revision that the suggestion was written over, or 0.
	AppliedTo int
	// SentRevision is the review's newest revision when the note was sent.
	SentRevision int
	// SentByPage says that its send began in the page under review.
	SentByPage bool
	// Round is its author's at the send, and so says what the files held then. It is negative if that is not known.
	Round int
	// Outcome and Answer are the agent's last word on this note alone.
	Outcome Outcome
	Answer  string
	// ClosedBy is the Order of the reply that answered it.
	ClosedBy int
	// Evidence is set once it has been marked done, unless that was before Lavish looked for any.
	Evidence *Evidence
	// FollowedBy is the id of the note that carries on from it, or 0.
	FollowedBy int
	// Writer and Version are the tab and the commit that last changed it.
	Writer  string
	Version int
	Order   int
	// ID is given when a send is accepted.
	ID int
	// Leases counts the times that it was handed to an agent, and Holder is the one that had it last.
	Leases int
	Holder Agent

	CreatedAt, SentAt, SeenAt, WorkingAt, DoneAt time.Time
	// ReadAt is when its author saw the answer, and ResolvedAt when a person accepted that.
	ReadAt, ResolvedAt time.Time
}

// Sent reports whether the note has left its author's queue.
func (n *Note) Sent() bool { return n.State == NoteSent }

// Seen reports whether an agent has confirmed that it has the note.
func (n *Note) Seen() bool { return !n.SeenAt.IsZero() }

// Done reports whether an agent has answered the note.
func (n *Note) Done() bool { return !n.DoneAt.IsZero() }

// Applied reports whether the note is an edit that is in the file.
func (n *Note) Applied() bool { return n.AppliedTo > 0 }

// Progress names the last receipt that a sent note has earned.
func (n *Note) Progress() string {
	switch {
	case n.Outcome != "":
		return string(n.Outcome)
	case n.Done():
		return "done"
	case !n.WorkingAt.IsZero():
		return "working"
	case n.Seen():
		return "seen"
	}
	return "sent"
}

// Blank reports whether there is nothing in the note to send.
func (n *Note) Blank() bool {
	if n.Old != "" {
		// A suggestion with no words asks for the text to be deleted.
		return n.Prompt == n.Old
	}
	if n.speaksForItself() || n.Input != nil && n.Input.hasContent() {
		return false
	}
	return strings.TrimSpace(n.Prompt) == "" && n.Data == nil && len(n.Attachments) == 0
}

func (i *Input) hasContent() bool {
	return i.Data != "" || len(i.Choices)+len(i.Issues)+len(i.Edits) > 0
}

// SetInput adds what a form, a script or a question gave. Page scripts can make up input, so it is checked and
// bounded here.
func (n *Note) SetInput(input Input) error {
	for _, text := range []string{input.Target, input.Data} {
		if text == "" {
			continue
		}
		if levels, _ := Measure([]byte(text)); levels > MaxBodyDepth || !json.Valid([]byte(text)) {
			return Failf(CodeValidation, "an answer's data must be JSON of at most %d levels", MaxBodyDepth)
		}
	}
	input.Tag = Clip(input.Tag, MaxLabelLength)
	input.UID = Clip(input.UID, MaxLabelLength)
	input.Text = Clip(input.Text, MaxQuoteLength)
	input.Selector = Clip(input.Selector, MaxSelectorLength)
	input.Remark = Clip(input.Remark, 2*MaxQuoteLength)
	n.Input = &input
	if n.ByPage() && n.Author == string(RoleOwner) {
		n.Author = AuthorPage
	}
	return nil
}

// ByPage reports whether a page's script wrote the note by itself.
func (n *Note) ByPage() bool { return n.Input != nil && n.Input.ByPage && !n.Input.Edited }

// WordedByScript reports whether a page's script chose the note's words, even if a person's click asked it to.
func (n *Note) WordedByScript() bool { return n.Input != nil && n.Input.UID != "" && !n.Input.Edited }

// Visitor returns the author's name if that is a guest, or another person with the owner's link.
func (n *Note) Visitor() string { return VisitorNamed(n.Author) }

// VisitorNamed returns an author's name, or "" if that is the owner or the page.
func VisitorNamed(author string) string {
	if author == string(RoleOwner) || author == AuthorPage {
		return ""
	}
	return author
}

// FromOwner reports whether the owner both wrote and sent the note. No other starts an agent unasked.
func (n *Note) FromOwner() bool { return n.Visitor() == "" && !n.ByPage() && !n.SentByPage }

// InWords is the note as its author saw it.
func (n *Note) InWords() string {
	if n.Input == nil {
		return cmp.Or(n.Prompt, n.Intent.Label())
	}
	parts := slices.Concat(n.Input.Choices, n.Input.Edits)
	for _, field := range n.Input.Fields {
		parts = append(parts, field.Label+": "+field.Value)
	}
	return cmp.Or(JoinPresent("\n", strings.Join(parts, "; "), n.Prompt), n.Input.Button)
}
