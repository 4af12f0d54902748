package export

import (
	"cmp"
	"slices"
	"strings"

	"github.com/lavish-editor/lavish/internal/page/references"
	"github.com/lavish-editor/lavish/internal/text"
)

const redacted = "about:blank"

// fileURL needs a path, so that text about the scheme itself is left alone.
var fileURL = text.Regexp("^(?i)file://[\\w.-]*/+[\\pL\\pN_%~.][^\\s\"'`<>()\\\\]*")

// isFileURL reports whether a whole value is a file URL, and not words that happen to start with "file:".
func isFileURL(value string) bool {
	looksLikePath := strings.ContainsAny(value, `/\`) && !strings.HasPrefix(value, "file: ")
	return references.SchemeOf(value) == "file" && looksLikePath
}

// hasFileScheme reports whether the scheme "file" starts at an offset, and is not the end of a longer scheme.
func hasFileScheme(text string, start int) bool {
	const scheme = "file:"
	if start < 0 || !strings.EqualFold(text[start:start+len(scheme)], scheme) {
		return false
	}
	return start == 0 || references.SchemeOf(text[start-1:start+len(scheme)]) == ""
}

// rewritten makes the edits, and redacts the file URLs that they leave.
func (x *exporter) rewritten(in source, text string, edits []edit) string {
	slices.SortStableFunc(edits, func(a, b edit) int { return cmp.Compare(a.start, b.start) })
	later := edits
	at := 0
	for {
		found := strings.Index(text[at:], "://")
		if found < 0 {
			return apply(text, edits)
		}
		start := at + found - len("file")
		at += found + len("://")
		if !hasFileScheme(text, start) {
			continue
		}
		for len(later) > 0 && later[0].end <= start {
			later = later[1:]
		}
		address := fileURL().FindString(text[start:])
		isEdited := len(later) > 0 && later[0].start <= start
		if address != "" && !isEdited {
			at = start + len(address)
			edits = append(edits, edit{start, at, x.redact(in, start, address)})
		}
	}
}

func (x *exporter) redact(in source, offset int, address string) string {
	ref := reference{written: address, at: in.locate(offset)}
	x.report(fileURLRedacted, ref, "a path of this machine was replaced by "+redacted)
	return redacted
}
