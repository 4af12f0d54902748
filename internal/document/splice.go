package document

import (
	"strconv"

	"github.com/lavish-editor/lavish/internal/protocol"
)

// Splice returns the source with markup placed before any of the author's
// scripts, and each element's number added to its start tag. Nothing else
// changes, and no line moves as long as markup has no line break.
func (d *Document) Splice(markup string) []byte {
	const attribute = " " + protocol.PositionAttribute + `="`
	out := make([]byte, 0, len(d.Source)+len(markup)+len(d.Elements)*(len(attribute)+8))
	copied := 0
	copyTo := func(offset int) {
		if copied <= d.scriptAt && d.scriptAt <= offset && markup != "" {
			out = append(append(out, d.Source[copied:d.scriptAt]...), markup...)
			copied, markup = d.scriptAt, ""
		}
		out = append(out, d.Source[copied:offset]...)
		copied = offset
	}
	for number := 1; number < len(d.Elements); number++ {
		if e := &d.Elements[number]; e.canBePointedAt() {
			copyTo(e.nameEnd)
			out = append(strconv.AppendInt(append(out, attribute...), int64(number), 10), '"')
		}
	}
	copyTo(len(d.Source))
	return out
}

// canBePointedAt leaves out a template's content, whose copies would carry the
// attribute into the page.
func (e *Element) canBePointedAt() bool {
	switch e.Tag {
	case "html", "head", "meta", "link", "base", "title", "script", "style", "template", "br":
		return false
	}
	return !e.inert
}
