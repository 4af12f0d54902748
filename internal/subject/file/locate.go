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
	in, err := f.locatorIn(history, revision)
	if err != nil {
		return nil, err
	}
	var searches []search
	for i, anchor := range anchors {
		if anchor.Page != revision.Page {
			continue
		}
		for part, target := range anchor.Parts {
			searches = append(searches, search{target: target, pickedIn: anchor.Revision, result: &locations[i][part]})
		}
	}
	return locations, in.findAll(searches)
}

// search is one target that is being looked for.
type search struct {
	target review.Target
	// pickedIn and seenIn are the revisions in which it was picked, and last seen.
	pickedIn, seenIn int
	result           *review.Location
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

func (f *File) locatorIn(history subject.History, revision *review.Revision) (locator, error) {
	doc, err := f.documentOf(history, revision)
	return locator{file: f, history: history, revision: revision, doc: doc, differences: map[int]string{}}, err
}

// findAll jumps to this revision with each target. Those that have changed on the way go back and take it save by save.
func (l locator) findAll(searches []search) error {
	var changed []search
	for _, each := range searches {
		key, last, now, err := l.look(each)
		if err != nil {
			return err
		}
		each.seenIn = max(last.revision.Number, each.pickedIn)
		hasJumped := now.origin != nil && each.seenIn < l.revision.Number-1
		if hasJumped && !readsAsBefore(last.placement, now.placement) {
			changed = append(changed, each)
		} else {
			l.record(each, key, now)
		}
	}
	if err := l.replay(changed); err != nil {
		return err
	}
	return l.settleAll(changed)
}

// settleAll finds targets with one comparison each, and takes that for the answer.
func (l locator) settleAll(searches []search) error {
	for _, each := range searches {
		if each.seenIn >= l.revision.Number {
			continue
		}
		key, _, now, err := l.look(each)
		if err != nil {
			return err
		}
		l.record(each, key, now)
	}
	return nil
}

func (l locator) record(of search, key trailKey, seen sighting) {
	l.file.trails.set(key, seen)
	crowded := seen.placement.Line > 0 && l.doc.Crowded(seen.placement.Element)
	*of.result = review.Location{Placement: seen.placement, Crowded: crowded}
}

// look returns a target's trail, its last sighting if it has one, and where it is now. It goes on from that sighting if
// it can, since otherwise each save would cost one comparison for every round of the review.
func (l locator) look(of search) (key trailKey, last, now sighting, err error) {
	first, err := l.history.Revision(of.pickedIn)
	if err != nil {
		return key, last, now, err
	}
	if first == nil {
		return key, last, sighting{placement: compare.Search(of.target, l.doc)}, nil
	}
	key = trailKeyOf(first, of.target)
	// A page that is as it was when the target was picked needs no trail.
	if contentOf(first) != contentOf(l.revision) {
		last = l.file.trails.get(key)
	}
	now, err = l.sight(of.target, first, last)
	return key, last, now, err
}

func (l locator) sight(target review.Target, first *review.Revision, last sighting) (sighting, error) {
	placement, isSettled, err := l.followTrail(last, target)
	if isSettled || err != nil {
		return sighting{revision: *l.revision, placement: placement, origin: last.origin}, err
	}
	aligned, err := l.file.alignmentOf(l.history, first, l.revision)
	if err != nil {
		return sighting{}, err
	}
	placement, err = l.refuseLookalike(last, aligned.Place(target))
	return sighting{revision: *l.revision, placement: placement, origin: aligned.OriginOf(target)}, err
}
