package changes

import (
	"cmp"
	"slices"

	"github.com/lavish-editor/lavish/internal/page/diff"
	"github.com/lavish-editor/lavish/internal/page/document"
	"github.com/lavish-editor/lavish/internal/protocol"
	"github.com/lavish-editor/lavish/internal/review"
)

// This file lists what only one version has.

// mostElements bounds the parts of one entry, and shownWords how many of its words are read for it.
const mostElements, shownWords = 50, 160

// thingAt returns the elements that make up one added or removed thing, and the last element that those account for.
// A phrase is no thing by itself, and neither is a style element, whose rules are listed instead.
func (t *tree) thingAt(element int) (parts []int, last int) {
	switch {
	case t.roles[element] == phrase, t.tagOf(element) == "style":
		return nil, element
	case t.pairedInside[element] > 0:
		return []int{element}, element
	case t.inColumn[element], t.inSplit[element]:
		return nil, t.Elements[element].Last
	}
	if cells := t.unpairedColumnFrom(element); len(cells) > 0 {
		return cells, t.Elements[element].Last
	}
	parts, last = []int{element}, t.Elements[element].Last
	end := t.Elements[t.Elements[element].Parent].Last
	for next := last + 1; next <= end && len(parts) < mostElements && t.belongsTo(next, parts); next = last + 1 {
		parts, last = append(parts, next), t.Elements[next].Last
	}
	return parts, last
}

// belongsTo reports whether an element is more of the thing that the siblings before it began: the content under a
// heading, the definition of a term, or the label of a shape.
func (t *tree) belongsTo(element int, parts []int) bool {
	tag, first := t.tagOf(element), t.tagOf(parts[0])
	if t.roles[element] != box || !t.isWhollyUnpaired(element) || tag == "script" || tag == "style" {
		return false
	}
	switch {
	case headingLevel(first) > 0:
		return headingLevel(tag) == 0 || headingLevel(tag) > headingLevel(first)
	case first == "dt":
		return tag == "dd"
	}
	return t.familyOf(parts[0]) == "shape" && tag == "text"
}

// describeThing describes what thingAt returned.
func (t *tree) describeThing(kind review.ChangeKind, parts []int) protocol.Change {
	first := parts[0]
	if t.inColumn[first] {
		return t.describeColumn(kind, parts)
	}
	change := t.changeAt(kind, first)
	change.Elements = parts
	if len(parts) > 1 && headingLevel(t.tagOf(first)) > 0 {
		change.Name = "Section " + quoted(t.openingOf(first))
	}

	own := t.flowOf(first)
	var words []document.Word
	switch tag := t.tagOf(first); {
	case tag == "script":
		change.Lines = linesAs(kind, unindented(t.codeIn(first)))
	case t.isCode(first):
		change.Name, change.Lines = capitalised(t.nounOf(first)), linesAs(kind, t.codeOf(first, own))
	case t.pairedInside[first] > 0:
		// What is in it has entries of its own.
		change.Name = capitalised(t.nounOf(first)) + " around " + quoted(t.labelOf(first))
		words = own.words
	default:
		for _, part := range parts {
			words = setApart(words, t.wordsIn(part, max(shownWords-len(words), 0)))
		}
		change.Lines = t.linesIn(kind, parts)
		if len(words) == len(own.words) && len(words) > 0 {
			change.Name = capitalised(t.nounOf(first))
		}
	}

	hunk, details := diff.Hunk{Fresh: words}, attributeDetails(document.Tag{}, t.attributesOf(first))
	if kind == review.Removed {
		hunk, details = diff.Hunk{Old: words}, attributeDetails(t.attributesOf(first), document.Tag{})
	}
	change.Words = diff.Show([]diff.Hunk{hunk})
	// Something with no words is told by its attributes.
	if len(words) == 0 {
		change.Details = bounded(details)
	}
	return change
}

func (t *tree) isCode(element int) bool { return t.tagOf(element) == "pre" || t.isDiagram(element) }

