package review

import "time"

// Summary is one review in a list.
type Summary struct {
	Key, File, Token string
	// Pending counts the notes that wait for an agent.
	Pending   int
	EndedBy   Party
	UpdatedAt time.Time
	// Standing is set only in the list of open reviews, and not before their database has been upgraded.
	Standing *Standing
}

// FoundNote is a note that a search of the inbox has found.
type FoundNote struct {
	Key, Prompt string
	// ID is 0 for one that is still queued.
	ID int
}
