package document

import (
	"sort"
	"strings"

	"golang.org/x/net/html"
)

const (
	htmlSpace    = " \t\n\f\r"
	noBreakSpace = "\u00a0"
)

// textLine is the part of one text node that stands on one line. A large page has millions, hence the narrow fields.
type textLine struct {
	// offset is its place in Text.
	offset, line int32
	// start and end bound it in Source, and element holds it.
	start, end, element int32
	// spaced says that white space or a line break comes before it, and literal that it has no character references.
	spaced, literal bool
}

// unescaped returns a text line as it reads, with its white space.
func (d *Document) unescaped(line textLine) string {
	if line.literal {
		return d.Source[line.start:line.end]
	}
	return html.UnescapeString(d.Source[line.start:line.end])
}

// textLineAt returns the text line that holds an offset in Text.
func (d *Document) textLineAt(offset int) textLine {
	after := sort.Search(len(d.textLines), func(i int) bool { return int(d.textLines[i].offset) > offset })
	return d.textLines[after-1]
}

// LineAt returns the source line of an offset in Text.
func (d *Document) LineAt(offset int) int { return int(d.textLineAt(offset).line) }

// TextOf returns the squeezed text inside an element.
func (d *Document) TextOf(element int) string {
	e := &d.Elements[element]
	return d.Text[e.TextStart:e.TextEnd]
}

// Enclosing returns the innermost element that holds Text[start:end].
func (d *Document) Enclosing(start, end int) int {
	element := sort.Search(len(d.Elements), func(i int) bool { return d.Elements[i].TextStart > start }) - 1
	for element > 0 && d.Elements[element].TextEnd < end {
		element = d.Elements[element].Parent
	}
	return element
}

// Squeeze removes white space, so that text compares equal however it is
// wrapped or indented. The SDK's squeeze must remove the same characters.
func Squeeze(text string) string {
	if before, _ := cutSpace(text); len(before) == len(text) {
		return text
	}
	var squeezed strings.Builder
	squeezed.Grow(len(text))
	writeSqueezed(&squeezed, text)
	return squeezed.String()
}

func writeSqueezed(out *strings.Builder, text string) {
	for text != "" {
		var kept string
		kept, text = cutSpace(text)
		out.WriteString(kept)
	}
}

// cutSpace splits a text around its first character of white space. It reads bytes, which is faster than decoding them.
func cutSpace(text string) (before, after string) {
	for i := range len(text) {
		switch c := text[i]; {
		case c <= ' ' && isSpace(rune(c)):
			return text[:i], text[i+1:]
		case c == noBreakSpace[0] && strings.HasPrefix(text[i:], noBreakSpace):
			return text[:i], text[i+len(noBreakSpace):]
		}
	}
	return text, ""
}

func isSpace(r rune) bool {
	switch r {
	case ' ', '\t', '\n', '\f', '\r', '\u00a0', 0:
		return true
	}
	return false
}
