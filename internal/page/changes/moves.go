package changes

import (
	"fmt"
	"strings"

	"github.com/lavish-editor/lavish/internal/protocol"
	"github.com/lavish-editor/lavish/internal/review"
)

// This file says where something has moved, and sees what has moved together as one thing.

// addMovedTogether lists as one the column or the run of siblings that a moved element starts, if it starts one.
// Whatever else has changed in them is left to their own entries.
func (l *lister) addMovedTogether(first int) {
	parts, nameOf := l.movedColumnFrom(first), l.fresh.nameOfColumn
	if parts == nil {
		parts, nameOf = l.movedRunFrom(first), l.fresh.nameOfRun
	}
	if len(parts) < 2 {
		return
	}
	for _, part := range parts {
		l.moved[part] = false
	}
	l.add(func() protocol.Change {
		change := l.fresh.changeAt(review.Moved, first)
		change.Name, change.Elements = nameOf(parts), parts[:min(len(parts), mostElements)]
		change.Details = append(change.Details, l.moveDetail(l.fresh.partners[first], first))
		return change
	})
}

func (l *lister) movedColumnFrom(cell int) []int {
	cells := l.fresh.columnFrom(cell)
	for _, each := range cells {
		if !l.moved[each] {
			return nil
		}
	}
	return cells
}

// movedRunFrom returns the moved siblings that follow one another in both versions.
func (l *lister) movedRunFrom(first int) []int {
	run := []int{first}
	for last := first; ; {
		next := l.fresh.nextPaired(last)
		if next == 0 || !l.moved[next] || l.fresh.partners[next] != l.old.nextPaired(l.fresh.partners[last]) {
			return run
		}
		run, last = append(run, next), next
	}
}

// nextBox returns the box after an element under the same parent, or 0.
func (t *tree) nextBox(element int) int {
	end := t.Elements[t.Elements[element].Parent].Last
	for at := t.Elements[element].Last + 1; at <= end; at = t.Elements[at].Last + 1 {
		if t.roles[at] == box {
			return at
		}
	}
	return 0
}

func (t *tree) nextPaired(element int) int {
	next := t.nextBox(element)
	for next > 0 && !t.isPaired(next) {
		next = t.nextBox(next)
	}
	return next
}

// nameOfRun speaks of sections only if the run is the whole of them.
func (t *tree) nameOfRun(run []int) string {
	first := run[0]
	opensSection := func(element int) bool {
		level := headingLevel(t.tagOf(element))
		return level > 0 && level <= headingLevel(t.tagOf(first))
	}
	next := t.nextPaired(run[len(run)-1])
	isAtEnd := next == 0 || opensSection(next) || t.tagOf(next) == "script"
	if !opensSection(first) || !isAtEnd {
		return fmt.Sprintf("%s and %d more", t.nameOf(first), len(run)-1)
	}
	last := first
	for _, element := range run {
		if opensSection(element) {
			last = element
		}
	}
	if last == first {
		return "Section " + quoted(t.openingOf(first))
	}
	return "Sections " + quoted(t.openingOf(first)) + " to " + quoted(t.openingOf(last))
}

// moveDetail says more of the two places until they differ.
func (l *lister) moveDetail(was, is int) review.Detail {
	before, after := l.old.placeOf(was), l.fresh.placeOf(is)
	if before != after {
		return detail("place", before, after)
	}
	from, to := l.old.nameOf(l.old.parents[was]), l.fresh.nameOf(l.fresh.parents[is])
	if from != to {
		return detail("place", before+" in "+from, after+" in "+to)
	}
	const onLine = "%s, on line %d"
	return detail("place",
		fmt.Sprintf(onLine, before, l.old.Elements[was].Line), fmt.Sprintf(onLine, after, l.fresh.Elements[is].Line))
}

// placeOf says where an element stands among its siblings.
func (t *tree) placeOf(element int) string {
	if heading := t.previousSection(element); heading > 0 {
		return "after section " + quoted(t.openingOf(heading))
	}
	if previous := t.previousBox(element); previous > 0 {
		name := t.nameOf(previous)
		return "after " + strings.ToLower(name[:1]) + name[1:]
	}
	return "first"
}

// previousSection returns, for a heading, that of the section of the same level which ends before it, or 0.
func (t *tree) previousSection(heading int) int {
	level := headingLevel(t.tagOf(heading))
	if level == 0 {
		return 0
	}
	for at := t.previousBox(heading); at > 0; at = t.previousBox(at) {
		switch other := headingLevel(t.tagOf(at)); {
		case other == level:
			return at
		case other > 0 && other < level:
			return 0
		}
	}
	return 0
}

// previousBox returns the box before an element under the same parent, or 0.
func (t *tree) previousBox(element int) int {
	parent := t.parents[element]
	for at := element - 1; at > parent; at-- {
		for t.parents[at] != parent {
			at = t.parents[at]
		}
		if t.roles[at] == box {
			return at
		}
	}
	return 0
}
