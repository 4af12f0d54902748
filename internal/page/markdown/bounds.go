package markdown

import (
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
)

// goldmark's time grows with the square of the nesting, and of the unmatched
// brackets, stars and backticks in one paragraph. Past these bounds they are left as text.
const (
	maxNesting       = 32
	maxMarksPerBlock = 400
)

// shallow keeps a container, such as a list, from nesting without end.
type shallow struct{ parser.BlockParser }

func (s shallow) Open(parent ast.Node, reader text.Reader, context parser.Context) (ast.Node, parser.State) {
	depth := 0
	for node := parent; node != nil; node = node.Parent() {
		depth++
	}
	if depth > maxNesting {
		return nil, parser.NoChildren
	}
	return s.BlockParser.Open(parent, reader, context)
}

// rationed lets an inline parser try only so often in one block.
type rationed struct {
	parser.InlineParser
	tries parser.ContextKey
}

// Keys are made once, because each new key makes every later context larger.
var (
	codeTries, footnoteTries, linkTries = parser.NewContextKey(), parser.NewContextKey(), parser.NewContextKey()
	autoLinkTries, htmlTries            = parser.NewContextKey(), parser.NewContextKey()
	emphasisTries, strikethroughTries   = parser.NewContextKey(), parser.NewContextKey()
)

func (r rationed) Parse(parent ast.Node, block text.Reader, context parser.Context) ast.Node {
	tries, _ := context.Get(r.tries).(int)
	if tries >= maxMarksPerBlock {
		return nil
	}
	node := r.InlineParser.Parse(parent, block, context)
	// Code that is closed is read only once, so it does not count.
	if _, isCode := node.(*ast.CodeSpan); !isCode {
		context.Set(r.tries, tries+1)
	}
	return node
}

func (r rationed) CloseBlock(parent ast.Node, block text.Reader, context parser.Context) {
	context.Set(r.tries, 0)
	if closer, closes := r.InlineParser.(parser.CloseBlocker); closes {
		closer.CloseBlock(parent, block, context)
	}
}
