package changes

import (
	"bytes"
	"encoding/json"
	"slices"
	"strings"
	"unicode"

	"github.com/evanw/esbuild/pkg/api"

	"github.com/lavish-editor/lavish/internal/protocol"
	"github.com/lavish-editor/lavish/internal/review"
)

// This file compares scripts and their data, and knows what is only formatting in them.

type language int

const (
	plainText language = iota
	jsonData
	javaScript
	typeScript
	typeScriptWithMarkup
)

func (l language) isProgram() bool { return l >= javaScript }

// languageOf takes the extension of a file, or the type of a script element.
func languageOf(kind string) language {
	switch kind {
	case "", "module", "text/babel", "text/jsx", ".js", ".mjs", ".cjs", ".jsx":
		return javaScript
	case ".ts", ".mts":
		return typeScript
	case ".tsx":
		return typeScriptWithMarkup
	case "importmap", ".map", ".webmanifest":
		return jsonData
	}
	if strings.HasSuffix(kind, "json") {
		return jsonData
	}
	return plainText
}

// addScript adds an entry for each passage that differs.
func (l *List) addScript(name string, written language, was, is code) {
	if written.onlyReformats(was.text, is.text) {
		return
	}
	lines := diffLines(was, is, written.keysOf)
	if len(lines.stretches) == 0 {
		lines = diffLines(was, is, asWritten)
	}
	for _, passage := range lines.passages() {
		l.add(func() protocol.Change {
			return protocol.Change{
				Kind: review.Changed, Name: name, Line: lines.lineOf(passage[0]), Lines: lines.show(passage),
			}
		})
	}
}

// keysOf leaves out the indentation of code, which means nothing unless it is inside a template literal.
func (l language) keysOf(lines []string) []string {
	if l == plainText {
		return lines
	}
	keys := slices.Clone(lines)
	inLiteral := false
	for i, line := range lines {
		if !inLiteral {
			keys[i] = strings.TrimLeft(line, " \t")
		}
		if l.isProgram() && (strings.Count(line, "`")-strings.Count(line, "\\`"))%2 == 1 {
			inLiteral = !inLiteral
		}
	}
	return keys
}

// onlyReformats reports whether two texts are one program or one value, with the same comments.
func (l language) onlyReformats(was, is string) bool {
	if was == is {
		return true
	}
	if l == plainText || wordsOfCode(was) != wordsOfCode(is) {
		return false
	}
	before, wasValid := l.printed(was)
	after, isValid := l.printed(is)
	if !wasValid || !isValid {
		old, fresh := code{text: strings.TrimSpace(was)}, code{text: strings.TrimSpace(is)}
		return slices.Equal(l.keysOf(old.lines()), l.keysOf(fresh.lines()))
	}
	return bytes.Equal(before, after)
}

// wordsOfCode returns the letters and digits of some code. It stands for the comments and types that printing drops.
func wordsOfCode(source string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return r
		}
		return -1
	}, source)
}

// printed returns some code in one fixed format.
func (l language) printed(source string) (printed []byte, isValid bool) {
	if l == jsonData {
		var compact bytes.Buffer
		err := json.Compact(&compact, []byte(source))
		return compact.Bytes(), err == nil
	}
	loaders := map[language]api.Loader{
		javaScript: api.LoaderJSX, typeScript: api.LoaderTS, typeScriptWithMarkup: api.LoaderTSX,
	}
	result := api.Transform(source, api.TransformOptions{
		Loader: loaders[l], MinifyWhitespace: true, LogLevel: api.LogLevelSilent,
	})
	return result.Code, len(result.Errors) == 0
}

// unindented takes off the indentation that all lines share, and the blank lines at each end, since those come from
// where a script stands in its page.
func unindented(c code) code {
	lines := c.lines()
	for len(lines) > 0 && strings.TrimSpace(lines[0]) == "" {
		lines, c.line = lines[1:], c.line+1
	}
	shared := -1
	for _, line := range lines {
		indent := len(line) - len(strings.TrimLeft(line, " \t"))
		if indent < len(line) && (shared < 0 || indent < shared) {
			shared = indent
		}
	}
	for i, line := range lines {
		lines[i] = line[min(max(shared, 0), len(line)):]
	}
	c.text = strings.TrimRight(strings.Join(lines, "\n"), " \t\n")
	return c
}
