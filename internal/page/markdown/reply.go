// Package markdown renders the agent's replies, and Markdown files as pages.
package markdown

import (
	"bytes"
	"html"
	"strings"
	"sync"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/renderer"
	markup "github.com/yuin/goldmark/renderer/html"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

// replyMarkdown has parsers for the subset alone, so that tables, quotes and
// raw HTML are never recognised and stay the text that the agent wrote.
var replyMarkdown = sync.OnceValue(func() goldmark.Markdown {
	web := extension.WithLinkifyAllowedProtocols([]string{"http:", "https:"})
	return goldmark.New(
		goldmark.WithParser(parser.NewParser(
			parser.WithBlockParsers(
				util.Prioritized(shallow{parser.NewListParser()}, 300),
				util.Prioritized(parser.NewListItemParser(), 400),
				util.Prioritized(parser.NewATXHeadingParser(), 600),
				util.Prioritized(parser.NewFencedCodeBlockParser(), 700),
				util.Prioritized(indentedParagraphs{parser.NewParagraphParser()}, 1000),
			),
			parser.WithInlineParsers(
				util.Prioritized(parser.NewCodeSpanParser(), 100),
				util.Prioritized(literalImages{}, 150),
				util.Prioritized(rationed{parser.NewLinkParser(), linkTries}, 200),
				util.Prioritized(rationed{parser.NewEmphasisParser(), emphasisTries}, 500),
				util.Prioritized(extension.NewLinkifyParser(web), 999),
			),
		)),
		goldmark.WithRendererOptions(
			markup.WithHardWraps(), renderer.WithNodeRenderers(util.Prioritized(replyRenderer{}, 1)),
		),
	)
})

// Reply returns HTML that is safe to put into the review page.
func Reply(source string) string {
	var out strings.Builder
	if err := replyMarkdown().Convert([]byte(source), &out); err != nil {
		return "<pre>" + html.EscapeString(source) + "</pre>"
	}
	return out.String()
}

// indentedParagraphs takes the lines that would be indented code, which
// goldmark drops when no parser wants them.
type indentedParagraphs struct{ parser.BlockParser }

func (indentedParagraphs) CanAcceptIndentedLine() bool { return true }

// literalImages keeps ![alt](address) as text, before the link parser sees it.
type literalImages struct{}

func (literalImages) Trigger() []byte { return []byte{'!'} }

func (literalImages) Parse(_ ast.Node, block text.Reader, _ parser.Context) ast.Node {
	line, segment := block.PeekLine()
	if !bytes.HasPrefix(line, []byte("![")) {
		return nil
	}
	block.Advance(2)
	return ast.NewTextSegment(segment.WithStop(segment.Start + 2))
}

type replyRenderer struct{}

func (replyRenderer) RegisterFuncs(register renderer.NodeRendererFuncRegisterer) {
	register.Register(ast.KindHeading, renderHeading)
	register.Register(ast.KindLink, renderLink)
	register.Register(ast.KindAutoLink, renderAutoLink)
}

func write(w util.BufWriter, entering bool, opening, closing string) (ast.WalkStatus, error) {
	if !entering {
		opening = closing
	}
	_, err := w.WriteString(opening)
	return ast.WalkContinue, err
}

func renderHeading(w util.BufWriter, _ []byte, _ ast.Node, entering bool) (ast.WalkStatus, error) {
	return write(w, entering, `<p class="lead"><strong>`, "</strong></p>\n")
}

func renderLink(w util.BufWriter, _ []byte, node ast.Node, entering bool) (ast.WalkStatus, error) {
	address := node.(*ast.Link).Destination
	if !isWeb(address) {
		return write(w, entering, "[", "]("+html.EscapeString(string(address))+")")
	}
	return write(w, entering, linkTag(address), "</a>")
}

func renderAutoLink(w util.BufWriter, source []byte, node ast.Node, entering bool) (ast.WalkStatus, error) {
	address := node.(*ast.AutoLink).Label(source)
	label := html.EscapeString(string(address))
	if !isWeb(address) {
		return write(w, entering, label, "")
	}
	return write(w, entering, linkTag(address)+label, "</a>")
}

func isWeb(address []byte) bool {
	scheme, _, found := strings.Cut(string(address), "://")
	return found && (strings.EqualFold(scheme, "http") || strings.EqualFold(scheme, "https"))
}

func linkTag(address []byte) string {
	escaped := html.EscapeString(string(util.URLEscape(address, true)))
	return `<a href="` + escaped + `" target="_blank" rel="noopener noreferrer">`
}
