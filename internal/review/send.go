package review

import (
	"slices"
	"time"
)

// This file holds how notes leave their author's queue.

// CheckSendSize refuses a send of too many notes.
func CheckSendSize(notes int) error {
	if notes > MaxNotesPerSend {
		return Failf(CodeTooLarge, "a send of %d notes is over the limit of %d", notes, MaxNotesPerSend)
	}
	return nil
}

// Batch returns all that a send includes, given the notes that it names and its author's unsent ones. Edits that are
// in the file go with any send, or the agent would write over them.
func (r *Review) Batch(named, unsent []Note) []Note {
	var edits []Note
	for _, note := range unsent {
		isNamed := func(other Note) bool { return other.PromptID == note.PromptID }
		if note.Applied() && !r.Ended() && !slices.ContainsFunc(named, isNamed) {
			edits = append(edits, note)
		}
	}
	return append(edits, named...)
}

// Accept takes a batch of unsent notes into the conversation and numbers them: all of them, or none.
func (r *Review) Accept(batch []Note, now time.Time) error {
	if len(batch) == 0 {
		return nil
	}
	if err := r.RequireOpen(); err != nil {
		return err
	}
	for _, note := range batch {
		if size := note.size(); size > MaxNoteBytes {
			return Failf(CodeTooLarge, "a note of %d bytes is over the limit of %d KB", size, MaxNoteBytes>>10)
		}
	}
	for i := range batch {
		note := &batch[i]
		r.LastNoteID++
		note.ID = r.LastNoteID
		note.Order = r.NextOrder()
		note.State = NoteSent
		note.SentAt = now
		note.SentRevision = r.LastRevision
	}
	return nil
}

// size is what counts against the limit on a note.
func (n *Note) size() int {
	size := len(n.Prompt) + len(n.Old) + len(n.Data) + len(n.PostedTarget)
	if n.Input == nil {
		return size
	}
	for _, text := range slices.Concat(n.Input.Choices, n.Input.Edits) {
		size += len(text)
	}
	return size + len(n.Input.Data) + len(n.Input.Target)
}
