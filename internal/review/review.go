// Package review holds the rules of a review. It does no I/O, and time is
// passed in.
package review

import (
	"cmp"
	"path/filepath"
	"time"

	"github.com/lavish-editor/lavish/internal/protocol"
)

// Review is the conversation about one artifact.
type Review struct {
	Key string
	// File is the artifact's canonical path, and Root the folder served with it.
	File, Root string
	Title      string
	// Folder is where an agent is started, if not beside the file. Wake lets the owner's send start it.
	Folder string
	Wake   bool
	// LastTask is the id of its newest task.
	LastTask int
	// EndedBy is empty while the review is open.
	EndedBy protocol.Party
	Verdict protocol.Verdict
	// Version counts commits; the Last fields are the numbers most recently given out.
	Version, LastNoteID, LastOrder, LastRevision, LastScript int
	CreatedAt, UpdatedAt                                     time.Time
}

// New returns an open review of the file at a canonical path.
func New(file string, now time.Time) Review {
	return Review{Key: protocol.Key(file), File: file, Root: filepath.Dir(file), CreatedAt: now, UpdatedAt: now}
}

// Page is the artifact's path under Root, with forward slashes.
func (r *Review) Page() string {
	page, err := filepath.Rel(r.Root, r.File)
	if err != nil {
		return filepath.Base(r.File)
	}
	return filepath.ToSlash(page)
}

// Path is where a page of this review is on disk.
func (r *Review) Path(page string) string {
	return filepath.Join(r.Root, filepath.FromSlash(page))
}

// AgentFolder is where an agent is started.
func (r *Review) AgentFolder() string { return cmp.Or(r.Folder, filepath.Dir(r.File)) }

// SetRoot serves another folder that holds the file, and returns what each page is called from there.
func (r *Review) SetRoot(root string) (rename func(page string) string) {
	before := *r
	r.Root = root
	return func(page string) string {
		renamed, _ := filepath.Rel(root, before.Path(page)) // both hold the file, so they share a drive
		return filepath.ToSlash(renamed)
	}
}

// Ended reports whether either side ended the review.
func (r *Review) Ended() bool { return r.EndedBy != "" }

// End closes the review. The agent cannot overwrite the person's end, since
// that would let it reopen uninvited.
func (r *Review) End(by protocol.Party) {
	if r.EndedBy != protocol.PartyUser {
		r.EndedBy = by
	}
}

// Resume opens an ended review again and reports whether it is open. What the
// person ended stays ended unless the agent insists.
func (r *Review) Resume(insist bool) bool {
	if r.EndedBy == protocol.PartyUser && !insist {
		return false
	}
	r.EndedBy, r.Verdict = "", ""
	return true
}

// RequireOpen refuses what needs someone on the other side.
func (r *Review) RequireOpen() error {
	if r.Ended() {
		return protocol.Failf(protocol.CodeSessionEnded, "the %s ended this review", r.EndedBy)
	}
	return nil
}

// NextOrder returns the next place in the conversation.
func (r *Review) NextOrder() int {
	r.LastOrder++
	return r.LastOrder
}

// Revision is one saved content of one page.
type Revision struct {
	// Number counts up within a review, across its pages.
	Number    int
	Page      string
	Hash      string
	CreatedAt time.Time
}

// KeptRevisions is how many revisions outlive the notes that need them.
const KeptRevisions = 50

// Reply is a message from the agent, in Markdown.
type Reply struct {
	Order     int
	Text      string
	Revision  int
	CreatedAt time.Time
	// NoteID and Outcome are set when it is about one note.
	NoteID  int
	Outcome protocol.Outcome
	// Options is set for a question, even one with no choices.
	Options *protocol.Options
}