// linesIn returns the lines of the first blocks of code in a thing, which would be unreadable among its words.
func (t *tree) linesIn(kind review.ChangeKind, parts []int) []review.CodeLine {
	var blocks []int
	for _, part := range parts {
		for at := part; at <= t.Elements[part].Last; at++ {
			if t.isCode(at) {
				blocks, at = append(blocks, at), t.Elements[at].Last
			}
		}
	}
	var lines []review.CodeLine
	for _, at := range blocks {
		if len(lines) > 0 && lines[len(lines)-1].Kind != review.Skipped {
			lines = append(lines, review.CodeLine{Kind: review.Skipped})
		}
		if len(lines) >= mostLines {
			break
		}
		lines = append(lines, linesAs(kind, t.codeOf(at, t.flowOf(at)))...)
	}
	return lines
}

func linesAs(kind review.ChangeKind, c code) []review.CodeLine {
	if kind == review.Removed {
		c.line = 0
	}
	return changedLines(kind, c.lines(), nil, c.line)
}

// addAdded returns the last element that its entry accounts for.
func (l *lister) addAdded(element int) int {
	parts, last := l.fresh.thingAt(element)
	if len(parts) > 0 {
		l.add(func() protocol.Change { return l.fresh.describeThing(review.Added, parts) })
	}
	return last
}

// removal is a thing that only the old version has.
type removal struct {
	parts []int
	// beside is the fresh element that it stood before, or else after. order is the first that it stood before.
	beside, order int
	after         bool
}

// findRemovals returns them in the order of the fresh version.
func (l *lister) findRemovals() []removal {
	var removals []removal
	// previous is the last box so far that has stayed where it was, and waiting counts the removals since that one.
	previous, waiting := 0, 0
	for was := 1; was < len(l.old.Elements); was++ {
		if !l.old.takesPart(was) {
			continue
		}
		if !l.old.isPaired(was) {
			var parts []int
			if parts, was = l.old.thingAt(was); len(parts) > 0 {
				removals = append(removals, l.removalAfter(parts, previous))
				waiting++
			}
			continue
		}
		is := l.old.partners[was]
		if l.old.roles[was] != box || l.moved[is] {
			continue
		}
		for n := len(removals) - waiting; n < len(removals); n++ {
			if l.old.pairedAncestor(removals[n].parts[0]) == l.old.pairedAncestor(was) {
				removals[n].beside, removals[n].order, removals[n].after = is, is, false
			}
		}
		previous, waiting = was, 0
	}
	slices.SortStableFunc(removals, func(a, b removal) int { return cmp.Compare(a.order, b.order) })
	return removals
}

// removalAfter places a removed thing after the sibling that holds an old element, or else at the start of its parent.
func (l *lister) removalAfter(parts []int, previous int) removal {
	parent := l.old.pairedAncestor(parts[0])
	if previous <= parent {
		holder := l.old.partners[parent]
		return removal{parts: parts, beside: holder, order: holder + 1}
	}
	for !l.old.isPaired(previous) || l.old.pairedAncestor(previous) != parent {
		previous = l.old.parents[previous]
	}
	sibling := l.old.partners[previous]
	return removal{parts: parts, beside: sibling, order: l.fresh.Elements[sibling].Last + 1, after: true}
}

func (l *lister) addRemoved(r removal) {
	l.add(func() protocol.Change {
		change := l.old.describeThing(review.Removed, r.parts)
		beside := &l.fresh.Elements[r.beside]
		change.Elements, change.After, change.Line = nil, r.after, beside.Line
		change.Parent = l.old.partners[l.old.pairedAncestor(r.parts[0])]
		if r.after {
			change.Line = l.fresh.lineAfter(r.beside)
		}
		if r.beside > 0 {
			change.Elements = []int{r.beside}
		}
		return change
	})
}

// lineAfter returns the line after an element, or its own last if nothing follows on a later one.
func (t *tree) lineAfter(element int) int {
	if t.familyOf(element) == "cell" {
		return min(t.Elements[element].EndLine+1, t.Elements[t.parents[element]].EndLine)
	}
	return min(t.Elements[element].EndLine+1, max(t.Elements[0].EndLine, t.Elements[element].EndLine))
}
