package export

import (
	"bytes"
	"cmp"
	"slices"
	"strings"

	"golang.org/x/net/html/charset"

	"github.com/lavish-editor/lavish/internal/page/document"
	"github.com/lavish-editor/lavish/internal/text"
)

// prescan is how far into a file a browser looks for its encoding.
const prescan = 1024

const byteOrderMark = "\uFEFF"

// encoding is how an export is written, and how it says so.
type encoding struct {
	name string
	// kept says that the file's own declaration holds: a byte order mark, or else the meta tag.
	kept bool
	// mark is the byte order mark to write, if any, and meta is the page's own declaration.
	mark []byte
	meta *document.Tag
}

// encodingOf keeps a declared encoding if the page reads the same in it from disk as it did in the review.
// Otherwise the export is written as UTF-8.
func encodingOf(doc *document.Document, content []byte, asUTF8 bool) encoding {
	meta, declared := declarationIn(doc)
	own := encoding{name: declared, kept: true, mark: markOf(doc, content), meta: meta}
	if own.mark != nil {
		own.name = doc.Charset
	}
	isUTF8 := own.name == text.UTF8 && doc.Charset == text.UTF8
	switch {
	case isUTF8 && (!asUTF8 || own.mark == nil):
		return own
	case own.name != "" && !asUTF8 && bytes.Equal(own.write(doc.Source), content):
		return own
	}
	return encoding{name: text.UTF8, meta: meta}
}

// declarationIn returns the meta tag that a browser would take the encoding from, and the encoding that it names.
// A tag cannot declare UTF-16, so for that the name is empty.
func declarationIn(doc *document.Document) (meta *document.Tag, name string) {
	for i := 1; i < len(doc.Elements); i++ {
		tag := doc.StartTag(i)
		if tag.End > prescan {
			break
		}
		if tag.Name != "meta" {
			continue
		}
		_, inContent, _ := strings.Cut(strings.ToLower(tag.Get("content")), "charset=")
		_, name := charset.Lookup(strings.Trim(cmp.Or(tag.Get("charset"), inContent), `"'; `))
		if strings.HasPrefix(name, "utf-16") {
			return &tag, ""
		}
		if name != "" {
			return &tag, name
		}
	}
	return nil, ""
}

// markOf returns the byte order mark that an HTML file starts with, or nil.
func markOf(doc *document.Document, content []byte) []byte {
	if doc.Rendered() || !strings.HasPrefix(doc.Charset, "utf-") {
		return nil
	}
	if mark := text.Encode(byteOrderMark, doc.Charset); bytes.HasPrefix(content, mark) {
		return mark
	}
	return nil
}

// write copies the page a second time only if it has a mark.
func (e encoding) write(page string) []byte {
	return slices.Insert(text.Encode(page, e.name), 0, e.mark...)
}

// encode returns the finished file. Its declaration stays ahead of whatever was added.
func (p *page) encode(original []byte) []byte {
	e, at := p.encoding, p.doc.ContentStart()
	switch {
	case e.kept && e.meta != nil && e.meta.Start == at:
		at = e.meta.End
	case !e.kept || e.mark == nil && p.displacesDeclaration():
		declaration := `<meta charset="` + e.name + `">`
		p.head = append([]string{declaration}, p.head...)
		if e.meta != nil {
			p.edits = append(p.edits, edit{e.meta.Start, e.meta.End, ""})
		}
		if at+len(declaration) > prescan && e.name == text.UTF8 {
			e.mark = []byte(byteOrderMark)
		}
	}
	exported := p.text(at)
	if exported == p.doc.Source && !p.doc.Rendered() {
		return original
	}
	return e.write(exported)
}

// displacesDeclaration reports whether the export adds anything ahead of the page's own meta tag, which could push
// that past where browsers look.
func (p *page) displacesDeclaration() bool {
	if len(p.head) > 0 {
		return true
	}
	meta := p.encoding.meta
	return meta != nil && slices.ContainsFunc(p.edits, func(each edit) bool { return each.start < meta.Start })
}
