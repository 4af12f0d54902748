package markdown

import (
	"fmt"
	"html"
	"strings"
	"unicode"

	"github.com/yuin/goldmark/ast"
)

// This file holds what GitHub adds to Markdown beyond its specification.

// nameHeadings gives headings the ids that GitHub would, so that links to them
// work, and returns the first one's words.
func nameHeadings(root ast.Node, source []byte) (first string) {
	taken := map[string]int{}
	_ = ast.Walk(root, func(node ast.Node, entering bool) (ast.WalkStatus, error) {
		if !entering || node.Kind() != ast.KindHeading {
			return ast.WalkContinue, nil
		}
		words := html.UnescapeString(plainText(node, source))
		if len(taken) == 0 {
			first = words
		}
		id := strings.Map(slugLetter, words)
		taken[id]++
		if taken[id] > 1 {
			id = fmt.Sprintf("%s-%d", id, taken[id]-1)
		}
		if id != "" {
			node.SetAttributeString("id", []byte(id))
		}
		return ast.WalkSkipChildren, nil
	})
	return first
}

func slugLetter(r rune) rune {
	switch {
	case r == ' ':
		return '-'
	case r == '-', r == '_', unicode.In(r, unicode.Letter, unicode.Digit, unicode.Mark):
		return unicode.ToLower(r)
	}
	return -1
}

func plainText(node ast.Node, source []byte) string {
	if words, isText := node.(*ast.Text); isText {
		return string(words.Value(source))
	}
	var words strings.Builder
	for child := node.FirstChild(); child != nil; child = child.NextSibling() {
		words.WriteString(plainText(child, source))
	}
	return words.String()
}

// markAlerts turns a quote that starts with a line such as [!NOTE] into a callout.
func markAlerts(root ast.Node, source []byte) {
	for quote := root.FirstChild(); quote != nil; quote = quote.NextSibling() {
		paragraph := quote.FirstChild()
		if quote.Kind() != ast.KindBlockquote || paragraph == nil || paragraph.Kind() != ast.KindParagraph {
			continue
		}
		marker := paragraph.Lines().At(0)
		switch kind := strings.ToLower(strings.TrimSpace(string(marker.Value(source)))); kind {
		case "[!note]", "[!tip]", "[!important]", "[!warning]", "[!caution]":
			quote.SetAttributeString("data-alert", []byte(kind[2:len(kind)-1]))
			for paragraph.HasChildren() && startOf(paragraph.FirstChild()) < marker.Stop {
				paragraph.RemoveChild(paragraph, paragraph.FirstChild())
			}
			paragraph.Lines().SetSliced(1, paragraph.Lines().Len())
		}
	}
}

// filterTags shows as text the tags that would swallow the rest of the page, as in "add a <script> tag".
func filterTags(raw []byte) []byte {
	parts := strings.Split(string(raw), "<")
	out := []byte(parts[0])
	for _, part := range parts[1:] {
		name := strings.TrimPrefix(part, "/")
		if end := strings.IndexAny(name, " \t\n/>"); end >= 0 {
			name = name[:end]
		}
		switch strings.ToLower(name) {
		case "script", "style", "title", "textarea", "iframe", "xmp", "noembed",
			"noframes", "noscript", "plaintext", "template":
			out = append(out, "&lt;"...)
		default:
			out = append(out, '<')
		}
		out = append(out, part...)
	}
	return out
}

// matterField is a top-level entry of the front matter, with its lines as written.
type matterField struct {
	name, value string
	line        int
}

// cutFrontMatter splits off a leading block of YAML or TOML. It is only shown,
// so it is split into fields and not parsed, and a mistake in it hides nothing.
func cutFrontMatter(file string) (fields []matterField, body string) {
	fence, body, _ := strings.Cut(file, "\n")
	fence = strings.TrimRight(fence, " \t")
	separator, isMatter := fieldSeparators[fence]
	if !isMatter {
		return nil, file
	}
	for number := 2; body != ""; number++ {
		var line string
		line, body, _ = strings.Cut(body, "\n")
		name, value, isField := strings.Cut(line, separator)
		trimmed := strings.TrimSpace(line)
		switch {
		case trimmed == fence && len(fields) > 0 && strings.HasPrefix(line, fence):
			return fields, body
		case isField && name != "" && !strings.ContainsAny(name[:1], " \t-#"):
			fields = append(fields, matterField{strings.TrimSpace(name), unquote(strings.TrimSpace(value)), number})
		case len(fields) > 0:
			fields[len(fields)-1].value += "\n" + line
		case !strings.HasPrefix(trimmed, "#") && trimmed != "":
			return nil, file // It is only a rule, followed by prose.
		}
		if number > maxMatterLines {
			break
		}
	}
	return nil, file
}

const maxMatterLines = 1000

// fieldSeparators maps the fences of YAML and TOML to what stands between a name and its value.
var fieldSeparators = map[string]string{"---": ":", "+++": "="}

func unquote(value string) string {
	opensQuote := strings.HasPrefix(value, `"`) || strings.HasPrefix(value, "'")
	if opensQuote && len(value) > 1 && value[len(value)-1] == value[0] {
		return value[1 : len(value)-1]
	}
	return value
}

func (w *pageWriter) frontMatter(fields []matterField) {
	if len(fields) == 0 {
		return
	}
	w.print(`<dl class="front-matter">`)
	for _, field := range fields {
		w.markLine(field.line)
		w.print("<dt>", html.EscapeString(field.name), "</dt><dd>")
		for i, line := range strings.Split(field.value, "\n") {
			w.markLine(field.line + i)
			if strings.TrimSpace(line) != "" {
				w.print(html.EscapeString(line), "\n")
			}
		}
		w.print("</dd>")
	}
	w.print("</dl>\n")
}
