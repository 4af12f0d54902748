package compare

import (
	"slices"
	"sort"
	"strings"

	"github.com/lavish-editor/lavish/internal/page/document"
	"github.com/lavish-editor/lavish/internal/protocol"
)

// listedChanges bounds the list; the total is still counted.
const listedChanges = 300

// Changes lists the blocks that differ, in reading order. Reformatting is no change.
// The list is made once and shared, so callers must not modify its slices.
func (a *Alignment) Changes() protocol.Changes {
	a.changesOnce.Do(func() { a.changes = a.listChanges() })
	return a.changes
}

func (a *Alignment) listChanges() protocol.Changes {
	changes := protocol.Changes{Blocks: []protocol.BlockChange{}}
	if a.from == a.to {
		return changes
	}
	// A note may not be moved on a guess, but a list reads better with one. So this works on a copy.
	shown := Align(a.from, a.to)
	shown.pairBlocks()
	shown.pairWhatIsLeft()
	old, fresh := shown.old, shown.fresh

	add := func(kind protocol.ChangeKind, s *side, i, element int, before, after []document.Word) {
		if changes.Total++; changes.Total > listedChanges {
			return
		}
		change := protocol.BlockChange{Kind: kind, Tag: s.tagOf(i), Element: element, Words: []protocol.Words{}}
		if heading := s.blocks[i].heading; heading != unpaired && s.tagOf(heading) != "h1" && !strings.HasPrefix(s.tagOf(i), "h") {
			change.Section = document.Prose(s.blocks[heading].Words)
		}
		if row, named := s.byElement[s.Elements[s.blocks[i].Element].Parent+1]; named && row != i && s.isCell(s.blocks[i].Element) {
			change.Section = strings.TrimPrefix(change.Section+", row "+document.Prose(s.blocks[row].Words), ", ")
		}
		if !s.blocks[i].Wordless {
			change.Words = showWords(before, after)
		}
		changes.Blocks = append(changes.Blocks, change)
	}
	removeAfter := func(i, element int) {
		for i++; i < len(old.blocks) && old.blocks[i].partner == unpaired; i++ {
			add(protocol.Removed, old, i, element, old.blocks[i].Words, nil)
		}
	}
	removeAfter(-1, 0)
	inOrder := fresh.inOrder()
	for j, b := range fresh.blocks {
		switch {
		case b.partner == unpaired:
			add(protocol.Added, fresh, j, b.Element, nil, b.Words)
			continue
		case old.blocks[b.partner].text != b.text:
			add(protocol.Changed, fresh, j, b.Element, old.blocks[b.partner].Words, b.Words)
		case old.inlineMarkup(b.partner) != fresh.inlineMarkup(j):
			if add(protocol.Changed, fresh, j, b.Element, b.Words, b.Words); changes.Total <= listedChanges {
				changes.Blocks[changes.Total-1].Markup = true
			}
		case !inOrder[j]:
			add(protocol.Moved, fresh, j, b.Element, b.Words, b.Words)
		}
		removeAfter(b.partner, fresh.inFlow(b.Element))
	}

	changes.Styles, changes.Scripts = a.from.Styles != a.to.Styles, a.from.Scripts != a.to.Scripts
	if changes.Total == 0 {
		was, is := markupOf(a.from), markupOf(a.to)
		changes.Styles = changes.Styles || !slices.Equal(was.styles, is.styles)
		changes.Scripts = changes.Scripts || !slices.Equal(was.scripts, is.scripts)
		changes.Markup = !slices.Equal(was.others, is.others)
	}
	return changes
}

// pairWhatIsLeft pairs, within each gap, twins in order, and a lone block with the one that took its place.
func (a *Alignment) pairWhatIsLeft() {
	for i, b := range a.old.blocks {
		if b.partner != unpaired {
			continue
		}
		first := a.old.across(b.previous, a.fresh) + 1
		for j := first; j < min(first+i-b.previous+reach, len(a.fresh.blocks)) && a.fresh.blocks[j].previous == first-1; j++ {
			other := a.fresh.blocks[j]
			if other.partner == unpaired && (other.key == b.key || a.successorOf(i) == j) {
				a.pair(i, j)
				break
			}
		}
	}
}

// successorOf returns the one block that stands where a lost one alone did, or unpaired.
func (a *Alignment) successorOf(i int) int {
	b := a.old.blocks[i]
	j := a.old.across(b.previous, a.fresh) + 1
	lone := b.next-b.previous == 2 && a.old.across(b.next, a.fresh) == j+1
	if !lone || a.fresh.blocks[j].partner != unpaired || a.old.tagOf(i) != a.fresh.tagOf(j) {
		return unpaired
	}
	return j
}

// inlineMarkup describes a block's links and formatting. Spans only style it.
func (s *side) inlineMarkup(i int) string {
	var markup strings.Builder
	element := s.blocks[i].Element
	for inner := element + 1; inner <= s.Elements[element].Last; inner++ {
		if s.BlockOf(inner) != element {
			inner = s.Elements[inner].Last
		} else if tag := s.Elements[inner].Tag; tag != "span" && tag != "br" {
			meaning, _ := s.Attributes(inner)
			markup.WriteString("<" + tag + " " + meaning + ">" + s.TextOf(inner))
		}
	}
	return markup.String()
}

// inFlow returns the drawing that an element is part of, or else the element.
func (s *side) inFlow(element int) int {
	for at := element; at > 0; at = s.Elements[at].Parent {
		if s.Elements[at].Tag == "svg" {
			element = at
		}
	}
	return element
}

// inOrder returns the longest run of blocks that kept their order. The other paired ones moved.
func (s *side) inOrder() map[int]bool {
	var tails []int
	before := map[int]int{}
	for j, b := range s.blocks {
		if b.partner == unpaired {
			continue
		}
		at := sort.Search(len(tails), func(n int) bool { return s.blocks[tails[n]].partner > b.partner })
		if before[j] = -1; at > 0 {
			before[j] = tails[at-1]
		}
		if at == len(tails) {
			tails = append(tails, j)
		}
		tails[at] = j
	}
	kept := map[int]bool{}
	if len(tails) > 0 {
		for j := tails[len(tails)-1]; j >= 0; j = before[j] {
			kept[j] = true
		}
	}
	return kept
}

// markup is a page's tags and attributes, by what they are for.
type markup struct{ styles, scripts, others []string }

func markupOf(doc *document.Document) (m markup) {
	for i := 1; i < len(doc.Elements); i++ {
		meaning, styling := doc.Attributes(i)
		if styling != "" {
			m.styles = append(m.styles, doc.TextOf(i), styling)
		}
		switch tag := doc.Elements[i].Tag; tag {
		case "link", "style":
			m.styles = append(m.styles, meaning)
		case "script":
			m.scripts = append(m.scripts, meaning)
		case "html", "head", "body", "tbody": // a formatter may write out the ones that were implied
		default:
			m.others = append(m.others, tag, meaning)
		}
	}
	return m
}
