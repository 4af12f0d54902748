// Package document reads a page's source and maps its elements and text to
// source lines.
package document

import (
	"sort"
	"strings"
	"unicode/utf8"

	"golang.org/x/net/html/charset"
)

// Document is one revision of a page.
type Document struct {
	// Source is the file as UTF-8.
	Source string
	// Elements has one entry for each start tag, in source order, after
	// entry 0, which stands for the whole document.
	Elements []Element
	// Text is all that the page shows, squeezed.
	Text string
	// textLines says where in Text each source line begins.
	textLines []textLine
	// scriptAt is the offset in Source where a script would run first.
	scriptAt int
}

// Element is a start tag and what it encloses. Its ends follow HTML's rules
// for omitted end tags; its Line comes straight from the tokenizer.
type Element struct {
	Tag, ID       string
	Line, EndLine int
	// Parent and Last, the last descendant, are indexes into Elements.
	Parent, Last int
	// TextStart and TextEnd bound its part of Document.Text.
	TextStart, TextEnd int
	// nameEnd and tagEnd bound its attributes in Document.Source.
	nameEnd, tagEnd int
	// inert says that it is inside a template, and so not in the page.
	inert bool
}

type textLine struct{ offset, line int }

// Parse maps the bytes of an HTML file.
func Parse(content []byte) *Document { return scan(decode(content)) }

// decode follows a byte order mark or a declared charset. Where a browser
// would have to guess, valid UTF-8 is taken as such.
func decode(content []byte) string {
	encoding, name, certain := charset.DetermineEncoding(content, "")
	if !certain && name == "windows-1252" && utf8.Valid(content) {
		return string(content)
	}
	text, _ := encoding.NewDecoder().Bytes(content) // decoders replace what they cannot read
	return strings.TrimPrefix(string(text), "\uFEFF")
}

// Squeeze removes white space, so that text compares equal however it is
// wrapped or indented. The SDK's squeeze must remove the same characters.
func Squeeze(text string) string {
	return strings.Map(func(r rune) rune {
		switch r {
		case ' ', '\t', '\n', '\f', '\r', '\u00a0', 0:
			return -1
		}
		return r
	}, text)
}

// TextOf returns the squeezed text inside an element.
func (d *Document) TextOf(element int) string {
	e := &d.Elements[element]
	return d.Text[e.TextStart:e.TextEnd]
}

// AttributesOf returns an element's attributes as they were written.
func (d *Document) AttributesOf(element int) string {
	e := &d.Elements[element]
	return d.Source[e.nameEnd:e.tagEnd]
}

// LineAt returns the source line of an offset in Text.
func (d *Document) LineAt(offset int) int {
	after := sort.Search(len(d.textLines), func(i int) bool { return d.textLines[i].offset > offset })
	return d.textLines[after-1].line
}

// Enclosing returns the innermost element that holds Text[start:end].
func (d *Document) Enclosing(start, end int) int {
	element := sort.Search(len(d.Elements), func(i int) bool { return d.Elements[i].TextStart > start }) - 1
	for element > 0 && d.Elements[element].TextEnd < end {
		element = d.Elements[element].Parent
	}
	return element
}

// Crowded reports whether an element's line and text leave doubt about which
// element is meant: it has a twin on that line, or the line is minified.
func (d *Document) Crowded(element int) bool {
	const minified = 20 // start tags on one line
	e := &d.Elements[element]
	first := sort.Search(len(d.Elements), func(i int) bool { return d.Elements[i].Line >= e.Line })
	for i := max(first, 1); i < len(d.Elements) && d.Elements[i].Line == e.Line; i++ {
		twin := i != element && d.Elements[i].Tag == e.Tag && d.TextOf(i) == d.TextOf(element)
		if twin || i-first >= minified {
			return true
		}
	}
	// A short page on a single line is minified too.
	return len(d.Elements) > 2 && d.Elements[1].Line == d.Elements[len(d.Elements)-1].Line
}
