package document

import (
	"slices"
	"strings"
)

// Block is the unit in which revisions are compared: an element with words of
// its own, or a picture, shape or field, which is known by its attributes.
type Block struct {
	Element int
	Words   []Word
	// Wordless says that Words are attributes, and have no place in Text.
	Wordless bool
}

// BlockText is a block that has not been split into words, which most blocks of a large page never need to be.
type BlockText struct {
	Element int
	// Text is its own text, squeezed, without that of the blocks inside it.
	Text string
	// Wordless says that Text is its tag and attributes, and so is no part of the document's text.
	Wordless bool
	// lines are indexes into Document.textLines.
	lines []int32
}

// Blocks returns the document's blocks with their words, in the order of their start tags.
func (d *Document) Blocks() []Block {
	texts := d.BlockTexts()
	blocks := make([]Block, len(texts))
	for i, block := range texts {
		blocks[i] = Block{Element: block.Element, Words: slices.Collect(d.WordsOf(block)), Wordless: block.Wordless}
	}
	return blocks
}

// BlockTexts returns the document's blocks, in the order of their start tags.
func (d *Document) BlockTexts() []BlockText {
	lines, starts := d.linesByBlock()
	count := 0
	for i := range d.Elements {
		if starts[i] < starts[i+1] || d.Elements[i].isWordless() {
			count++
		}
	}
	blocks := make([]BlockText, 0, count)
	for i := range d.Elements {
		if own := lines[starts[i]:starts[i+1]]; len(own) > 0 {
			blocks = append(blocks, BlockText{Element: i, Text: d.joinLines(own), lines: own})
		} else if d.Elements[i].isWordless() {
			blocks = append(blocks, BlockText{Element: i, Text: Squeeze(d.describe(i)), Wordless: true})
		}
	}
	return blocks
}

// linesByBlock groups the indexes of the text lines. Those of element i are lines[starts[i]:starts[i+1]].
func (d *Document) linesByBlock() (lines, starts []int32) {
	owners := make([]int32, len(d.textLines))
	starts = make([]int32, len(d.Elements)+1)
	for i, line := range d.textLines {
		owners[i] = int32(d.BlockOf(int(line.element)))
		starts[owners[i]]++
	}
	for i := 1; i < len(starts); i++ {
		starts[i] += starts[i-1]
	}
	// Each entry now marks the end of its group, and filling the group backwards moves it to the start.
	lines = make([]int32, len(d.textLines))
	for i, owner := range slices.Backward(owners) {
		starts[owner]--
		lines[starts[owner]] = int32(i)
	}
	return lines, starts
}

// joinLines returns the squeezed text of some lines, without a copy if they follow each other.
func (d *Document) joinLines(lines []int32) string {
	first, last := lines[0], lines[len(lines)-1]
	if int(last-first) == len(lines)-1 {
		return d.Text[d.textLines[first].offset:d.endOfLine(last)]
	}
	var text strings.Builder
	for _, line := range lines {
		text.WriteString(d.Text[d.textLines[line].offset:d.endOfLine(line)])
	}
	return text.String()
}

// endOfLine returns where a text line ends in Text.
func (d *Document) endOfLine(line int32) int {
	if int(line) == len(d.textLines)-1 {
		return len(d.Text)
	}
	return int(d.textLines[line+1].offset)
}

// describe returns what a wordless element is known by.
func (d *Document) describe(element int) string {
	meaning, _ := d.Attributes(element)
	return d.Elements[element].Tag + " " + meaning
}

// BlockOf returns the element in whose lines an element's text flows.
func (d *Document) BlockOf(element int) int {
	for element > 0 && d.Elements[element].isInline() {
		element = d.Elements[element].Parent
	}
	return element
}

func (e *Element) isInline() bool {
	switch e.Tag {
	case "a", "abbr", "b", "bdi", "bdo", "br", "cite", "code", "data", "del", "dfn", "em", "font", "i", "ins", "kbd",
		"mark", "q", "s", "samp", "small", "span", "strong", "sub", "sup", "time", "tspan", "u", "var", "wbr":
		return true
	}
	return false
}

// isWordless reports whether the element shows something even when it holds no text.
func (e *Element) isWordless() bool {
	switch e.Tag {
	case "rect", "circle", "ellipse", "line", "polyline", "polygon", "path", "use", "image":
		return e.foreign && !e.inert
	case "img", "input", "video", "audio", "canvas", "iframe", "hr", "textarea":
		return !e.foreign && !e.inert
	}
	return false
}
