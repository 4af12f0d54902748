package review

import (
	"slices"
	"time"
)

// The limits on what is kept of earlier rounds.
const (
	// KeptRounds is how many of each person's newest sends can be compared with, besides their round 0.
	KeptRounds = 20
	// MaxUsedFiles is how many files of one review are compared.
	MaxUsedFiles = 2000
	// MaxKeptFileBytes bounds one file whose content is kept, and MaxKeptRoundBytes all that one round adds. Of any
	// other file only the hash is. A page that has been shown is kept as a revision, whatever its size.
	MaxKeptFileBytes  = 4 << 20
	MaxKeptRoundBytes = 64 << 20
)

// Round is a moment with which one person compares the files: when they were first let in, or when they sent.
type Round struct {
	LinkID int64
	// Number counts that person's sends. Moment counts up across all the rounds of a review.
	Number, Moment int
	At             time.Time
	// Partial says that the review used more files than are recorded for this round.
	Partial bool
}

// FileVersion is what one file held at some moment.
type FileVersion struct {
	// Name is its path under the served folder. Hash is empty for a file that is gone, or is no longer used.
	Name, Hash string
	Size       int64
	// Revision is the one that has its content, or 0.
	Revision int
}

// StagedFile is a version that is ready to be stored. Content is empty unless the version keeps its own.
type StagedFile struct {
	FileVersion
	Content []byte
}

// StartsRound reports whether sending these notes ends one round and starts the next. An answer to an agent's question
// does not, since the person need not have looked at the page to give it.
func StartsRound(named []Note) bool {
	return slices.ContainsFunc(named, func(note Note) bool { return note.Input == nil || note.Input.Question == 0 })
}

// FindRound returns the round with a number among one person's, oldest first, or for nil the last of them.
func FindRound(rounds []Round, number *int) (Round, error) {
	if len(rounds) == 0 {
		return Round{}, Failf(CodeNotFound, "no earlier version of this review has been recorded")
	}
	last := rounds[len(rounds)-1]
	if number == nil {
		return last, nil
	}
	at := slices.IndexFunc(rounds, func(round Round) bool { return round.Number == *number })
	switch {
	case at >= 0:
		return rounds[at], nil
	case *number < 0 || *number > last.Number:
		return Round{}, Failf(CodeValidation, "there is no round %d: the rounds go from 0 to %d", *number, last.Number)
	}
	const message = "round %d is no longer kept: only round 0 and the last %d are"
	return Round{}, Failf(CodeNotFound, message, *number, KeptRounds)
}

// NewVersions returns what has to be recorded for some files to replace those that were recorded last.
func NewVersions(recorded, present []FileVersion) []FileVersion {
	left := make(map[string]FileVersion, len(recorded))
	for _, version := range recorded {
		left[version.Name] = version
	}
	var versions []FileVersion
	for _, version := range present {
		was := left[version.Name]
		hasGainedRevision := was.Revision == 0 && version.Revision > 0
		if was.Hash != version.Hash || hasGainedRevision {
			versions = append(versions, version)
		}
		delete(left, version.Name)
	}
	for name := range left {
		versions = append(versions, FileVersion{Name: name})
	}
	return versions
}
