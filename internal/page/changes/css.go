package changes

import (
	"slices"
	"strconv"
	"strings"

	"github.com/tdewolff/parse/v2"
	"github.com/tdewolff/parse/v2/css"

	"github.com/lavish-editor/lavish/internal/page/document"
)

// This file reads CSS into rules, each with a form for showing and a key that is the same however it was formatted.

// stylesheet is the rules and comments of one or more sources.
type stylesheet struct {
	rules    []rule
	comments []document.Line
}

// rule is a block with its declarations, or a statement such as an import.
type rule struct {
	// name is its selector or at-rule, and within those of the blocks around it.
	name, within string
	// key stands for both.
	key string
	// selector matches what it styles. It is empty in an at-rule that styles no element.
	selector     string
	declarations []declaration
	line         int
}

type declaration struct {
	property, value, key string
	line                 int
}

func (r *rule) declarationsKey() string {
	var key strings.Builder
	for _, each := range r.declarations {
		key.WriteString(each.property + ":" + each.key + ";")
	}
	return key.String()
}

type token struct {
	kind css.TokenType
	text string
	// spaced says that white space comes before it.
	spaced bool
}

// cssReader reads one source. It is as lenient as the lexer, and keeps whatever it does not understand.
type cssReader struct {
	sheet *stylesheet
	// open has the rules whose blocks have not ended, as indexes into the sheet's.
	open []int
	// pending are the tokens since the last semicolon or brace, and line is where they start.
	pending []token
	line    int
}

// deepestRule bounds nesting, since the key of a rule holds those of all the rules around it.
const deepestRule = 16

// read adds the rules of a source. media is the condition under which all of it applies, or "".
func (s *stylesheet) read(source string, lineAt func(offset int) int, media string) {
	r := cssReader{sheet: s, open: []int{len(s.rules)}}
	outermost := rule{line: lineAt(0)}
	if media != "" {
		outermost.within, outermost.key = "@media "+media, document.Squeeze(media)
	}
	s.rules = append(s.rules, outermost)

	lexer := css.NewLexer(parse.NewInputString(source))
	spaced, depth := false, 0
	for offset := 0; ; {
		kind, bytes := lexer.Next()
		start := offset
		offset += len(bytes)
		switch {
		case kind == css.ErrorToken:
			r.endStatement()
			s.rules = slices.DeleteFunc(s.rules, func(each rule) bool { return each.isOnlyGroup() })
			return
		case kind == css.WhitespaceToken:
		case kind == css.CommentToken:
			comment := strings.TrimSuffix(strings.TrimPrefix(string(bytes), "/*"), "*/")
			s.comments = append(s.comments, document.Line{Number: lineAt(start), Text: comment})
			continue
		case kind == css.LeftBraceToken && len(r.open) < deepestRule:
			r.openBlock()
			depth = 0
		case kind == css.RightBraceToken && len(r.open) > 1:
			r.endStatement()
			r.open, depth = r.open[:len(r.open)-1], 0
		case kind == css.SemicolonToken && depth == 0:
			r.endStatement()
		default:
			if len(r.pending) == 0 {
				r.line = lineAt(start)
			}
			r.pending = append(r.pending, token{kind, string(bytes), spaced})
			depth = max(depth+nesting(kind), 0)
		}
		spaced = kind == css.WhitespaceToken
	}
}

func nesting(kind css.TokenType) int {
	switch kind {
	case css.FunctionToken, css.LeftParenthesisToken:
		return 1
	case css.RightParenthesisToken:
		return -1
	}
	return 0
}

// isOnlyGroup reports whether a rule says nothing by itself. Whatever it holds has its name.
func (r *rule) isOnlyGroup() bool {
	opensBlock := strings.HasPrefix(r.name, "@") && !strings.HasSuffix(r.key, ";")
	return len(r.declarations) == 0 && (r.name == "" || opensBlock)
}

func (r *cssReader) current() *rule { return &r.sheet.rules[r.open[len(r.open)-1]] }

