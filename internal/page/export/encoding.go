package export

import (
	"bytes"
	"cmp"
	"slices"
	"strings"

	"golang.org/x/net/html/charset"

	"github.com/lavish-editor/lavish/internal/page/document"
)

// prescan is how far into a file a browser looks for its encoding.
const prescan = 1024

// encoding is how an export is written, and how it says so.
type encoding struct {
	name string
	// kept says that the file's own declaration holds: a byte order mark, or else the meta tag.
	kept bool
	mark []byte
	meta *document.Tag
}

// encodingOf keeps a declared encoding if the page reads the same in it from disk as it did in the review.
func encodingOf(doc *document.Document, content []byte, asUTF8 bool) (e encoding) {
	var declared string
	for i := 1; i < len(doc.Elements) && e.meta == nil; i++ {
		tag := doc.StartTag(i)
		if tag.End > prescan {
			break
		}
		_, inContent, _ := strings.Cut(strings.ToLower(tag.Get("content")), "charset=")
		if _, declared = charset.Lookup(strings.Trim(cmp.Or(tag.Get("charset"), inContent), `"'; `)); declared != "" && tag.Name == "meta" {
			e.meta = &tag
		}
	}
	if e.meta == nil || strings.HasPrefix(declared, "utf-16") {
		declared = ""
	}
	for _, mark := range []string{"\xef\xbb\xbf", "\xff\xfe", "\xfe\xff"} {
		if !doc.Rendered() && bytes.HasPrefix(content, []byte(mark)) {
			e.mark, declared = []byte(mark), doc.Charset
		}
	}
	e.name = declared
	if e.kept = declared == "utf-8" && doc.Charset == "utf-8" || declared != "" && !asUTF8 && bytes.Equal(e.write(doc.Source), content); !e.kept || asUTF8 && e.mark != nil {
		e.name, e.mark, e.kept = "utf-8", nil, false
	}
	return e
}

func (e encoding) write(text string) []byte {
	if e.name != "utf-8" {
		// This encoder writes what the charset lacks as character references.
		found, _ := charset.Lookup(e.name)
		text, _ = found.NewEncoder().String(text)
	}
	return append(bytes.Clone(e.mark), text...)
}

// encode returns the finished file. Its declaration stays ahead of whatever was added.
func (p *page) encode(original []byte) []byte {
	e, at := p.encoding, p.doc.ContentStart()
	grown := len(p.head) > 0 || e.meta != nil && slices.ContainsFunc(p.edits, func(each edit) bool { return each.start < e.meta.Start })
	switch {
	case e.kept && e.meta != nil && e.meta.Start == at:
		at = e.meta.End
	case !e.kept || grown && e.mark == nil:
		p.head = append([]string{`<meta charset="` + e.name + `">`}, p.head...)
		if e.meta != nil {
			p.edits = append(p.edits, edit{e.meta.Start, e.meta.End, ""})
		}
		if at+len(p.head[0]) > prescan && e.name == "utf-8" {
			e.mark = []byte("\uFEFF")
		}
	}
	text := p.text(at)
	if text == p.doc.Source && !p.doc.Rendered() {
		return original
	}
	return e.write(text)
}
