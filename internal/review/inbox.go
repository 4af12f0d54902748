package review

import (
	"strings"
	"time"
	"unicode/utf8"
)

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

// The length of an excerpt, and how much of it may stand before the word that was looked for, in characters.
const (
	excerptLength = 160
	excerptLead   = 40
)

// Excerpt returns the part of the note around the first place that holds a word, on one line.
func (n FoundNote) Excerpt(word string) string {
	line := strings.Join(strings.Fields(n.Prompt), " ")
	// Lowering keeps the number of characters, though not of bytes.
	before, _, _ := strings.Cut(strings.ToLower(line), strings.ToLower(word))
	characters := []rune(line)
	lastStart := len(characters) - excerptLength
	start := max(0, min(utf8.RuneCountInString(before)-excerptLead, lastStart))
	end := min(len(characters), start+excerptLength)
	excerpt := string(characters[start:end])
	if start > 0 {
		excerpt = "…" + excerpt
	}
	if end < len(characters) {
		excerpt += "…"
	}
	return excerpt
}