// takeRule makes a rule of the pending tokens.
func (r *cssReader) takeRule() rule {
	outer := r.current()
	made := rule{
		name: shown(r.pending), within: strings.TrimSpace(outer.within + " " + outer.name),
		key: outer.key + "{" + keyOfSelector(r.pending), line: r.line, selector: outer.selector,
	}
	r.pending = nil
	switch {
	case strings.HasPrefix(made.name, "@"), strings.Contains(made.within, "keyframes"):
	case outer.selector == "":
		made.selector = made.name
	case strings.Contains(made.name, "&"):
		made.selector = strings.Replace(made.name, "&", ":is("+outer.selector+")", 1)
	default:
		made.selector = ":is(" + outer.selector + ") :is(" + made.name + ")"
	}
	return made
}

func (r *cssReader) openBlock() {
	r.sheet.rules = append(r.sheet.rules, r.takeRule())
	r.open = append(r.open, len(r.sheet.rules)-1)
}

func (r *cssReader) endStatement() {
	if len(r.pending) == 0 {
		return
	}
	if r.pending[0].kind == css.AtKeywordToken && len(r.open) == 1 {
		statement := r.takeRule()
		statement.key += ";"
		r.sheet.rules = append(r.sheet.rules, statement)
		return
	}
	made := declaration{property: r.pending[0].text, line: r.line}
	value := r.pending[1:]
	if len(value) > 0 && value[0].kind == css.ColonToken {
		value = value[1:]
	}
	if !strings.HasPrefix(made.property, "--") {
		made.property = strings.ToLower(made.property)
	}
	made.value, made.key = shown(value), keyOfValue(value)
	r.current().declarations = append(r.current().declarations, made)
	r.pending = nil
}

// declarationsIn reads a style attribute.
func declarationsIn(style string) []declaration {
	var sheet stylesheet
	sheet.read(style, func(int) int { return 0 }, "")
	var all []declaration
	for _, each := range sheet.rules {
		all = append(all, each.declarations...)
	}
	return all
}

func shown(tokens []token) string {
	var text strings.Builder
	for i, each := range tokens {
		if each.spaced && i > 0 {
			text.WriteByte(' ')
		}
		text.WriteString(each.text)
	}
	return text.String()
}

// keyOfSelector keeps only the spaces that mean "inside".
func keyOfSelector(tokens []token) string {
	var key strings.Builder
	for i, each := range tokens {
		if each.spaced && i > 0 && !joinsNext(tokens[i-1]) && !strings.ContainsAny(each.text[:1], ",>+~)]=") {
			key.WriteByte(' ')
		}
		key.WriteString(unquoted(each))
	}
	return key.String()
}

func joinsNext(t token) bool {
	return t.kind == css.AtKeywordToken || strings.ContainsAny(t.text[len(t.text)-1:], ",>+~([:=")
}

func keyOfValue(tokens []token) string {
	var key strings.Builder
	for _, each := range tokens {
		switch each.kind {
		case css.HashToken:
			key.WriteString(strings.ToLower(each.text))
		case css.NumberToken, css.PercentageToken, css.DimensionToken:
			key.WriteString(plainNumber(each.text))
		case css.StringToken:
			key.WriteString(`"` + unquoted(each))
		default:
			key.WriteString(unquoted(each))
		}
		key.WriteByte(0)
	}
	return key.String()
}

func unquoted(t token) string {
	switch t.kind {
	case css.StringToken:
		return strings.TrimSuffix(t.text[1:], t.text[:1])
	case css.URLToken:
		_, address, _ := strings.Cut(t.text, "(")
		return "url(" + strings.Trim(address, " \t\r\n\"')")
	}
	return t.text
}

// plainNumber writes ".50PX" as "0.5px".
func plainNumber(text string) string {
	length, _ := parse.Dimension([]byte(text))
	number, err := strconv.ParseFloat(text[:length], 64)
	if err != nil {
		return text
	}
	return strconv.FormatFloat(number, 'g', -1, 64) + strings.ToLower(text[length:])
}
