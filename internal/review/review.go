// Package review is the domain: what a review is made of, and every rule about it. It imports nothing else of
// Lavish's, does no I/O, and is told the time.
package review

import (
	"cmp"
	"path/filepath"
	"time"
)

// Review is the conversation about one subject.
type Review struct {
	Key string
	// Kind names the kind of subject, such as "file".
	Kind string
	// File is the subject's name, which for a file is its canonical path. Root is the folder that is served with it.
	File, Root string
	Title      string
	// Folder is where an agent is started, if not beside the file. Wake lets the owner's send start it.
	Folder string
	Wake   bool
	// LastTask is the id of its newest task.
	LastTask int
	// EndedBy is empty while the review is open.
	EndedBy Party
	Verdict Verdict
	// EndIsKnown says that an agent has been told of the end, which opening the review again cannot undo.
	EndIsKnown bool
	// Version counts commits. The Last fields are the numbers that were most recently given out.
	Version, LastNoteID, LastOrder, LastRevision, LastScript int
	CreatedAt, UpdatedAt                                     time.Time
}

// New returns an open review of the subject with that name.
func New(kind, name string, now time.Time) Review {
	return Review{Key: Key(name), Kind: kind, File: name, Root: filepath.Dir(name), CreatedAt: now, UpdatedAt: now}
}

// Page is the subject's path under Root, with forward slashes.
func (r *Review) Page() string {
	page, err := filepath.Rel(r.Root, r.File)
	if err != nil {
		return filepath.Base(r.File)
	}
	return filepath.ToSlash(page)
}

// AgentFolder is where an agent is started.
func (r *Review) AgentFolder() string { return cmp.Or(r.Folder, filepath.Dir(r.File)) }

// SetRoot serves another folder that holds the file, and returns what each page is called from there.
func (r *Review) SetRoot(root string) (rename func(page string) string) {
	oldRoot := r.Root
	r.Root = root
	return func(page string) string {
		renamed, err := filepath.Rel(root, filepath.Join(oldRoot, filepath.FromSlash(page)))
		if err != nil {
			return page // The file has moved to another drive.
		}
		return filepath.ToSlash(renamed)
	}
}

// Ended reports whether either side ended the review.
func (r *Review) Ended() bool { return r.EndedBy != "" }

// End closes the review. The agent cannot overwrite the person's end, since that would let it reopen uninvited.
func (r *Review) End(by Party) {
	if r.EndedBy != PartyUser {
		r.EndedBy = by
	}
	r.EndIsKnown = r.EndIsKnown || by == PartyAgent
}

// Resume opens an ended review again and reports whether it is open. What the
// person ended stays ended unless the agent insists.
func (r *Review) Resume(insist bool) bool {
	if r.EndedBy == PartyUser && !insist {
		r.EndIsKnown = true
		return false
	}
	r.EndedBy, r.Verdict, r.EndIsKnown = "", "", false
	return true
}

// Reopen undoes an end, and a verdict, for the owner.
func (r *Review) Reopen(by Link) error {
	if err := by.RequireOwner("open the review again"); err != nil {
		return err
	}
	r.Resume(true)
	return nil
}

// RequireOpen refuses what needs someone on the other side.
func (r *Review) RequireOpen() error {
	if r.Ended() {
		return r.errEnded()
	}
	return nil
}

func (r *Review) errEnded() *Failure {
	return Failf(CodeSessionEnded, "the %s ended this review", r.EndedBy)
}

// NextOrder returns the next place in the conversation.
func (r *Review) NextOrder() int {
	r.LastOrder++
	return r.LastOrder
}
