package markdown

import (
	"bytes"
	_ "embed"
	"html"
	"slices"
	"sort"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	extensionast "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/renderer"
	markup "github.com/yuin/goldmark/renderer/html"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

//go:embed page.css
var pageStyles string

// Page is a Markdown file rendered as a whole HTML page.
type Page struct {
	HTML  string
	marks []mark
}

// mark says that the output from offset on comes from this line of the file.
type mark struct{ offset, line int }

// LineAt returns the line of the file that an offset in HTML was rendered from.
func (p *Page) LineAt(offset int) int {
	return p.marks[sort.Search(len(p.marks), func(i int) bool { return p.marks[i].offset > offset })-1].line
}

// RenderPage renders GitHub-flavoured Markdown. Raw HTML is kept, as the page is sandboxed like any other.
func RenderPage(file string) *Page {
	file = strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(file)
	matter, body := cutFrontMatter(file)
	w := newPageWriter([]byte(body), strings.Count(file[:len(file)-len(body)], "\n"))
	root := newPageParser().Parse(text.NewReader(w.source), parser.WithContext(parser.NewContext()))
	title := nameHeadings(root, w.source)
	markAlerts(root, w.source)
	for _, field := range matter {
		if field.name == "title" {
			title = field.value
		}
	}

	w.print("<!doctype html>\n<html><head><meta charset=\"utf-8\">",
		"<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">",
		"<title>", html.EscapeString(title), "</title><style>", pageStyles, "</style></head><body><main>\n")
	w.frontMatter(matter)
	_ = ast.Walk(root, w.render) // writing to a buffer cannot fail
	w.print("</main></body></html>\n")
	return &Page{HTML: w.String(), marks: w.marks}
}

func newPageParser() parser.Parser {
	return parser.NewParser(
		parser.WithBlockParsers(
			util.Prioritized(parser.NewSetextHeadingParser(), 100),
			util.Prioritized(parser.NewThematicBreakParser(), 200),
			util.Prioritized(shallow{parser.NewListParser()}, 300),
			util.Prioritized(parser.NewListItemParser(), 400),
			util.Prioritized(parser.NewCodeBlockParser(), 500),
			util.Prioritized(parser.NewATXHeadingParser(), 600),
			util.Prioritized(parser.NewFencedCodeBlockParser(), 700),
			util.Prioritized(shallow{parser.NewBlockquoteParser()}, 800),
			util.Prioritized(parser.NewHTMLBlockParser(), 900),
			util.Prioritized(shallow{extension.NewFootnoteBlockParser()}, 999),
			util.Prioritized(parser.NewParagraphParser(), 1000),
		),
		parser.WithInlineParsers(
			util.Prioritized(extension.NewTaskCheckBoxParser(), 0),
			util.Prioritized(parser.NewCodeSpanParser(), 100),
			util.Prioritized(ration(extension.NewFootnoteParser()), 101),
			util.Prioritized(ration(parser.NewLinkParser()), 200),
			util.Prioritized(ration(parser.NewAutoLinkParser()), 300),
			util.Prioritized(ration(parser.NewRawHTMLParser()), 400),
			util.Prioritized(ration(parser.NewEmphasisParser()), 500),
			util.Prioritized(ration(extension.NewStrikethroughParser()), 500),
			util.Prioritized(extension.NewLinkifyParser(), 999),
		),
		parser.WithParagraphTransformers(
			util.Prioritized(parser.LinkReferenceParagraphTransformer, 100),
			util.Prioritized(extension.NewTableParagraphTransformer(), 200),
		),
		parser.WithASTTransformers(
			util.Prioritized(extension.NewTableASTTransformer(), 0),
			util.Prioritized(extension.NewFootnoteASTTransformer(), 999),
		),
	)
}

// pageWriter runs goldmark's renderers itself, so that it can note where each node's output starts.
type pageWriter struct {
	bytes.Buffer
	source []byte
	// lineStarts are offsets in source, which begins after skipped lines of front matter.
	lineStarts []int
	skipped    int
	marks      []mark
	renderers  map[ast.NodeKind]renderer.NodeRendererFunc
}

func newPageWriter(source []byte, skipped int) *pageWriter {
	w := &pageWriter{
		source: source, skipped: skipped, marks: []mark{{0, 1}},
		renderers: map[ast.NodeKind]renderer.NodeRendererFunc{},
	}
	offset := 0
	for line := range bytes.Lines(source) {
		w.lineStarts = append(w.lineStarts, offset)
		offset += len(line)
	}
	for _, nodes := range []renderer.NodeRenderer{
		markup.NewRenderer(markup.WithUnsafe()), extension.NewTableHTMLRenderer(),
		extension.NewStrikethroughHTMLRenderer(),
		extension.NewTaskCheckBoxHTMLRenderer(), extension.NewFootnoteHTMLRenderer(),
	} {
		nodes.RegisterFuncs(w)
	}
	return w
}

func (w *pageWriter) Register(kind ast.NodeKind, render renderer.NodeRendererFunc) {
	w.renderers[kind] = render
}
func (w *pageWriter) Buffered() int { return w.Len() }
func (w *pageWriter) Flush() error  { return nil }

func (w *pageWriter) print(parts ...string) {
	for _, part := range parts {
		w.WriteString(part)
	}
}

func (w *pageWriter) markLine(line int) {
	if w.marks[len(w.marks)-1].line != line {
		w.marks = append(w.marks, mark{w.Len(), line})
	}
}

func (w *pageWriter) markOffset(offset int) {
	w.markLine(w.skipped + sort.SearchInts(w.lineStarts, offset+1))
}

func (w *pageWriter) render(node ast.Node, entering bool) (ast.WalkStatus, error) {
	if entering {
		if offset := startOf(node); offset >= 0 {
			w.markOffset(offset)
		}
	}
	if w.verbatim(node, entering) {
		return ast.WalkSkipChildren, nil
	}
	if render := w.renderers[node.Kind()]; render != nil {
		return render(w, w.source, node, entering)
	}
	return ast.WalkContinue, nil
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
func (w *pageWriter) verbatim(node ast.Node, entering bool) (handled bool) {
	opening, closing, escape := "<pre><code>", "</code></pre>\n", util.EscapeHTML
	var lines []text.Segment
	if node.Type() == ast.TypeBlock {
		lines = slices.Clip(node.Lines().Sliced(0, node.Lines().Len()))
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
	if entering {
		w.print(opening)
		for _, line := range lines {
			w.markOffset(line.Start)
			w.Write(escape(line.Value(w.source)))
		}
		w.print(closing)
	}
	return true
}
