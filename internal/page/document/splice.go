package document

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/lavish-editor/lavish/internal/protocol"
)

type insertion struct {
	at   int
	text string
}

// Splice returns the source with three kinds of addition, and nothing else changed:
// markup before any of the author's scripts, each element's number in its start
// tag, and mount before a <base> address that starts at the site's root.
func (d *Document) Splice(markup, mount string) []byte {
	const attribute = " " + protocol.PositionAttribute + `="`
	insertions := []insertion{{d.scriptAt, markup}}
	if d.baseAt > 0 {
		insertions = append(insertions, insertion{d.baseAt, mount})
	}
	slices.SortFunc(insertions, func(a, b insertion) int { return cmp.Compare(a.at, b.at) })

	out := make([]byte, 0, len(d.Source)+len(markup)+len(mount)+len(d.Elements)*(len(attribute)+8))
	copied := 0
	copyTo := func(offset int) {
		for ; len(insertions) > 0 && insertions[0].at <= offset; insertions = insertions[1:] {
			out = append(out, d.Source[copied:insertions[0].at]...)
			out = append(out, insertions[0].text...)
			copied = insertions[0].at
		}
		out = append(out, d.Source[copied:offset]...)
		copied = offset
	}
	for number := 1; number < len(d.Elements); number++ {
		if e := &d.Elements[number]; e.takesNumber() {
			copyTo(int(e.nameEnd))
			out = append(out, attribute...)
			out = strconv.AppendInt(out, int64(number), 10)
			out = append(out, '"')
		}
	}
	copyTo(len(d.Source))
	return out
}

// takesNumber leaves out what exists before the SDK runs, and a template's
// content, whose copies would carry the attribute into the page.
func (e *Element) takesNumber() bool { return !e.inert && e.Tag != "html" && e.Tag != "head" }
