package file

import (
	"encoding/json"
	"sync"

	"github.com/lavish-editor/lavish/internal/page/compare"
	"github.com/lavish-editor/lavish/internal/review"
)

// This file remembers where each target was last seen. A save that leaves a target alone then moves it on through
// the one comparison with the revision before. Any doubt goes back to comparing with the revision that it was
// picked in.

// maxTrails bounds the targets that are remembered. Past it, they are all found afresh.
const maxTrails = 10_000

type trailKey struct {
	origin content
	target string
}

func trailKeyOf(origin *review.Revision, target review.Target) trailKey {
	encoded, _ := json.Marshal(target) // Plain values always encode.
	return trailKey{contentOf(origin), hashOf(encoded)}
}

// sighting is what became of a target in one revision.
type sighting struct {
	revision  review.Revision
	placement review.Placement
	// homeLine is the target's line where it was picked, or 0 if that is not known.
	homeLine int
}

type trails struct {
	mu   sync.Mutex
	last map[trailKey]sighting
}

func (t *trails) get(key trailKey) (sighting, bool) {
	t.mu.Lock()
	defer t.mu.Unlock()
	seen, found := t.last[key]
	return seen, found
}

func (t *trails) set(key trailKey, seen sighting) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.last == nil || len(t.last) >= maxTrails {
		t.last = map[trailKey]sighting{}
	}
	t.last[key] = seen
}

func (l locator) leaveSighting(key trailKey, placement review.Placement) {
	last, known := l.file.trails.get(key)
	if known && last.revision.Number >= l.revision.Number {
		return
	}
	seen := sighting{revision: *l.revision, placement: placement, homeLine: last.homeLine}
	if placement.Status == review.PlacedExact {
		seen.homeLine = placement.Line
	}
	l.file.trails.set(key, seen)
}

// followTrail reports whether the last sighting of a target settles where it is now.
func (l locator) followTrail(key trailKey, target review.Target) (review.Placement, bool, error) {
	last, known := l.file.trails.get(key)
	switch {
	case !known || key.origin == contentOf(l.revision):
		return review.Placement{}, false, nil
	case contentOf(&last.revision) == contentOf(l.revision):
		return last.placement, true, nil
	case last.revision.Number > l.revision.Number || target.Element == 0:
		return review.Placement{}, false, nil
	case last.placement.Line == 0:
		isLost, err := l.isStillLost(last, target)
		return last.placement, isLost, err
	}
	return l.stepFrom(last, target)
}

// stepFrom carries a target over from its last sighting, if nothing has touched it since.
func (l locator) stepFrom(last sighting, target review.Target) (review.Placement, bool, error) {
	previous, err := l.history.Revision(last.revision.Number)
	if previous == nil {
		return review.Placement{}, false, err
	}
	aligned, err := l.file.alignmentOf(l.history, previous, l.revision)
	if err != nil {
		return review.Placement{}, false, err
	}
	was := last.placement
	target.Element, target.Offset, target.Length = was.Element, was.Offset, was.Length
	if was.Status == review.PlacedChanged {
		start, end := compare.SpanOf(was, aligned.from)
		target.Quote = aligned.from.Text[start:end]
	}

	is := aligned.Place(target)
	switch {
	case is.Status != review.PlacedExact && is.Status != review.PlacedMoved:
		return review.Placement{}, false, nil
	case was.Status == review.PlacedChanged:
		is.Status, is.Words = was.Status, was.Words
	case is.Line == last.homeLine:
		is.Status = review.PlacedExact
	default:
		is.Status = review.PlacedMoved
	}
	return is, true, nil
}
