package compare

import (
	"sort"
	"strings"
	"unicode"

	"github.com/lavish-editor/lavish/internal/page/document"
)

const unpaired = -1

// side is one revision's blocks, and what is known so far of where each went.
type side struct {
	*document.Document
	blocks []block
	// byElement finds a block by its element, byKey one with a key, and count says how many share a key.
	byElement    map[int]int
	byKey, count map[string]int
	// pairedBefore[i] counts the paired blocks before block i.
	pairedBefore []int
}

type block struct {
	document.Block
	// text is its words squeezed, and key adds a cell's row name: values pass from row to row in an edit.
	text, key string
	weights   map[string]int
	// heading is the block that titles its section, or unpaired.
	heading, partner int
	// previous and next are the nearest paired blocks, or just outside the list.
	previous, next int
}

func newSide(doc *document.Document) *side {
	all := doc.Blocks()
	s := &side{
		Document: doc, blocks: make([]block, 0, len(all)),
		byElement: make(map[int]int, len(all)), byKey: make(map[string]int, len(all)), count: make(map[string]int, len(all)),
	}
	heading := unpaired
	for i, found := range all {
		b := block{Block: found, text: document.Squeeze(document.Prose(found.Words)), heading: heading, partner: unpaired}
		if b.key = b.text; s.isCell(b.Element) {
			b.key += "\x00" + s.TextOf(s.Elements[b.Element].Parent+1)
		}
		if tag := s.Elements[b.Element].Tag; len(tag) == 2 && tag[0] == 'h' && '1' <= tag[1] && tag[1] <= '6' {
			heading = i
		}
		s.blocks, s.byElement[b.Element] = append(s.blocks, b), i
		s.byKey[b.key] = i
		s.count[b.key]++
	}
	return s
}

func (s *side) isCell(element int) bool {
	return s.Elements[element].Tag == "td" || s.Elements[element].Tag == "th"
}

func (s *side) tagOf(i int) string { return s.Elements[s.blocks[i].Element].Tag }

// within returns the range of blocks in an element, itself included.
func (s *side) within(element int) (first, end int) {
	from := func(number int) int {
		return sort.Search(len(s.blocks), func(i int) bool { return s.blocks[i].Element >= number })
	}
	return from(element), from(s.Elements[element].Last + 1)
}

// survey notes each block's paired neighbours, after pairs were added.
func (s *side) survey() {
	s.pairedBefore = make([]int, len(s.blocks)+1)
	previous, next := -1, len(s.blocks)
	for i := range s.blocks {
		s.blocks[i].previous, s.pairedBefore[i+1] = previous, s.pairedBefore[i]
		if s.blocks[i].partner != unpaired {
			previous = i
			s.pairedBefore[i+1]++
		}
		back := len(s.blocks) - 1 - i
		if s.blocks[back].next = next; s.blocks[back].partner != unpaired {
			next = back
		}
	}
}

// across returns where a neighbour is on the other side. The ends of the page are each other's partners.
func (s *side) across(i int, other *side) int {
	switch i {
	case -1:
		return -1
	case len(s.blocks):
		return len(other.blocks)
	}
	return s.blocks[i].partner
}

// scope is the smallest element around a block that holds a paired one: its card, row or list.
type scope struct {
	// home is the scope's child that holds the block.
	element, home, first, end, paired int
}

func (s *side) scopeOf(i int) scope {
	found := scope{element: s.blocks[i].Element, home: s.blocks[i].Element}
	for {
		found.first, found.end = s.within(found.element)
		if found.paired = s.pairedBefore[found.end] - s.pairedBefore[found.first]; found.paired > 0 || found.element == 0 {
			return found
		}
		found.home, found.element = found.element, s.Elements[found.element].Parent
	}
}

// weightsOf counts the letters that each word contributes, so that long words count for more.
func (s *side) weightsOf(i int) map[string]int {
	b := &s.blocks[i]
	if b.weights == nil {
		b.weights = weigh(b.Words)
	}
	return b.weights
}

func weigh(words []document.Word) map[string]int {
	weights := map[string]int{}
	for _, word := range words {
		if strings.IndexFunc(word.Text, func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }) >= 0 {
			weights[strings.ToLower(word.Text)] += min(len(word.Text), 6) + 2
		}
	}
	return weights
}

// sharedWords is the share of two texts' words that they have in common.
func sharedWords(a, b map[string]int) float64 {
	var shared, total int
	for word, weight := range a {
		shared, total = shared+min(weight, b[word]), total+weight
	}
	for _, weight := range b {
		total += weight
	}
	return 2 * float64(shared) / float64(max(total, 1))
}

// inUnrecognisedFigure marks the blocks of each table and drawing that has lost its first label and two thirds of them all.
func (s *side) inUnrecognisedFigure() []bool {
	marked := make([]bool, len(s.blocks))
	for element := 1; element < len(s.Elements); element++ {
		if tag := s.Elements[element].Tag; tag != "table" && tag != "svg" {
			continue
		}
		first, end := s.within(element)
		labels, kept, keptFirst := map[string]bool{}, map[string]bool{}, false
		for _, b := range s.blocks[first:end] {
			if b.Wordless {
				continue
			}
			if b.partner != unpaired {
				kept[b.text], keptFirst = true, keptFirst || len(labels) == 0
			}
			labels[b.text] = true
		}
		for i := first; i < end; i++ {
			marked[i] = !keptFirst && 3*len(kept) < len(labels)
		}
		element = s.Elements[element].Last
	}
	return marked
}
