package file

import (
	"github.com/lavish-editor/lavish/internal/page/compare"
	"github.com/lavish-editor/lavish/internal/page/document"
	"github.com/lavish-editor/lavish/internal/review"
	"github.com/lavish-editor/lavish/internal/subject"
)

// Locate implements subject.Subject. An anchor on another page than the revision's is gone from it.
func (f *File) Locate(history subject.History, anchors []review.Anchor, number int) ([][]review.Location, error) {
	locations := make([][]review.Location, len(anchors))
	for i, anchor := range anchors {
		locations[i] = anchor.Gone()
	}
	revision, err := history.Revision(number)
	if revision == nil || len(anchors) == 0 {
		return locations, err
	}
	doc, err := f.documentOf(history, revision)
	if err != nil {
		return nil, err
	}
	in := locator{file: f, history: history, revision: revision, doc: doc, differences: map[int]string{}}
	for i, anchor := range anchors {
		if anchor.Page != revision.Page {
			continue
		}
		for part, target := range anchor.Parts {
			placement, err := in.place(target, anchor.Revision)
			if err != nil {
				return nil, err
			}
			crowded := placement.Line > 0 && doc.Crowded(placement.Element)
			locations[i][part] = review.Location{Placement: placement, Crowded: crowded}
		}
	}
	return locations, nil
}

// locator finds targets in one revision.
type locator struct {
	file     *File
	history  subject.History
	revision *review.Revision
	doc      *document.Document
	// differences has, by revision, the text in which that differs from this one.
	differences map[int]string
}

// place finds a target that was picked in a revision. It goes on from where the target was last seen if it can, since
// otherwise each save would cost one comparison for every round of the review.
func (l locator) place(target review.Target, pickedIn int) (review.Placement, error) {
	first, err := l.history.Revision(pickedIn)
	if err != nil {
		return review.Placement{}, err
	}
	if first == nil {
		return compare.Search(target, l.doc), nil
	}
	key := trailKeyOf(first, target)
	last, hasTrail := l.file.trails.get(key)
	// A page that is as it was when the target was picked needs no trail.
	hasTrail = hasTrail && contentOf(first) != contentOf(l.revision)
	if hasTrail {
		placement, isSettled, err := l.followTrail(last, target)
		if err != nil {
			return review.Placement{}, err
		}
		if isSettled {
			l.file.trails.set(key, sighting{revision: *l.revision, placement: placement, origin: last.origin})
			return placement, nil
		}
	}

	aligned, err := l.file.alignmentOf(l.history, first, l.revision)
	if err != nil {
		return review.Placement{}, err
	}
	placement := aligned.Place(target)
	if hasTrail {
		if placement, err = l.refuseLookalike(last, placement); err != nil {
			return review.Placement{}, err
		}
	}
	l.file.trails.set(key, sighting{revision: *l.revision, placement: placement, origin: aligned.OriginOf(target)})
	return placement, nil
}
