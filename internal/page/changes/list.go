// Package changes lists how two versions of a file differ, in terms that a person would use. Whatever is not a matter
// of how the source is formatted gets an entry.
//
// For a page, that holds by construction. Its elements are paired with those of the earlier version, and then each
// element is either unpaired, and so added or removed, or is compared with its partner in all that it has: its tag,
// its attributes, its own text, its parent and its order. A poor pairing makes the list longer, but hides nothing.
package changes

import (
	"cmp"
	"slices"
	"strings"

	"github.com/lavish-editor/lavish/internal/protocol"
)

// listedPerFile bounds a list. The total is still counted.
const listedPerFile = 300

// List is the changes of one file, in the order of its source. It may be shared, so callers must not modify it.
type List struct {
	Total   int
	Changes []protocol.Change
	// Rewritten says that the versions differ too much for each block to have been looked for in the other.
	Rewritten bool
}

// Size estimates the bytes that the list holds.
func (l List) Size() int {
	const perChange, perPart = 400, 200
	size := 0
	for _, change := range l.Changes {
		size += perChange + perPart*(len(change.Words)+len(change.Details)+len(change.Lines)+len(change.Edits))
	}
	return size
}

// WithoutPlaces returns the list for a reader who has another page on screen.
func (l List) WithoutPlaces() List {
	l.Changes = slices.Clone(l.Changes)
	for i := range l.Changes {
		change := &l.Changes[i]
		change.Elements, change.After, change.Selectors, change.Edits = nil, false, nil, nil
		change.Parent = 0
		change.TextLength = 0
	}
	return l
}

// ShownBy returns the list of a file that some elements of the page on screen show, such as an image.
func (l List) ShownBy(elements []int) List {
	l = l.WithoutPlaces()
	for i := range l.Changes {
		l.Changes[i].Elements = elements[:min(len(elements), mostElements)]
	}
	return l
}

func (l *List) isFull() bool { return len(l.Changes) >= listedPerFile }

// add counts a change, and has it described if there is room for it.
func (l *List) add(describe func() protocol.Change) {
	l.Total++
	if !l.isFull() {
		l.Changes = append(l.Changes, describe())
	}
}

// merged returns one list for all the parts of a file. Each part gets a share of the room, so that many changes of
// words cannot crowd out the one of a script.
func merged(main List, others ...List) List {
	const share = listedPerFile / 5
	all := List{Total: main.Total, Rewritten: main.Rewritten}
	room := listedPerFile - len(main.Changes)
	for _, other := range others {
		taken := other.Changes[:min(len(other.Changes), max(share, room))]
		all.Total += other.Total
		all.Changes = append(all.Changes, taken...)
		room -= len(taken)
	}
	all.Changes = append(slices.Clone(main.Changes[:len(main.Changes)+min(room, 0)]), all.Changes...)
	slices.SortStableFunc(all.Changes, func(a, b protocol.Change) int { return cmp.Compare(a.Line, b.Line) })
	return detached(all)
}

// detached copies the texts of a list, which would otherwise keep both versions of the file in memory.
func detached(list List) List {
	clone := func(texts ...*string) {
		for _, text := range texts {
			*text = strings.Clone(*text)
		}
	}
	for i := range list.Changes {
		change := &list.Changes[i]
		clone(&change.Name, &change.Section)
		for n := range change.Details {
			clone(&change.Details[n].Name, &change.Details[n].Before, &change.Details[n].After)
		}
		for n := range change.Lines {
			clone(&change.Lines[n].Text)
		}
	}
	return list
}
