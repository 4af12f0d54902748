package export

import (
	"bytes"
	"strconv"
	"strings"

	"github.com/tdewolff/parse/v2"
	"github.com/tdewolff/parse/v2/css"

	"github.com/lavish-editor/lavish/internal/page/document"
	"github.com/lavish-editor/lavish/internal/text"
)

const maxVariableBytes = 2<<20 - 1024

// styleEdits inlines what some CSS refers to. An @import stays one, of a data
// URL, so that its layer, its conditions and its place mean what they did.
func (p *page) styleEdits(in source, text string) (edits []edit) {
	lexer := css.NewLexer(parse.NewInputString(text))
	var rule string
	var inVariable bool
	var functions []string
	for offset := 0; ; {
		kind, token := lexer.Next()
		start := offset
		offset += len(token)
		switch kind {
		case css.ErrorToken:
			return edits
		case css.AtKeywordToken:
			rule = strings.ToLower(string(token))
		case css.SemicolonToken, css.LeftBraceToken:
			rule, functions, inVariable = "", functions[:0], false
		case css.CustomPropertyNameToken:
			inVariable = inVariable || len(functions) == 0
		case css.FunctionToken, css.LeftParenthesisToken:
			functions = append(functions, strings.ToLower(string(token)))
		case css.RightParenthesisToken:
			functions = functions[:max(len(functions)-1, 0)]
		case css.URLToken, css.StringToken:
			imports := rule == "@import" && len(functions) == 0
			inSet := len(functions) > 0 && strings.HasSuffix(functions[len(functions)-1], "image-set(")
			if !imports && (rule != "" || kind == css.StringToken && !inSet) {
				continue
			}
			written := addressIn(kind, string(token))
			if address := p.styleAddress(in, start, written, imports); inVariable && len(address) > maxVariableBytes {
				p.report(tooLarge, p.parse(in, start, written), "browsers drop a custom property of over 2 MiB: put the url() in the rule itself")
			} else if address != "" {
				edits = append(edits, edit{start, offset, `url("` + address + `")`})
			}
		}
	}
}

func (p *page) styleAddress(in source, offset int, written string, imports bool) string {
	if renamed := p.renamed[written]; renamed != "" {
		return renamed
	}
	ref := p.parse(in, offset, written)
	if !imports {
		return p.embed(ref)
	} else if sheet, ok := p.stylesheet(ref); ok {
		return textURL("text/css", sheet)
	}
	return withScheme(ref)
}

// stylesheet returns a file with all that it refers to inlined. One that imports itself is empty there, as in a browser.
func (p *page) stylesheet(ref reference) (sheet string, ok bool) {
	if ref.name == "" {
		return "", false
	}
	isCycle := p.nested(ref, tooDeep, func() {
		var file loaded
		if file, ok = p.load(ref); ok {
			text := document.DecodeAs(file.content, declaredIn(file.content), p.doc.Charset)
			in := sourceOf(ref, text)
			sheet = p.rewritten(in, text, p.styleEdits(in, text))
		}
	})
	return sheet, ok || isCycle
}

func declaredIn(sheet []byte) string {
	if rest, declares := bytes.CutPrefix(sheet, []byte(`@charset "`)); declares {
		name, _, _ := bytes.Cut(rest, []byte(`"`))
		return string(name)
	}
	return ""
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
