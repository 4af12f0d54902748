package file

import (
	"slices"

	"github.com/lavish-editor/lavish/internal/review"
)

// This file takes targets through the saves that nobody asked about when they were made, as after a restart. One long
// jump can lose a target that was reworded many times, or take a lookalike for one that was deleted.

// A replay visits at most this many revisions, and fewer if they would have more than this many bytes together.
const (
	replayedRevisions = 16
	replayedBytes     = 4 << 20
)

// replay moves the trails of some targets up to the last revision before this one.
func (l locator) replay(searches []search) error {
	earliest := l.revision.Number
	for _, each := range searches {
		earliest = min(earliest, each.seenIn)
	}
	revisions, err := l.revisionsAfter(earliest)
	if err != nil {
		return err
	}
	for _, revision := range revisions {
		then, err := l.file.locatorIn(l.history, revision)
		if err != nil {
			return err
		}
		if err := then.settleAll(searches); err != nil {
			return err
		}
	}
	return nil
}

// revisionsAfter returns this page's revisions between one and this, in order. If there are too many for a replay,
// it returns some that are evenly spread.
func (l locator) revisionsAfter(number int) ([]*review.Revision, error) {
	var between []*review.Revision
	for n := max(number+1, l.revision.Number-review.KeptRevisions); n < l.revision.Number; n++ {
		revision, err := l.history.Revision(n)
		if err != nil {
			return nil, err
		}
		if revision != nil && revision.Page == l.revision.Page {
			between = append(between, revision)
		}
	}
	count := min(len(between), replayedRevisions, replayedBytes/max(len(l.doc.Source), 1))
	spread := make([]*review.Revision, count)
	for i := range spread {
		spread[i] = between[(i+1)*len(between)/(count+1)]
	}
	return spread, nil
}

// readsAsBefore reports whether a target is as it was when last seen: lost both times, or found with the same words.
func readsAsBefore(last, now review.Placement) bool {
	return last.IsLost() == now.IsLost() && slices.Equal(last.Words, now.Words)
}
