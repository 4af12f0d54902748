package protocol

import "github.com/lavish-editor/lavish/internal/review"

// EarlierFolder starts the path, under a mount, of the files as they were at a round. The round's number follows it.
// A name that starts with a dot is never served from the disk, so this hides no file.
const EarlierFolder = ".round-"

// ChangeListRequest asks how the files of a review differ from what they were at one of the caller's rounds.
type ChangeListRequest struct {
	// Revision is the one on screen, to which the entries of its page refer. 0 takes every page as it is now.
	Revision int `json:"revision"`
	// Round is the last one if it is absent.
	Round *int `json:"round,omitempty"`
}

// Round is one of a person's sends. Round 0 is the moment that the review was first opened, or the guest invited.
type Round struct {
	Number int `json:"number"`
	// At is in milliseconds since 1970.
	At int64 `json:"at"`
}

// ChangeList is how the files of a review differ from what they were at a round.
type ChangeList struct {
	Round int `json:"round"`
	// Rounds are all that the caller can compare with, oldest first.
	Rounds []Round `json:"rounds"`
	// Total counts the changes, of which Changes lists the first of each file. The review's own page comes first.
	Total   int      `json:"total"`
	Changes []Change `json:"changes"`
	// Summary says all of this in a sentence or two, with whatever could not be compared.
	Summary string `json:"summary"`
	// Complete says that every file was compared. Only then does a Total of 0 mean that nothing has changed.
	Complete bool `json:"complete"`
	// HasEarlier says that the page on screen can be shown as it was at the round, from its EarlierFolder.
	HasEarlier bool `json:"has_earlier,omitempty"`
}

// Change is one thing that differs.
type Change struct {
	Kind review.ChangeKind `json:"kind"`
	// File is the path under the served folder. IsPage says that the frame can show it.
	File   string `json:"file"`
	IsPage bool   `json:"is_page,omitempty"`
	// Line is in the file as it is now: for something removed, where it stood. It is 0 for a whole file.
	Line int `json:"line"`
	// Name is what a person would call it, such as "Heading", "Card “Option A”" or "Style rule .bar".
	Name string `json:"name"`
	// Section is the heading that it stands under, and for a cell its row's name.
	Section string `json:"section,omitempty"`

	// Words, Details and Lines say what differs: in prose, in anything with a name and a value, and in code.
	Words   []review.Words    `json:"words,omitempty"`
	Details []review.Detail   `json:"details,omitempty"`
	Lines   []review.CodeLine `json:"lines,omitempty"`

	// The rest is set only where it applies to the page on screen.

	// Elements are what was added, changed or moved. For something removed it is the one element that it stood before,
	// or with After the one that it stood after.
	Elements []int `json:"elements,omitempty"`
	After    bool  `json:"after,omitempty"`
	// Parent is the element that something was removed from. Only the server needs it.
	Parent int `json:"-"`
	// Selectors match what a style rule affects. They are as written, so they may have pseudo-classes, or be invalid.
	Selectors []string `json:"selectors,omitempty"`
	// Edits are the places of the words that differ, in the text of the first of Elements.
	Edits []Edit `json:"edits,omitempty"`
	// TextLength is that of the text which Edits count in. If the live element has another, a script has rewritten it.
	TextLength int `json:"text_length,omitempty"`
}

// Edit is one stretch of changed words. Offset and Length count as those of a selection do.
type Edit struct {
	// Offset and Length bound the new words. Length is 0 where words were only removed.
	Offset int `json:"offset"`
	Length int `json:"length"`
	// Removed is the words that stood there.
	Removed string `json:"removed,omitempty"`
}
