package file

import (
	"encoding/json"
	"slices"
	"strings"
	"sync"

	"github.com/lavish-editor/lavish/internal/page/compare"
	"github.com/lavish-editor/lavish/internal/page/document"
	"github.com/lavish-editor/lavish/internal/review"
)

// This file remembers where each target was last seen. A save then moves it on through the one comparison with the
// revision before. Any doubt goes back to comparing with the revision that it was picked in.

// maxTrails bounds the targets that are remembered. Past it, they are all found afresh.
const maxTrails = 4096

type trailKey struct {
	first  content
	target string
}

func trailKeyOf(first *review.Revision, target review.Target) trailKey {
	encoded, _ := json.Marshal(target) // Plain values always encode.
	return trailKey{contentOf(first), hashOf(encoded)}
}

// sighting is what became of a target in one revision.
type sighting struct {
	revision  review.Revision
	placement review.Placement
	// origin is nil if the target cannot be carried on from here.
	origin *compare.Origin
}

type trails struct {
	mu   sync.Mutex
	last map[trailKey]sighting
}

// get returns the zero sighting for a target that has no trail.
func (t *trails) get(key trailKey) sighting {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.last[key]
}

// set keeps the sighting in the later revision, since a tab may ask about an earlier one.
func (t *trails) set(key trailKey, seen sighting) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.last == nil || len(t.last) >= maxTrails {
		t.last = map[trailKey]sighting{}
	}
	if seen.revision.Number > t.last[key].revision.Number {
		t.last[key] = seen
	}
}

// followTrail reports whether the last sighting of a target settles where it is now.
func (l locator) followTrail(last sighting, target review.Target) (review.Placement, bool, error) {
	switch {
	case contentOf(&last.revision) == contentOf(l.revision):
		return last.placement, true, nil
	case last.revision.Number > l.revision.Number || last.origin == nil:
		return review.Placement{}, false, nil
	case last.placement.Line == 0:
		isLost, err := l.isStillLost(last, target)
		return last.placement, isLost, err
	}
	previous, err := l.history.Revision(last.revision.Number)
	if previous == nil {
		return review.Placement{}, false, err
	}
	step, err := l.file.alignmentOf(l.history, previous, l.revision)
	if err != nil {
		return review.Placement{}, false, err
	}
	placement, found := step.Carry(last.origin, last.placement)
	// The target's own words are better evidence than a trail that has led to other words.
	if len(placement.Words) > 0 && step.bringsBack(target, last.placement, placement) {
		return review.Placement{}, false, nil
	}
	return placement, found, nil
}

// bringsBack reports whether the later page has gained a target's words outside its placement, or a selection's inside.
// A selection grows when its block is rewritten, and must shrink again when its words return.
func (a alignment) bringsBack(target review.Target, last, now review.Placement) bool {
	quote := squeezedQuote(target)
	start, end := compare.SpanOf(now, a.to)
	if strings.Contains(a.to.Text[start:end], quote) {
		return target.Kind == review.AnchorText && !slices.Equal(last.Words, now.Words)
	}
	return strings.Count(a.to.Text, quote) > strings.Count(a.from.Text, quote)
}

// squeezedQuote leaves out the mark of a quote that was cut short.
func squeezedQuote(target review.Target) string {
	return document.Squeeze(strings.TrimSuffix(target.Quote, "…"))
}

// refuseLookalike checks what a comparison with a target's first revision has found. That comparison knows nothing of
// the saves between, so it can take a block that was added beside the target, or after it went, for its rewording.
func (l locator) refuseLookalike(last sighting, found review.Placement) (review.Placement, error) {
	isReworded := found.Line > 0 && len(found.Words) > 0
	if !isReworded || last.origin == nil || last.revision.Number > l.revision.Number {
		return found, nil
	}
	step, err := l.file.align(l.history, last.revision.Number, l.revision.Number)
	if step == nil {
		return found, err
	}
	wasThere := step.WasThere(found.Element)
	if last.placement.IsLost() {
		if wasThere {
			return last.placement, nil
		}
		return found, nil
	}
	block, isFollowed := step.BlockAfter(last.origin, last.placement)
	isAnotherBlock := wasThere && block != l.doc.BlockOf(found.Element)
	if isFollowed && !isAnotherBlock {
		return found, nil
	}
	if carried, isSure := step.Carry(last.origin, last.placement); isSure {
		return carried, nil
	}
	return review.Placement{Status: review.PlacedGone}, nil
}
