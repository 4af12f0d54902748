package document

import (
	"fmt"
	"slices"
	"sort"
	"strings"
	"unicode/utf8"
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
	depths := make([]int, len(d.Elements))
	for i := body + 1; i < len(d.Elements); i++ {
		e := &d.Elements[i]
		depths[i] = depths[e.Parent]
		if !e.isOutlined() {
			continue
		}
		depths[i]++
		fits := depths[i] <= maxDepth && out.Len() < maxBytes
		if fits || slices.Contains(wanted, i) {
			write(i, depths[i], e.Tag)
		}
	}
	return strings.TrimSuffix(out.String(), "\n")
}

func (e *Element) isOutlined() bool {
	switch e.Tag {
	case "html", "head", "title", "meta", "link", "base", "style":
		return e.foreign && !e.inert
	}
	return !e.inert
}

// proseOf returns the first characters of an element's text, with single spaces.
func (d *Document) proseOf(element, limit int) string {
	const longestCharacter = 40 // as a character reference
	e := &d.Elements[element]
	end := min(e.TextEnd, e.TextStart+utf8.UTFMax*limit)
	first := sort.Search(len(d.textLines), func(i int) bool { return int(d.textLines[i].offset) >= e.TextStart })
	var raw strings.Builder
	previous := -1
	for _, line := range d.textLines[first:] {
		if int(line.offset) >= end {
			break
		}
		line.end = min(line.end, line.start+int32(longestCharacter*limit))
		block := d.BlockOf(int(line.element))
		if line.spaced || block != previous {
			raw.WriteByte(' ')
		}
		raw.WriteString(d.unescaped(line))
		previous = block
	}
	text := []rune(strings.Join(strings.FieldsFunc(raw.String(), isSpace), " "))
	return strings.TrimSpace(string(text[:min(len(text), limit)]))
}
