package markdown

import (
	"bytes"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	extensionast "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

// goldmark reads and writes footnotes, but it searches all of them for each citation, and sorts them by insertion.
// So they are looked up and numbered here.

// footnotes holds those of one page.
type footnotes struct {
	byLabel map[string]*footnote
	// list is where goldmark collects the definitions. It is nil if there are none.
	list ast.Node
	// cited has them in the order of their numbers.
	cited []*footnote
}

type footnote struct {
	definition *extensionast.Footnote
	citations  int
}

var kindCitation = ast.NewNodeKind("Citation")

// citation is a place in the text that refers to a footnote.
type citation struct {
	ast.BaseInline
	footnote *footnote
	// link is nil until the citation is numbered.
	link *extensionast.FootnoteLink
}

func (*citation) Kind() ast.NodeKind { return kindCitation }

func (c *citation) Dump(source []byte, level int) { ast.DumpHelper(c, source, level, nil, nil) }

// number returns a citation's link. Footnotes are numbered in the order in which they are first cited.
func (f *footnotes) number(c *citation) *extensionast.FootnoteLink {
	if c.link != nil {
		return c.link
	}
	if c.footnote.citations == 0 {
		f.cited = append(f.cited, c.footnote)
		c.footnote.definition.Index = len(f.cited)
	}
	c.link = extensionast.NewFootnoteLink(c.footnote.definition.Index)
	c.link.RefIndex = c.footnote.citations
	c.footnote.citations++
	return c.link
}

// definitionParser notes each definition that goldmark reads. Of two with one label, the first counts.
type definitionParser struct {
	parser.BlockParser
	*footnotes
}

func (f *footnotes) definitionParser() parser.BlockParser {
	return definitionParser{extension.NewFootnoteBlockParser(), f}
}

func (p definitionParser) Close(node ast.Node, reader text.Reader, context parser.Context) {
	p.BlockParser.Close(node, reader, context)
	definition := node.(*extensionast.Footnote)
	p.list = definition.Parent()
	if p.byLabel[string(definition.Ref)] == nil {
		p.byLabel[string(definition.Ref)] = &footnote{definition: definition}
	}
}

// citationParser reads [^label]. It also starts at an exclamation mark, which would otherwise begin an image.
type citationParser struct{ *footnotes }

func (citationParser) Trigger() []byte { return []byte("![") }

func (p citationParser) Parse(parent ast.Node, block text.Reader, _ parser.Context) ast.Node {
	const longestLabel = 999
	line, segment := block.PeekLine()
	bracketed, exclaims := bytes.CutPrefix(line, []byte("!"))
	rest, opens := bytes.CutPrefix(bracketed, []byte("[^"))
	if !opens {
		return nil
	}
	//nolint:staticcheck // goldmark finds the end of a definition's label with this, and the two must agree.
	end := util.FindClosure(rest[:min(len(rest), longestLabel)], '[', ']', false, false)
	if end < 0 || p.byLabel[string(rest[:end])] == nil {
		return nil
	}
	if exclaims {
		parent.AppendChild(parent, ast.NewTextSegment(segment.WithStop(segment.Start+1)))
	}
	block.Advance(len(line) - len(rest) + end + 1)
	return &citation{footnote: p.byLabel[string(rest[:end])]}
}

// footnoteList writes the footnotes that were cited, each with a link back to every citation.
func (w *pageWriter) footnoteList() {
	notes := w.parser.footnotes
	// One footnote may cite another, which must know that before its links back are written.
	_ = ast.Walk(notes.list, func(node ast.Node, _ bool) (ast.WalkStatus, error) {
		if c, isCitation := node.(*citation); isCitation {
			notes.number(c)
		}
		return ast.WalkContinue, nil
	})
	if len(notes.cited) == 0 {
		return
	}
	w.markStart(notes.cited[0].definition)
	w.standard(notes.list, true)
	// The list can still grow, because a table in a footnote is parsed only as it is written.
	for written := 0; written < len(notes.cited); {
		note := notes.cited[written]
		note.addBacklinks()
		w.write(note.definition)
		written++
	}
	w.standard(notes.list, false)
}

func (f *footnote) addBacklinks() {
	var holder ast.Node = f.definition
	if ast.IsParagraph(holder.LastChild()) {
		holder = holder.LastChild()
	}
	for i := range f.citations {
		link := extensionast.NewFootnoteBacklink(f.definition.Index)
		link.RefIndex = i
		holder.AppendChild(holder, link)
	}
}
