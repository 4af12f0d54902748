package compare

import (
	"maps"
	"strings"

	"github.com/lavish-editor/lavish/internal/page/document"
	"github.com/lavish-editor/lavish/internal/text"
)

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

// serialInID matches the number or the letter at the end of an id such as "step2" or "option-a".
var serialInID = text.Regexp(`(\d+|[-_][a-z]|[A-Z])$`)

// hasSerialID reports whether an element's id ends in a number or a letter that its first words have too.
func hasSerialID(doc *document.Document, element int) bool {
	mark := strings.TrimLeft(serialInID().FindString(doc.Elements[element].ID), "-_")
	words := doc.TextOf(element)
	return mark != "" && strings.Contains(words[:min(len(words), distinctive)], strings.ToUpper(mark))
}

// dropRenumberedIDs forgets each id that went with a serial to another row, card or section. It must run while the
// renumbered titles are the only pairs.
func (m *matcher) dropRenumberedIDs() {
	if len(m.settled) == 0 {
		return
	}
	for was, is := range m.sameIDs {
		parted := m.old.titleLeaves(was, m.fresh, is) || m.fresh.titleLeaves(is, m.old, was)
		if parted && hasSerialID(m.old.Document, was) {
			m.lostIDs[was] = true
		}
	}
	m.sameIDs = maps.Clone(m.sameIDs)
	maps.DeleteFunc(m.sameIDs, func(was, _ int) bool { return m.lostIDs[was] })
}

// titleLeaves reports whether an element's title has a partner outside an element of the other side. The title is its
// first block, or the next if the element has words of its own.
func (s *side) titleLeaves(element int, other *side, counterpart int) bool {
	title, end := s.within(element)
	if title+1 < end && s.blocks[title].Element == element && !s.isPaired(title) {
		title++
	}
	first, otherEnd := other.within(counterpart)
	return title < end && s.isPaired(title) && (s.partners[title] < first || s.partners[title] >= otherEnd)
}
