package review

import "time"

// This file holds what Lavish found when it looked at a note that an agent had marked done.

// Fate is what became of a note's target between its send and the agent's answer.
type Fate string

// The fates. A note with no target is about the whole of the work.
const (
	FateChanged   Fate = "changed"
	FateUnchanged Fate = "unchanged"
	// FatePageWide is for a target that changed only as the whole page did, as by the font of its body.
	FatePageWide Fate = "page_wide"
	// FateUnknown is for a target that cannot be checked, such as one that a changed script draws.
	FateUnknown Fate = "unknown"
)

// MaxDifferences is how many changes the evidence of one note holds.
const MaxDifferences = 3

// Evidence says whether the work bears out an agent's "done".
type Evidence struct {
	Fate Fate `json:"fate"`
	// Differences are those of the target if it changed, and otherwise the nearest of the others.
	Differences []Difference `json:"differences,omitempty"`
	// Total counts the changes in all the files since the note was sent. NothingChanged says that it is sure to be 0.
	Total          int  `json:"total"`
	NothingChanged bool `json:"nothing_changed,omitempty"`
	// IsStillThere says that a target which changed was not removed.
	IsStillThere bool `json:"is_still_there,omitempty"`
}

// Difference is one entry of a list of changes, as it stood when a note was checked.
type Difference struct {
	Kind    ChangeKind `json:"kind"`
	File    string     `json:"file"`
	Line    int        `json:"line"`
	Name    string     `json:"name"`
	Words   []Words    `json:"words,omitempty"`
	Details []Detail   `json:"details,omitempty"`
	Lines   []CodeLine `json:"lines,omitempty"`
}

// Detail is one property that differs, such as a fill, a link's address or a heading's level.
type Detail struct {
	Name string `json:"name"`
	// Before is empty for a property that is new, and After for one that is gone. An empty value is written as "".
	Before string `json:"before"`
	After  string `json:"after"`
}

// CodeLine is a line of a difference in code. One of kind Skipped stands for lines that are left out.
type CodeLine struct {
	Kind ChangeKind `json:"kind"`
	// Number is its line in the file as it is now, and 0 for a line that was removed.
	Number int    `json:"number,omitempty"`
	Text   string `json:"text"`
}

// IsClaimedDone reports whether an agent has said that it did what the note asks, which is what evidence is about.
func (n *Note) IsClaimedDone() bool { return n.Done() && (n.Outcome == "" || n.Outcome == OutcomeDone) }

// IsUnchanged reports whether the note is marked done though its target is known to be as it was.
func (n *Note) IsUnchanged() bool { return n.Status() == StatusUnchanged }

// Doubt says why a note that is marked done is known not to be borne out, or returns "".
func (n *Note) Doubt() string {
	switch status := n.Status(); {
	case status == StatusUnchanged && n.Target() == nil:
		return "marked done with nothing changed"
	case status == StatusUnchanged:
		return "marked done with its target unchanged"
	case status != StatusUnchecked:
		return ""
	case n.Intent == IntentQuestion:
		return "closed with no answer of its own"
	case n.Evidence != nil && n.Evidence.IsStillThere:
		return "marked done with its target still there"
	case n.Evidence != nil && n.Evidence.Fate == FatePageWide:
		return "marked done with only a change to the whole page"
	}
	return ""
}

// EvidenceFor returns as much of the evidence as a person may see. That of another's note may quote what was taken out
// of the files before a guest was invited.
func (n *Note) EvidenceFor(reader Link) *Evidence {
	if n.Evidence == nil || !reader.IsGuest() || n.LinkID == reader.ID {
		return n.Evidence
	}
	bare := *n.Evidence
	bare.Differences = nil
	return &bare
}

// RecheckedRounds is for how many of its author's rounds the evidence of a note is kept up to date.
const RecheckedRounds = 3

// NeedsRecheck reports whether the evidence of a note may still matter, given its author's last round. One that has
// folded by itself comes back if its change is undone before the next send.
func (n *Note) NeedsRecheck(lastRound int) bool {
	hasLastWord := !n.ResolvedAt.IsZero() || n.FollowedBy > 0
	return n.IsClaimedDone() && n.asksForChange() && !hasLastWord && (!n.IsSettled() || n.Round == lastRound)
}

// Recheck replaces the evidence, since an agent may save after it has replied. A new status has to be read again.
func (n *Note) Recheck(evidence Evidence) {
	before := n.Status()
	n.Evidence = &evidence
	if n.Status() != before {
		n.ReadAt = time.Time{}
	}
}
