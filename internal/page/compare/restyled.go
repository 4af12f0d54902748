package compare

import (
	"slices"

	"github.com/lavish-editor/lavish/internal/page/document"
	"github.com/lavish-editor/lavish/internal/review"
	"github.com/lavish-editor/lavish/internal/text"
)

// This file follows an element that has no words, such as a bar, by its place. Its attributes are what an edit changes.

// run is the wordless siblings with one tag that stand between two siblings with words. These are 0 at the ends.
type run struct {
	previous, next int
	elements       []int
}

// runsIn returns the runs with a tag among an element's children, and how many elements they have in all.
func runsIn(doc *document.Document, parent int, tag string) (runs []run, count int) {
	var open run
	for child := parent + 1; child <= doc.Elements[parent].Last; child = doc.Elements[child].Last + 1 {
		if doc.TextOf(child) != "" {
			if len(open.elements) > 0 {
				open.next = child
				runs = append(runs, open)
			}
			open = run{previous: child}
		} else if doc.Elements[child].Tag == tag {
			open.elements = append(open.elements, child)
			count++
		}
	}
	if len(open.elements) > 0 {
		runs = append(runs, open)
	}
	return runs, count
}

// surroundings is where a wordless element stood, and what is now in the same parent.
type surroundings struct {
	// was is the element's run. Its neighbours are given as fresh elements, and are negative if they are lost.
	was  run
	runs []run
	// before and after count the parent's wordless children with the element's tag.
	before, after int
}

// surroundingsOf says why if the element's parent is lost.
func (a *Alignment) surroundingsOf(element int) (s surroundings, lost review.PlacementStatus) {
	e := &a.from.Elements[element]
	parent, lost := a.followUnlessZero(e.Parent)
	if parent < 0 {
		return s, lost
	}
	runs, count := runsIn(a.from, e.Parent, e.Tag)
	own := runs[slices.IndexFunc(runs, func(r run) bool { return slices.Contains(r.elements, element) })]
	previous, _ := a.followUnlessZero(own.previous)
	next, _ := a.followUnlessZero(own.next)
	s.was, s.before = run{previous, next, own.elements}, count
	s.runs, s.after = runsIn(a.to, parent, e.Tag)
	return s, ""
}

// followUnlessZero keeps 0, which is the page or an end of a run, and so returns -1 for an element that is lost.
func (a *Alignment) followUnlessZero(element int) (int, review.PlacementStatus) {
	if element == 0 {
		return 0, ""
	}
	found, lost := a.followElement(element)
	if found == 0 {
		return -1, lost
	}
	return found, ""
}

// inSamePlace returns the fresh element that stands where a wordless one stood, or 0.
func (a *Alignment) inSamePlace(element int, s surroundings) int {
	// One neighbour is enough for an element that has no sibling to be mistaken for.
	isAlone := s.before == 1 && s.after == 1
	for _, is := range s.runs {
		samePrevious, sameNext := is.previous == s.was.previous, is.next == s.was.next
		isSamePlace := samePrevious && sameNext || isAlone && (samePrevious || sameNext)
		if !isSamePlace || len(is.elements) != len(s.was.elements) {
			continue
		}
		if !a.haveShifted(s.was.elements, is.elements) || AreBars(a.from, s.was.elements, a.to, is.elements) {
			return is.elements[slices.Index(s.was.elements, element)]
		}
	}
	return 0
}

// haveShifted reports whether the attributes that left one place in a run have come to another. That is how it looks
// when its elements are reordered, or one is deleted and another added.
func (a *Alignment) haveShifted(was, is []int) bool {
	left, came := map[[2]string]bool{}, map[[2]string]bool{}
	for n := range was {
		old, fresh := attributesOf(a.from, was[n]), attributesOf(a.to, is[n])
		if old == fresh {
			continue
		}
		if came[old] || left[fresh] {
			return true
		}
		left[old], came[fresh] = true, true
	}
	return false
}

// isSurvivingSibling reports whether a fresh element stands by other labels than the old one did, where some of their
// kind were deleted. It may then be a sibling that was given the deleted one's attributes.
func (s surroundings) isSurvivingSibling(fresh int) bool {
	at := slices.IndexFunc(s.runs, func(r run) bool { return slices.Contains(r.elements, fresh) })
	if at < 0 || s.after >= s.before || s.was.previous == 0 && s.was.next == 0 {
		return false
	}
	is := s.runs[at]
	keptPrevious, keptNext := is.previous > 0 && is.previous == s.was.previous, is.next > 0 && is.next == s.was.next
	return !keptPrevious && !keptNext
}

// AreBars reports whether two runs of siblings are as long as each other, have no words, and all differ only in the
// numbers of their styles. Those numbers are values, so nothing but its place tells one bar from another.
func AreBars(from *document.Document, was []int, to *document.Document, is []int) bool {
	if len(was) != len(is) || len(was) == 0 {
		return false
	}
	isBar := func(doc *document.Document, element int) bool {
		return doc.TextOf(element) == "" && differOnlyInSize(from, was[0], doc, element)
	}
	for n := range was {
		if !isBar(from, was[n]) || !isBar(to, is[n]) {
			return false
		}
	}
	return true
}

// differOnlyInSize compares two elements and all that is in them, leaving out the numbers in their style attributes.
func differOnlyInSize(from *document.Document, was int, to *document.Document, is int) bool {
	inside := from.Elements[was].Last - was
	if inside != to.Elements[is].Last-is {
		return false
	}
	for n := range inside + 1 {
		old, fresh := from.StartTag(was+n), to.StartTag(is+n)
		if old.Name != fresh.Name || len(old.Attributes) != len(fresh.Attributes) {
			return false
		}
		for _, each := range old.Attributes {
			before, after := each.Value, fresh.Get(each.Name)
			if each.Name == "style" {
				before, after = size().ReplaceAllString(before, ""), size().ReplaceAllString(after, "")
			}
			if before != after {
				return false
			}
		}
	}
	return true
}

// size matches a number in a style, with the mark before it, which keeps out those in colours and file names.
var size = text.Regexp(`[:,(\s]+-?[\d.]+`)
