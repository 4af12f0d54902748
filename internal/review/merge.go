package review

import (
	"crypto/sha256"
	"fmt"
	"strings"
)

// This file holds what happens when two tabs write one note.

// ChangedElsewhere reports whether another tab changed the note after the version that writer had seen.
func (n *Note) ChangedElsewhere(writer string, base int) bool {
	return n.Writer != writer && n.Version > base
}

// Removable reports whether a tab that had seen version base may delete the note.
func (n *Note) Removable(writer string, base int) bool {
	return !n.Sent() && !n.Applied() && !n.ChangedElsewhere(writer, base)
}

// Merge returns what to store when a tab writes incoming over stored. Where the write would erase words or files
// that its tab never saw, or comes after the note was sent, the words that lose are kept as a draft of their own.
func Merge(stored, incoming Note, base int) []Note {
	if stored.Sent() || stored.Applied() {
		if stored.contains(incoming) {
			return nil
		}
		return []Note{incoming.setAside()}
	}
	incoming.CreatedAt = stored.CreatedAt
	if incoming.State == stored.State {
		incoming.Order = stored.Order
	}
	if stored.ChangedElsewhere(incoming.Writer, base) && !incoming.contains(stored) {
		return []Note{incoming, stored.setAside()}
	}
	return []Note{incoming}
}

// contains reports whether the note has all the words and files of another.
func (n *Note) contains(other Note) bool {
	for _, attached := range other.Attachments {
		if n.IndexOfUpload(attached.Upload) < 0 {
			return false
		}
	}
	return strings.Contains(n.Prompt, other.Prompt)
}

// setAside names the copy after its words, so that it can never replace other ones.
func (n Note) setAside() Note {
	parts := []string{n.PromptID, n.Prompt}
	for _, attached := range n.Attachments {
		parts = append(parts, attached.Upload)
	}
	sum := sha256.Sum256([]byte(strings.Join(parts, "\x00")))
	n.PromptID = fmt.Sprintf("kept-%x", sum[:12])
	n.State = NoteDraft
	n.Order = 0
	return n
}
