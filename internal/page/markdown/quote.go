package markdown

import (
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/text"
)

// QuoteReply returns a reply for use in another Markdown document. What a reply shows as text, and that document would
// take for HTML, an image or a mention, is escaped. Code and links are left as they are.
func QuoteReply(source string) string {
	var out strings.Builder
	copied := 0
	root := replyMarkdown().Parser().Parse(text.NewReader([]byte(source)))
	_ = ast.Walk(root, func(node ast.Node, entering bool) (ast.WalkStatus, error) { // This walker never fails.
		if node.Kind() == ast.KindCodeSpan {
			return ast.WalkSkipChildren, nil
		}
		words, isText := node.(*ast.Text)
		if !isText || !entering {
			return ast.WalkContinue, nil
		}
		for at := max(words.Segment.Start, copied); at < words.Segment.Stop; at++ {
			if opensMarkup(source, at) && !isEscaped(source, at) {
				out.WriteString(source[copied:at] + `\`)
				copied = at
			}
		}
		return ast.WalkContinue, nil
	})
	return out.String() + source[copied:]
}

func opensMarkup(source string, at int) bool {
	return source[at] == '<' || source[at] == '@' || source[at] == '[' && strings.HasSuffix(source[:at], "!")
}

func isEscaped(source string, at int) bool {
	backslashes := at - len(strings.TrimRight(source[:at], `\`))
	return backslashes%2 == 1
}
