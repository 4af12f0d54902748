package export

import (
	"encoding/base64"
	"fmt"
	"net/url"
	"path"
	"strings"

	"github.com/lavish-editor/lavish/internal/page/document"
	"github.com/lavish-editor/lavish/internal/page/references"
)

// place is a line of the page, and the file and line that it leads to, if any.
type place struct {
	line   int
	within string
}

// source is a text whose addresses are being inlined.
type source struct {
	name string
	// dir is what relative addresses start from, and remote says that they lead to another site instead.
	dir    string
	remote bool
	locate func(offset int) place
}

// from returns the source of a part of s that starts at offset.
func (s source) from(offset int) source {
	whole := s.locate
	s.locate = func(at int) place { return whole(offset + at) }
	return s
}

// pinned returns the source of a text that was decoded from the attribute at offset.
func (s source) pinned(offset int) source {
	whole := s.locate
	s.locate = func(int) place { return whole(offset) }
	return s
}

// sourceOf returns the source of a file that a reference leads to.
func sourceOf(ref reference, text string) source {
	lineAt := document.Lines(text)
	return source{name: ref.name, dir: path.Dir(ref.name), locate: func(offset int) place {
		return place{ref.at.line, fmt.Sprintf("%s line %d", ref.name, lineAt(offset))}
	}}
}

// reference is an address as it was written, and the local file that it names.
type reference struct {
	written, name, fragment string
	at                      place
}

// parse reads an address as a browser does. Its name is empty unless it is local.
func (x *exporter) parse(in source, offset int, written string) reference {
	ref := reference{written: strings.TrimSpace(written)}
	address := references.Parse(written)
	switch {
	case address.Scheme == "file":
		ref.name = x.Site.NameOf(address.Path)
		if ref.name != "" && strings.HasSuffix(address.Path, "/") {
			ref.name = path.Join(ref.name, document.Index)
		}
	case in.remote || address.Path == "":
		return ref
	default:
		ref.name = address.NameIn(in.dir)
	}
	ref.fragment, ref.at = address.Fragment, in.locate(offset)
	return ref
}

// unescaped undoes percent-escapes. It returns text as it is if they are malformed.
func unescaped(text string) string {
	plain, err := url.PathUnescape(text)
	if err != nil {
		return text
	}
	return plain
}

// withScheme completes an address that takes its page's scheme, which from disk would be "file".
func withScheme(ref reference) string {
	if ref.name == "" && strings.HasPrefix(ref.written, "//") && !strings.ContainsAny(ref.written, "\"'`\\\n<") {
		return "https:" + ref.written
	}
	return ""
}

func base64URL(contentType string, content []byte) string {
	return "data:" + contentType + ";base64," + base64.StdEncoding.EncodeToString(content)
}

// textURL is for text that may hold data URLs itself, which base64 would grow again at each level.
func textURL(contentType, text string) string {
	return "data:" + contentType + ";charset=utf-8," + escapeURL(text)
}

// escapeURL leaves only ASCII that means nothing to a URL, or between quotes in HTML, CSS, JSON or JavaScript.
func escapeURL(text string) string {
	const hex = "0123456789ABCDEF"
	out := make([]byte, 0, len(text)+len(text)/8)
	for i := range len(text) {
		c := text[i]
		isTrailingSpace := c == ' ' && i == len(text)-1 // Browsers trim an address.
		if needsEscape(c) || isTrailingSpace {
			out = append(out, '%', hex[c>>4], hex[c&15])
		} else {
			out = append(out, c)
		}
	}
	return string(out)
}

func needsEscape(c byte) bool {
	return c < ' ' || c > '~' || strings.IndexByte("%#?\"'`<>&\\", c) >= 0
}
