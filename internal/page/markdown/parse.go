package markdown

import (
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

// pageParser parses one page: first all but the content of its tables, and then that as it is written.
type pageParser struct {
	source    []byte
	links     *linkTable
	footnotes *footnotes
	tables    parser.Parser
}

func newPageParser(source []byte) *pageParser {
	p := &pageParser{
		source: source, links: newLinkTable(len(source)), footnotes: &footnotes{byLabel: map[string]*footnote{}},
	}
	p.tables = parser.NewParser(
		parser.WithBlockParsers(util.Prioritized(indentedParagraphs{parser.NewParagraphParser()}, 1000)),
		p.inlineParsers(),
		parser.WithParagraphTransformers(util.Prioritized(extension.NewTableParagraphTransformer(), 200)),
	)
	return p
}

// parsePage returns the page's tree, with its footnotes last.
func (p *pageParser) parsePage() ast.Node {
	root := parser.NewParser(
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
			util.Prioritized(shallow{p.footnotes.definitionParser()}, 999),
			util.Prioritized(parser.NewParagraphParser(), 1000),
		),
		p.inlineParsers(),
		parser.WithParagraphTransformers(
			util.Prioritized(linkDefinitions{}, 100),
			util.Prioritized(tableFinder{}, 200),
		),
	).Parse(text.NewReader(p.source), p.newContext())
	if p.footnotes.list != nil {
		root.AppendChild(root, p.footnotes.list)
	}
	return root
}

// parseTable returns the table that a header, a delimiter and some rows make.
func (p *pageParser) parseTable(lines []text.Segment) ast.Node {
	segments := text.NewSegments()
	segments.AppendAll(lines)
	return p.tables.Parse(text.NewBlockReader(p.source, segments), p.newContext()).FirstChild()
}

func (p *pageParser) newContext() parser.ParseOption {
	return parser.WithContext(linkedContext{parser.NewContext(), p.links})
}

func (p *pageParser) inlineParsers() parser.Option {
	return parser.WithInlineParsers(
		util.Prioritized(extension.NewTaskCheckBoxParser(), 0),
		util.Prioritized(rationed{parser.NewCodeSpanParser(), codeTries}, 100),
		util.Prioritized(rationed{citationParser{p.footnotes}, footnoteTries}, 101),
		util.Prioritized(rationed{parser.NewLinkParser(), linkTries}, 200),
		util.Prioritized(rationed{parser.NewAutoLinkParser(), autoLinkTries}, 300),
		util.Prioritized(rationed{parser.NewRawHTMLParser(), htmlTries}, 400),
		util.Prioritized(rationed{parser.NewEmphasisParser(), emphasisTries}, 500),
		util.Prioritized(rationed{extension.NewStrikethroughParser(), strikethroughTries}, 500),
		util.Prioritized(likelyLinks{extension.NewLinkifyParser()}, 999),
	)
}
