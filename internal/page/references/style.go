package references

import (
	"strconv"
	"strings"

	"github.com/tdewolff/parse/v2"
	"github.com/tdewolff/parse/v2/css"

	"github.com/lavish-editor/lavish/internal/text"
)

// InStyle returns what some CSS imports and loads, in order.
func InStyle(style string) []Reference {
	var found []Reference
	var at styleContext
	lexer := css.NewLexer(parse.NewInputString(style))
	for offset := 0; ; {
		tokenType, token := lexer.Next()
		start := offset
		offset += len(token)
		switch tokenType {
		case css.ErrorToken:
			return found
		case css.AtKeywordToken:
			at.rule = strings.ToLower(string(token))
		case css.SemicolonToken, css.LeftBraceToken:
			at = styleContext{functions: at.functions[:0]}
		case css.CustomPropertyNameToken:
			at.inVariable = at.inVariable || len(at.functions) == 0
		case css.FunctionToken, css.LeftParenthesisToken:
			at.functions = append(at.functions, strings.ToLower(string(token)))
		case css.RightParenthesisToken:
			at.functions = at.functions[:max(len(at.functions)-1, 0)]
		case css.URLToken, css.StringToken:
			if kind, loads := at.useOf(tokenType); loads {
				address := addressIn(tokenType, string(token))
				found = append(found, Reference{
					Kind: kind, Address: address, Start: start, End: offset, InVariable: at.inVariable,
				})
			}
		}
	}
}

// styleContext is where a token stands.
type styleContext struct {
	// rule is the at-rule whose prelude is being read, if any.
	rule string
	// functions are those that are open, outermost first.
	functions  []string
	inVariable bool
}

// useOf says whether a url() or a string loads a file here, and how.
func (c styleContext) useOf(tokenType css.TokenType) (kind Kind, loads bool) {
	switch {
	case c.rule != "":
		return StyleImport, c.rule == "@import" && len(c.functions) == 0
	case tokenType == css.URLToken:
		return File, true
	}
	return File, len(c.functions) > 0 && strings.HasSuffix(c.functions[len(c.functions)-1], "image-set(")
}

var cssEscape = text.Regexp(`(?s)\\([[:xdigit:]]{1,6}\s?|.)`)

// addressIn returns what a url() or a string holds.
func addressIn(kind css.TokenType, token string) string {
	if kind == css.URLToken {
		_, token, _ = strings.Cut(strings.TrimSuffix(token, ")"), "(")
		token = strings.TrimSpace(token)
	}
	if token != "" && (token[0] == '"' || token[0] == '\'') {
		token = strings.TrimSuffix(token[1:], token[:1])
	}
	if !strings.Contains(token, `\`) {
		return token
	}
	return cssEscape().ReplaceAllStringFunc(token, func(escape string) string {
		if code, err := strconv.ParseInt(strings.TrimSpace(escape[1:]), 16, 32); err == nil {
			return string(rune(code))
		}
		return escape[1:]
	})
}
