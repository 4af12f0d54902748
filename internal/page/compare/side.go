package compare

import (
	"cmp"
	"slices"
	"sort"

	"github.com/lavish-editor/lavish/internal/page/diff"

	"github.com/lavish-editor/lavish/internal/page/document"
)

const unpaired = diff.Unpaired

// side is one revision's blocks, and what is known so far of where each went.
type side struct {
	*document.Document
	blocks []block
	// blocksBefore[e] counts the blocks that start before element e.
	blocksBefore []int32
	// titles counts the blocks that are an h1.
	titles int
	// partners[i] is the block on the other side that block i is paired with, or unpaired.
	partners []int
	// pairedBefore[i] counts the paired blocks before block i.
	pairedBefore []int
	// isSecondPiece marks the fresh blocks that hold the end of one that was split.
	isSecondPiece map[int]bool
	longWords     *memo[int, []document.Word]
}

type block struct {
	document.BlockText
	// text numbers its text, and key adds a cell's row name, because values pass from row to row in an edit.
	// Equal texts have equal numbers on both sides.
	text, key int32
	// heading is the block that titles its section, or unpaired.
	heading int
	// previous and next are the nearest paired blocks, or just outside the list.
	previous, next int
}

// newSides returns both revisions with no block paired, and how many numbers their texts and keys took.
func newSides(from, to *document.Document) (old, fresh *side, numbers int) {
	old, fresh = newSide(from), newSide(to)
	n := numbering{texts: make(map[string]int32, len(old.blocks)), cells: map[[2]int32]int32{}}
	n.numberBlocks(old)
	n.numberBlocks(fresh)
	return old, fresh, int(n.count)
}

func newSide(doc *document.Document) *side {
	all := doc.BlockTexts()
	s := &side{
		Document:      doc,
		blocks:        make([]block, len(all)),
		blocksBefore:  make([]int32, len(doc.Elements)+1),
		partners:      slices.Repeat([]int{unpaired}, len(all)),
		pairedBefore:  make([]int, len(all)+1),
		isSecondPiece: map[int]bool{},
		longWords:     &memo[int, []document.Word]{},
	}
	heading := unpaired
	for i, found := range all {
		s.blocks[i] = block{BlockText: found, heading: heading}
		s.blocksBefore[found.Element+1] = 1
		if s.tagOf(i) == "h1" {
			s.titles++
		}
		if isHeading(s.tagOf(i)) {
			heading = i
		}
	}
	for element := range doc.Elements {
		s.blocksBefore[element+1] += s.blocksBefore[element]
	}
	return s
}

// numbering stands for texts by numbers, so that each text is read once however often it is compared.
type numbering struct {
	texts map[string]int32
	// cells holds the keys of cells, by the numbers of their text and of their row's name.
	cells map[[2]int32]int32
	count int32
}

func (n *numbering) numberBlocks(s *side) {
	row, rowName := -1, int32(0)
	for i := range s.blocks {
		b := &s.blocks[i]
		b.text = numberIn(n.texts, b.Text, &n.count)
		b.key = b.text
		if !s.isCell(i) {
			continue
		}
		if first := s.firstInRow(i); first != row {
			row, rowName = first, numberIn(n.texts, s.TextOf(first), &n.count)
		}
		b.key = numberIn(n.cells, [2]int32{b.text, rowName}, &n.count)
	}
}

// numberIn returns a key's number, and gives it the next one if it has none.
func numberIn[Key comparable](numbers map[Key]int32, key Key, count *int32) int32 {
	number, known := numbers[key]
	if !known {
		number = *count
		numbers[key] = number
		*count++
	}
	return number
}

func (s *side) tagOf(i int) string { return s.Elements[s.blocks[i].Element].Tag }

func (s *side) isPaired(i int) bool { return s.partners[i] != unpaired }

func (s *side) isCell(i int) bool { return s.tagOf(i) == "td" || s.tagOf(i) == "th" }

// firstInRow returns the element that names a cell's row.
func (s *side) firstInRow(i int) int { return s.Elements[s.blocks[i].Element].Parent + 1 }

// introduces reports whether a block is a heading with something after it.
func (s *side) introduces(i int) bool { return i+1 < len(s.blocks) && s.blocks[i+1].heading == i }

// asBlock returns the block that an element is, if it is one.
func (s *side) asBlock(element int) (i int, isBlock bool) {
	return int(s.blocksBefore[element]), s.blocksBefore[element] < s.blocksBefore[element+1]
}

// within returns the range of blocks in an element, itself included.
func (s *side) within(element int) (first, end int) {
	return int(s.blocksBefore[element]), int(s.blocksBefore[s.Elements[element].Last+1])
}

// pairedWithin counts the paired blocks in an element.
func (s *side) pairedWithin(element int) int {
	first, end := s.within(element)
	return s.pairedBefore[end] - s.pairedBefore[first]
}

// survey notes each block's paired neighbours, after pairs were added.
func (s *side) survey() {
	previous := -1
	for i := range s.blocks {
		s.blocks[i].previous, s.pairedBefore[i+1] = previous, s.pairedBefore[i]
		if s.isPaired(i) {
			previous = i
			s.pairedBefore[i+1]++
		}
	}
	next := len(s.blocks)
	for i := len(s.blocks) - 1; i >= 0; i-- {
		s.blocks[i].next = next
		if s.isPaired(i) {
			next = i
		}
	}
}

// dropDescriptions frees the texts of wordless blocks, which are copies that only pairing reads.
func (s *side) dropDescriptions() {
	for i := range s.blocks {
		if s.blocks[i].Wordless {
			s.blocks[i].Text = ""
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
	return s.partners[i]
}

// words returns a block's words, which callers must not modify.
func (s *side) words(i int) []document.Word {
	return s.longWords.get(i, len(s.blocks[i].Text), func() []document.Word {
		return slices.Collect(s.WordsOf(s.blocks[i].BlockText))
	})
}

// prose returns a block's text with its spaces.
func (s *side) prose(i int) string { return document.Prose(s.words(i)) }

// wordsIn returns the words that overlap a span, in reading order.
func (s *side) wordsIn(text span) (words []document.Word) {
	if text.isEmpty() {
		return nil
	}
	first, end := s.within(s.BlockOf(s.Enclosing(text.start, text.end)))
	for i := first; i < end; i++ {
		if !s.blocks[i].Wordless && text.overlaps(textSpan(s.Document, s.blocks[i].Element)) {
			all := s.words(i)
			from, to := overlapping(all, text)
			words = append(words, all[from:to]...)
		}
	}
	slices.SortFunc(words, func(a, b document.Word) int { return cmp.Compare(a.Offset, b.Offset) })
	return words
}

// overlapping returns the range of a block's words that overlap a span.
func overlapping(words []document.Word, text span) (first, end int) {
	first = sort.Search(len(words), func(n int) bool { return words[n].End() > text.start })
	end = sort.Search(len(words), func(n int) bool { return words[n].Offset >= text.end })
	return first, end
}
