// Package document reads a page's source and maps its elements and text to
// source lines.
package document

import (
	"sort"
	"sync"

	"github.com/lavish-editor/lavish/internal/page/markdown"
	"github.com/lavish-editor/lavish/internal/text"
)

// Document is one revision of a page. Nothing changes it after Parse, so it is safe for concurrent use.
type Document struct {
	// Source is the page's HTML, as UTF-8.
	Source string
	// Charset is the encoding that the file was read in.
	Charset string
	// WatchesRoot says that the page asks to reload when any file beside it changes.
	WatchesRoot bool
	// Elements has one entry for each start tag, in source order, after
	// entry 0, which stands for the whole document.
	Elements []Element
	// Text is all that the page shows, squeezed.
	Text string
	// StrayBreaks are the end tags that close nothing, and of which a browser makes a paragraph or a line break.
	StrayBreaks []Line
	// textLines says where in Text each source line begins.
	textLines []textLine
	// scriptAt is the offset in Source where a script would run first.
	scriptAt int
	// baseAt is the offset of the slash that starts a <base> address, or 0.
	baseAt int
	// file is the text of the file, which differs from Source for Markdown.
	file, fileCharset string
	ending            ending
	// rendered says that Source was made from Markdown. Only then are the functions set.
	rendered       bool
	renderedLine   func(offset int) int
	shownLines     func() map[int]bool
	fileLineStarts func() []int32
}

// Element is a start tag and what it encloses. Its ends follow HTML's rules
// for omitted end tags; its Line comes straight from the tokenizer.
// A large page has millions, so each field here counts towards the limit on memory.
type Element struct {
	Tag string
	// ID is empty in Markdown, whose ids come from a heading's words or a footnote's place, and so identify nothing.
	ID            string
	Line, EndLine int
	// Parent and Last, the last descendant, are indexes into Elements.
	Parent, Last int
	// TextStart and TextEnd bound its part of Document.Text.
	TextStart, TextEnd int
	// nameEnd and tagEnd bound its attributes in Document.Source.
	nameEnd, tagEnd int32
	// contentEnd is where its end tag starts, or would.
	contentEnd int32
	// foreign says that it is SVG or MathML.
	foreign bool
	// inert says that it is inside a template, and so not in the page.
	inert bool
}

// Parse maps the bytes of the HTML or Markdown file of that name.
func Parse(name string, content []byte) *Document {
	if !isMarkdown(name) {
		file, encoding := text.Decode(content, text.HTML)
		doc := scan(file, nil)
		doc.file, doc.fileCharset, doc.Charset = file, encoding, encoding
		return doc
	}
	file, encoding := text.Decode(content, text.Plain)
	page := markdown.RenderPage(file)
	doc := scan(page.HTML, page.LineAt)
	doc.file, doc.fileCharset, doc.Charset = file, encoding, "utf-8"
	doc.ending = ending{} // The renderer ends every page properly, however the file ends.
	doc.rendered, doc.renderedLine = true, page.LineAt
	doc.shownLines = page.Lines
	doc.fileLineStarts = sync.OnceValue(func() []int32 { return lineStarts(file) })
	return doc
}

// SameFile reports whether two revisions hold the same text.
func (d *Document) SameFile(other *Document) bool { return d.file == other.file }

// Crowded reports whether an element's line and text leave doubt about which
// element is meant: it has a twin on that line, or the line is minified.
func (d *Document) Crowded(element int) bool {
	const minified = 20 // start tags on one line
	if d.rendered {
		return false // A selector names nothing in Markdown.
	}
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
