package markdown

import (
	"bytes"
	"slices"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
)

// linkDefinitions gives goldmark a long run of link definitions in batches, because it goes over the rest of the
// paragraph for each one.
type linkDefinitions struct{}

const definitionsPerBatch = 128

func (linkDefinitions) Transform(paragraph *ast.Paragraph, reader text.Reader, context parser.Context) {
	for paragraph.Lines().Len() > 2*definitionsPerBatch {
		lines := linesOf(paragraph)
		// A batch ends before a bracket, so as not to part a definition from its title on the next line.
		end := definitionsPerBatch
		for end < 2*definitionsPerBatch && !startsWithBracket(lines[end].Value(reader.Source())) {
			end++
		}
		taken := takeDefinitions(lines[:end], reader, context)
		if taken == 0 {
			return
		}
		paragraph.Lines().SetSliced(taken, len(lines))
	}
	parser.LinkReferenceParagraphTransformer.Transform(paragraph, reader, context)
}

func startsWithBracket(line []byte) bool { return bytes.HasPrefix(bytes.TrimSpace(line), []byte("[")) }

// takeDefinitions records the definitions that some lines start with, and returns how many lines they took.
func takeDefinitions(lines []text.Segment, reader text.Reader, context parser.Context) int {
	root, batch := ast.NewDocument(), ast.NewParagraph()
	root.AppendChild(root, batch)
	batch.Lines().AppendAll(lines)
	parser.LinkReferenceParagraphTransformer.Transform(batch, reader, context)
	return len(lines) - batch.Lines().Len()
}

// linkTable holds a page's link definitions, for each of the parses that the page takes.
type linkTable struct {
	definitions parser.Context
	// allowance is the bytes that they may still add to the page. Without it, a long address that is used many times
	// would make a page of any size.
	allowance int
}

func newLinkTable(fileSize int) *linkTable {
	const least, timesFile = 32 << 20, 3
	return &linkTable{definitions: parser.NewContext(), allowance: max(least, timesFile*fileSize)}
}

// linkedContext is the state of one parse, with the whole page's link definitions.
type linkedContext struct {
	parser.Context
	links *linkTable
}

func (c linkedContext) AddReference(reference parser.Reference) {
	c.links.definitions.AddReference(reference)
}

func (c linkedContext) Reference(label string) (parser.Reference, bool) {
	reference, found := c.links.definitions.Reference(label)
	if !found || c.links.allowance < 0 {
		return nil, false
	}
	c.links.allowance -= len(reference.Destination()) + len(reference.Title())
	return reference, true
}

// likelyLinks only lets goldmark look for a bare address where one could start. It would otherwise read to the end
// of a word from each underscore in it.
type likelyLinks struct{ parser.InlineParser }

var addressStarts = []string{"http:", "https:", "ftp:", "www."}

func (l likelyLinks) Parse(parent ast.Node, block text.Reader, context parser.Context) ast.Node {
	const longestMailbox = 256
	line, _ := block.PeekLine()
	word := bytes.TrimLeft(line[:min(len(line), longestMailbox)], " *_~(")
	startsWith := func(prefix string) bool { return bytes.HasPrefix(word, []byte(prefix)) }
	if bytes.Contains(word, []byte("@")) || slices.ContainsFunc(addressStarts, startsWith) {
		return l.InlineParser.Parse(parent, block, context)
	}
	return nil
}
