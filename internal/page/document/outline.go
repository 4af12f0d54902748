package document

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/net/html"
)

// Outline lists the page's elements with the start of their words, as lavish-axi's dom_snapshot does. Each
// one's uid is its number. Past a depth or a size, only the wanted ones are listed.
func (d *Document) Outline(wanted []int) string {
	const maxDepth, maxBytes, textLength = 6, 20_000, 80
	var out strings.Builder
	body := max(slices.IndexFunc(d.Elements, func(e Element) bool { return e.Tag == "body" }), 0)
	write := func(i, depth int, tag string) {
		fmt.Fprintf(&out, "%suid=%d %s", strings.Repeat("  ", min(depth, maxDepth)), i, tag)
		if text := d.proseOf(i, textLength); text != "" {
			out.WriteString(` "` + strings.ReplaceAll(text, `"`, "'") + `"`)
		}
		out.WriteByte('\n')
	}
	write(body, 0, "body")
	depths, unseen := make([]int, len(d.Elements)), strings.Fields("html head title meta link base style")
	for i := body + 1; i < len(d.Elements); i++ {
		e := &d.Elements[i]
		if depths[i] = depths[e.Parent]; e.inert || !e.foreign && slices.Contains(unseen, e.Tag) {
			continue
		}
		if depths[i]++; depths[i] <= maxDepth && out.Len() < maxBytes || slices.Contains(wanted, i) {
			write(i, depths[i], e.Tag)
		}
	}
	return strings.TrimSuffix(out.String(), "\n")
}

// proseOf returns the first characters of an element's text, with single spaces.
func (d *Document) proseOf(element, limit int) string {
	e := &d.Elements[element]
	var raw strings.Builder
	at, _ := slices.BinarySearchFunc(d.textLines, e.TextStart, func(line textLine, offset int) int { return line.offset - offset })
	for previous := -1; at < len(d.textLines) && d.textLines[at].offset < min(e.TextEnd, e.TextStart+utf8.UTFMax*limit); at++ {
		line := d.textLines[at]
		source, block := d.Source[line.start:min(line.end, line.start+40*limit)], d.BlockOf(line.element)
		if !line.literal {
			source = html.UnescapeString(source)
		}
		if line.spaced || block != previous {
			raw.WriteByte(' ')
		}
		raw.WriteString(source)
		previous = block
	}
	text := []rune(strings.Join(strings.FieldsFunc(raw.String(), isSpace), " "))
	return strings.TrimSpace(string(text[:min(len(text), limit)]))
}
