package review

import (
	"cmp"
	"slices"
)

// This file holds the widths at which a layout issue was seen. Copies of an Issue share that list, so it is always
// replaced and never changed in place.

// MaxWidths is how many widths an issue remembers. Dragging a window passes through many.
const MaxWidths = 6

// WidthTolerance is how far apart two widths may be and count as one, since a zoomed browser rounds them.
const WidthTolerance = 1

// Sighting is a width at which an issue has been found, and what the last check at that width said.
type Sighting struct {
	Width   int     `json:"width"`
	Checked Edition `json:"checked"`
	// Gone says that the check no longer found it. The rest is of the last one that did.
	Gone       bool   `json:"gone,omitempty"`
	Detail     string `json:"detail"`
	OverflowPx int    `json:"overflow_px"`
}

// OnlySighting returns the sighting of an issue that was stored when each had one width.
func (i *Issue) OnlySighting() Sighting {
	return Sighting{
		Width: i.Width, Checked: i.Seen, Gone: i.Status == IssueResolved, Detail: i.Detail, OverflowPx: i.OverflowPx,
	}
}

// BrokenWidths returns the widths whose last check found the issue, narrowest first.
func (i *Issue) BrokenWidths() []int {
	var widths []int
	for _, each := range i.Widths {
		if !each.Gone {
			widths = append(widths, each.Width)
		}
	}
	return widths
}

func (s Sighting) isAt(width int) bool {
	return max(s.Width-width, width-s.Width) <= WidthTolerance
}

func (i *Issue) sightingAt(width int) (Sighting, bool) {
	at := slices.IndexFunc(i.Widths, func(each Sighting) bool { return each.isAt(width) })
	if at < 0 {
		return Sighting{}, false
	}
	return i.Widths[at], true
}

// isGoneIn reports whether checks of this very edition have cleared every width. A save that mends one width can break
// another again.
func (i *Issue) isGoneIn(edition Edition) bool {
	return !slices.ContainsFunc(i.Widths, func(each Sighting) bool { return !each.Gone || edition.After(each.Checked) })
}

// remember adds a sighting, in place of any at that width.
func (i *Issue) remember(sighting Sighting) {
	widths := slices.DeleteFunc(slices.Clone(i.Widths), func(each Sighting) bool { return each.isAt(sighting.Width) })
	widths = append(widths, sighting)
	slices.SortFunc(widths, func(a, b Sighting) int { return cmp.Compare(a.Width, b.Width) })
	if len(widths) > MaxWidths {
		at := mostCrowded(widths, sighting.Width)
		widths = slices.Delete(widths, at, at+1)
	}
	i.setWidths(widths)
}

// mostCrowded returns the index of the width whose neighbours are closest together, and so can best stand for it. That
// is never the narrowest, the widest or the one to keep.
func mostCrowded(widths []Sighting, keep int) int {
	gap := func(at int) int { return widths[at+1].Width - widths[at-1].Width }
	best := 0
	for at := 1; at < len(widths)-1; at++ {
		if widths[at].Width != keep && (best == 0 || gap(at) < gap(best)) {
			best = at
		}
	}
	return best
}

// setWidths also has the issue described by the narrowest width at which its newest edition is broken.
func (i *Issue) setWidths(widths []Sighting) {
	i.Widths = widths
	var lead *Sighting
	for at, each := range widths {
		if !each.Gone && (lead == nil || each.Checked.After(lead.Checked)) {
			lead = &widths[at]
		}
	}
	if lead != nil {
		i.Width, i.Viewport = lead.Width, ViewportOf(lead.Width)
		i.Detail, i.OverflowPx = lead.Detail, lead.OverflowPx
	}
}
