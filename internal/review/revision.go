package review

import "time"

// KeptRevisions is how many revisions outlive the notes that need them.
const KeptRevisions = 50

// Revision is one saved content of one page.
type Revision struct {
	// Number counts up within a review, across its pages.
	Number    int
	Page      string
	Hash      string
	CreatedAt time.Time
}

// PendingEdit is the intent to write a suggestion into a page, or to take it out again. It is stored before the page
// is written, so that the note comes to say what the file holds even if the server dies between the two.
type PendingEdit struct {
	PromptID string
	Undo     bool
	// Hash is that of the page once it has been written, and Target is the note's words in it.
	Page, Hash string
	Target     Target
}

// CheckEdit refuses to write a note into its page, or to take it out, unless it is a suggestion that may be.
func (r *Review) CheckEdit(link Link, note Note) error {
	if err := link.RequireOwner("change the file"); err != nil {
		return err
	}
	if note.Old == "" || note.Target() == nil || note.Blank() {
		return Failf(CodeValidation, "that note changes no text")
	}
	return r.RequireOpen()
}

// ConfirmEdit records that the suggestion is in the file: it was written over one revision, and made another.
func (n *Note) ConfirmEdit(edit PendingEdit, over, revision int) {
	n.AppliedTo = over
	n.State = NoteQueued
	n.Attach(Anchor{Page: edit.Page, Revision: revision, Parts: []Target{edit.Target}})
}

// ErrNotKept is the answer to a request for a revision that has been dropped.
func ErrNotKept() error { return Failf(CodeNotFound, "that revision is no longer kept") }
