package markdown

import (
	"bytes"
	"html"
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	extensionast "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/renderer"
	markup "github.com/yuin/goldmark/renderer/html"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

// pageWriter runs goldmark's renderers itself, so that it can note where each node's output starts.
type pageWriter struct {
	bytes.Buffer
	source []byte
	parser *pageParser
	// lineStarts are offsets in source, which begins after skipped lines of front matter.
	lineStarts []int32
	skipped    int
	marks      []mark
	renderers  map[ast.NodeKind]renderer.NodeRendererFunc
	inTable    bool
}

func newPageWriter(source []byte, skipped int) *pageWriter {
	w := &pageWriter{
		source: source, parser: newPageParser(source), skipped: skipped, marks: []mark{{0, 1}},
		renderers: map[ast.NodeKind]renderer.NodeRendererFunc{},
	}
	offset := 0
	for line := range bytes.Lines(source) {
		w.lineStarts = append(w.lineStarts, int32(offset))
		offset += len(line)
	}
	markup.NewRenderer(markup.WithUnsafe()).RegisterFuncs(w)
	extension.NewTableHTMLRenderer().RegisterFuncs(w)
	extension.NewStrikethroughHTMLRenderer().RegisterFuncs(w)
	extension.NewTaskCheckBoxHTMLRenderer().RegisterFuncs(w)
	extension.NewFootnoteHTMLRenderer().RegisterFuncs(w)
	return w
}

func (w *pageWriter) Register(kind ast.NodeKind, render renderer.NodeRendererFunc) {
	w.renderers[kind] = render
}

func (w *pageWriter) Buffered() int { return w.Len() }

func (w *pageWriter) Flush() error { return nil }

func (w *pageWriter) print(parts ...string) {
	for _, part := range parts {
		w.WriteString(part)
	}
}

func (w *pageWriter) markLine(line int) {
	if w.marks[len(w.marks)-1].line != int32(line) {
		w.marks = append(w.marks, mark{int32(w.Len()), int32(line)})
	}
}

func (w *pageWriter) markOffset(offset int) {
	line, _ := slices.BinarySearch(w.lineStarts, int32(offset+1))
	w.markLine(w.skipped + line)
}

func (w *pageWriter) markStart(node ast.Node) {
	if offset := startOf(node); offset >= 0 {
		w.markOffset(offset)
	}
}

// write renders a node and all that is in it.
func (w *pageWriter) write(node ast.Node) {
	if node.Kind() == extensionast.KindFootnoteList {
		w.footnoteList()
		return
	}
	if node.Kind() == ast.KindLinkReferenceDefinition {
		return // It shows nothing, so no output may be traced to its line.
	}
	w.markStart(node)
	switch node := node.(type) {
	case *tableLines:
		w.tableContent(node)
		return
	case *citation:
		w.standard(w.parser.footnotes.number(node), true)
		return
	}
	if w.verbatim(node) {
		return
	}
	start := w.Len()
	if w.standard(node, true) != ast.WalkSkipChildren {
		for child := node.FirstChild(); child != nil; child = child.NextSibling() {
			w.write(child)
		}
	}
	w.standard(node, false)
	if w.inTable && node.Kind() == ast.KindCodeSpan {
		w.unescapePipes(start)
	}
}

// standard writes the start or the end of a node as goldmark does.
func (w *pageWriter) standard(node ast.Node, entering bool) ast.WalkStatus {
	render := w.renderers[node.Kind()]
	if render == nil {
		return ast.WalkContinue
	}
	status, _ := render(w, w.source, node, entering) // Writing to a buffer cannot fail.
	return status
}

// startOf returns a node's offset in the source, or -1 for one that goldmark made up.
func startOf(node ast.Node) int {
	for ; node != nil; node = node.FirstChild() {
		if words, isText := node.(*ast.Text); isText {
			return words.Segment.Start
		}
		// A table that follows a line of text claims that line's place.
		if node.Pos() >= 0 && node.Kind() != extensionast.KindTable {
			return node.Pos()
		}
	}
	return -1
}

// verbatim writes the blocks whose lines are not nodes, so that each line gets a mark.
func (w *pageWriter) verbatim(node ast.Node) (handled bool) {
	opening, closing, escape := "<pre><code>", "</code></pre>\n", util.EscapeHTML
	var lines []text.Segment
	if node.Type() == ast.TypeBlock {
		lines = linesOf(node)
	}
	switch node := node.(type) {
	case *ast.CodeBlock:
	case *ast.FencedCodeBlock:
		if language := string(node.Language(w.source)); strings.EqualFold(language, "mermaid") {
			opening, closing = `<div class="mermaid">`, "</div>\n"
		} else if language != "" {
			opening = `<pre><code class="language-` + html.EscapeString(language) + `">`
		}
	case *ast.HTMLBlock:
		opening, closing, escape = "", "", filterTags
		if node.HasClosure() {
			lines = append(lines, node.ClosureLine)
		}
	case *ast.RawHTML:
		opening, closing, escape, lines = "", "", filterTags, node.Segments.Sliced(0, node.Segments.Len())
	default:
		return false
	}
	w.print(opening)
	for _, line := range lines {
		w.markOffset(line.Start)
		w.Write(escape(line.Value(w.source)))
	}
	w.print(closing)
	return true
}
