package references

import (
	"slices"
	"strconv"
	"strings"

	"github.com/tdewolff/parse/v2"
	"github.com/tdewolff/parse/v2/js"
)

// token is a piece of JavaScript other than space or a comment.
type token struct {
	text  string
	start int
	// isLiteral says that it is a string, or a template with nothing computed in it.
	isLiteral bool
}

type tokens []token

// at returns the text of a token, or "" past either end.
func (t tokens) at(i int) string {
	if i < 0 || i >= len(t) {
		return ""
	}
	return t[i].text
}

// follows reports whether the tokens just before i are these.
func (t tokens) follows(i int, texts ...string) bool {
	for j, text := range texts {
		if t.at(i-len(texts)+j) != text {
			return false
		}
	}
	return true
}

func (t token) end() int { return t.start + len(t.text) }

// isTemplatePart reports whether a token that is no literal is the text before, between or after substitutions.
func (t token) isTemplatePart() bool {
	return strings.HasSuffix(t.text, "${") || strings.HasSuffix(t.text, "`")
}

// value returns what a literal stands for.
func (t token) value() string {
	inner := strings.ReplaceAll(t.text[1:len(t.text)-1], `\/`, "/")
	if !strings.Contains(inner, `\`) {
		return inner
	}
	if value, err := strconv.Unquote(`"` + strings.ReplaceAll(inner, `\'`, "'") + `"`); err == nil {
		return value
	}
	return inner
}

// tokenize reads on past what it does not understand, so that newer syntax hides no address.
func tokenize(script string) (all tokens) {
	input := parse.NewInputString(script)
	lexer := js.NewLexer(input)
	var opensStatement []bool
	for afterValue := false; input.Offset() < len(script); {
		start := input.Offset()
		kind, _ := lexer.Next()
		if (kind == js.DivToken || kind == js.DivEqToken) && !afterValue {
			kind, _ = lexer.RegExp()
		}
		switch kind {
		case js.WhitespaceToken, js.LineTerminatorToken, js.CommentToken, js.CommentLineTerminatorToken:
			continue
		case js.ErrorToken:
			if input.Offset() <= start {
				input.Move(start + 1 - input.Offset())
			}
			input.Skip()
			continue
		case js.OpenParenToken:
			isCondition := slices.Contains([]string{"if", "for", "while"}, all.at(len(all)-1))
			opensStatement = append(opensStatement, isCondition)
			afterValue = false
		case js.CloseParenToken:
			afterValue = len(opensStatement) == 0 || !opensStatement[len(opensStatement)-1]
			opensStatement = opensStatement[:max(len(opensStatement)-1, 0)]
		default:
			afterValue = endsValue(kind) || all.at(len(all)-1) == "."
		}
		text := script[start:min(input.Offset(), len(script))]
		isLiteral := (kind == js.StringToken || kind == js.TemplateToken) && len(text) > 1
		all = append(all, token{text, start, isLiteral})
	}
	return all
}

// endsValue tells whether a slash after such a token divides, or starts a regular expression.
func endsValue(kind js.TokenType) bool {
	switch kind {
	case js.StringToken, js.TemplateToken, js.TemplateEndToken, js.RegExpToken, js.CloseBracketToken,
		js.PrivateIdentifierToken, js.ThisToken, js.IncrToken, js.DecrToken:
		return true
	}
	return js.IsIdentifier(kind) || js.IsNumeric(kind)
}
