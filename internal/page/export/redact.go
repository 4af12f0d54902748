package export

import (
	"cmp"
	"slices"
	"strings"

	"github.com/lavish-editor/lavish/internal/text"
)

const redacted = "about:blank"

// fileURL needs a path, so that text about the scheme itself is left alone.
var fileURL = text.Regexp("^(?i)file://[\\w.-]*/+[\\pL\\pN_%~.][^\\s\"'`<>()\\\\]*")

// rewritten makes the edits, and redacts the file URLs that they leave.
func (x *exporter) rewritten(in source, text string, edits []edit) string {
	slices.SortStableFunc(edits, func(a, b edit) int { return cmp.Compare(a.start, b.start) })
	later := edits
	for at := 0; ; {
		found := strings.Index(text[at:], "://")
		if found < 0 {
			return apply(text, edits)
		}
		start := at + found - len("file")
		if at += found + len("://"); start < 0 || !strings.EqualFold(text[start:start+len("file")], "file") || start > 0 && schemeOf(text[start-1:at]) != "" {
			continue
		}
		for len(later) > 0 && later[0].end <= start {
			later = later[1:]
		}
		if address := fileURL().FindString(text[start:]); address != "" && (len(later) == 0 || later[0].start > start) {
			edits, at = append(edits, edit{start, start + len(address), x.redact(in, start, address)}), start+len(address)
		}
	}
}

func (x *exporter) redact(in source, offset int, address string) string {
	x.report(fileURLRedacted, reference{written: address, at: in.locate(offset)}, "a path of this machine was replaced by "+redacted)
	return redacted
}
