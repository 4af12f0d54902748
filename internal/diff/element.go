package diff

import (
	"github.com/lavish-editor/lavish/internal/document"
	"github.com/lavish-editor/lavish/internal/protocol"
)

// followElement returns the element of to that is element of from, or 0.
func followElement(element int, from, to *document.Document) (int, protocol.PlacementStatus) {
	if from == to {
		return element, protocol.PlacedExact
	}
	line := from.Elements[element].Line
	if id := from.Elements[element].ID; id != "" {
		if found, _ := uniqueInBoth(from, hasID(from, id), to, hasID(to, id)); found != 0 {
			if !alike(from, element, to)(found) {
				return found, protocol.PlacedChanged
			}
			return found, moved(line, to.Elements[found].Line)
		}
	}
	found, matches := followQuote(element, from, to)
	if found != 0 && !sameSetting(element, from, found, to) {
		return 0, protocol.PlacedGone
	}
	if found == 0 && matches > 0 {
		found = followTwin(element, from, to)
	}
	if found == 0 {
		return 0, lost(matches)
	}
	return found, moved(line, to.Elements[found].Line)
}

// sameSetting keeps a few common words, such as "TODO", from carrying a note to
// another section just because they were written there in the same save.
func sameSetting(element int, from *document.Document, found int, to *document.Document) bool {
	was, is := from.Elements[element], to.Elements[found]
	if was.TextEnd-was.TextStart >= distinctive || keepsANeighbour(span{was.TextStart, was.TextEnd}, from, is.TextStart, to) {
		return true
	}
	heading := headingBefore(from, element)
	if heading == 0 || heading == element || from.TextOf(heading) == to.TextOf(headingBefore(to, found)) {
		return true
	}
	// Under another heading, then; unless the old one was reworded.
	_, surviving := findElement(to, alike(from, heading, to))
	return surviving == 0
}

func headingBefore(doc *document.Document, element int) int {
	for ; element > 0; element-- {
		if tag := doc.Elements[element].Tag; len(tag) == 2 && tag[0] == 'h' && '1' <= tag[1] && tag[1] <= '6' {
			break
		}
	}
	return element
}

func followQuote(element int, from, to *document.Document) (found, matches int) {
	return uniqueInBoth(from, alike(from, element, from), to, alike(from, element, to))
}

// followTwin tells apart elements with the same words by the nearest ancestor
// whose own words are unique and unchanged.
func followTwin(element int, from, to *document.Document) int {
	for parent := from.Elements[element].Parent; parent > 0; parent = from.Elements[parent].Parent {
		found, matches := followQuote(parent, from, to)
		if matches == 0 {
			break
		}
		if found == 0 {
			continue
		}
		twin := found + element - parent
		if to.Elements[found].Last-found == from.Elements[parent].Last-parent && alike(from, element, to)(twin) {
			return twin
		}
		break
	}
	return 0
}

// uniqueInBoth returns the one match in to, provided that from had only one as
// well: when one of two twins is edited, the other must not inherit its notes.
func uniqueInBoth(from *document.Document, inFrom func(int) bool, to *document.Document, inTo func(int) bool) (found, matches int) {
	found, matches = findElement(to, inTo)
	if _, before := findElement(from, inFrom); before != 1 || matches != 1 {
		return 0, matches
	}
	return found, matches
}

// findElement returns a matching element and how many match, counting to two.
func findElement(doc *document.Document, match func(int) bool) (found, matches int) {
	for i := 1; i < len(doc.Elements) && matches < 2; i++ {
		if match(i) {
			found, matches = i, matches+1
		}
	}
	return found, matches
}

func hasID(doc *document.Document, id string) func(int) bool {
	return func(i int) bool { return doc.Elements[i].ID == id }
}

// alike matches the elements of in that read the same as element of from. One
// with no words, such as an image or a shape, is known by its attributes.
func alike(from *document.Document, element int, in *document.Document) func(int) bool {
	tag, text, row := from.Elements[element].Tag, from.TextOf(element), rowName(from, element)
	attributes := document.Squeeze(from.AttributesOf(element))
	return func(i int) bool {
		return in.Elements[i].Tag == tag && in.TextOf(i) == text && rowName(in, i) == row &&
			(text != "" || document.Squeeze(in.AttributesOf(i)) == attributes)
	}
}

// rowName is part of a cell's identity, since values pass from row to row in an edit.
func rowName(doc *document.Document, element int) string {
	e := &doc.Elements[element]
	if e.Tag != "td" && e.Tag != "th" {
		return ""
	}
	return doc.TextOf(e.Parent + 1)
}
