package compare

import "github.com/lavish-editor/lavish/internal/page/document"

// matchIDs maps each element to the one that has its id in the later revision. Ids such as step-2 are handed on when
// a step is added or removed, so an id does not count if its words moved to another id, or came from one.
func matchIDs(from, to *document.Document) map[int]int {
	before, after := uniqueIDs(from), uniqueIDs(to)
	contentsBefore, contentsAfter := contentsOf(from, before), contentsOf(to, after)
	same := map[int]int{}
	for id, was := range before {
		is := after[id]
		if was == 0 || is == 0 {
			continue
		}
		old, fresh := contentOf(from, was), contentOf(to, is)
		handedOn := old != fresh && (contentsAfter[old] || contentsBefore[fresh])
		if !handedOn {
			same[was] = is
		}
	}
	return same
}

// uniqueIDs maps each id to its element, or to 0 if several have it.
func uniqueIDs(doc *document.Document) map[string]int {
	ids := map[string]int{}
	for i := range doc.Elements {
		id := doc.Elements[i].ID
		if id == "" {
			continue
		}
		if _, repeated := ids[id]; repeated {
			ids[id] = 0
		} else {
			ids[id] = i
		}
	}
	return ids
}

type content struct{ tag, text string }

func contentOf(doc *document.Document, element int) content {
	return content{doc.Elements[element].Tag, doc.TextOf(element)}
}

// contentsOf returns the set of what the elements with an id and some text hold.
func contentsOf(doc *document.Document, ids map[string]int) map[content]bool {
	contents := make(map[content]bool, len(ids))
	for _, element := range ids {
		if element > 0 && doc.TextOf(element) != "" {
			contents[contentOf(doc, element)] = true
		}
	}
	return contents
}
