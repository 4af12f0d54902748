package export

import (
	"encoding/base64"
	"fmt"
	"net/url"
	"path"
	"strings"

	"github.com/lavish-editor/lavish/internal/page/document"
)

// place is a line of the page, and the file and line that it leads to, if any.
type place struct {
	line   int
	within string
}

// source is a text whose addresses are being inlined.
type source struct {
	name string
	// dir is what relative addresses start from, and remote says that that is another site.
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

var asBrowsersRead = strings.NewReplacer("\t", "", "\n", "", "\r", "", `\`, "/")

// parse reads an address as a browser does. Its name is empty unless it is local.
func (x *exporter) parse(in source, offset int, written string) (ref reference) {
	ref.written = strings.TrimSpace(written)
	scheme := schemeOf(ref.written)
	if scheme != "file" && (scheme != "" || in.remote || strings.HasPrefix(ref.written, "//")) {
		return ref
	}
	location, fragment, _ := strings.Cut(asBrowsersRead.Replace(ref.written), "#")
	if location, _, _ = strings.Cut(location, "?"); location == "" {
		return ref
	}
	if unescaped, err := url.PathUnescape(location); err == nil {
		location = unescaped
	}
	switch {
	case scheme == "file":
		ref.name = x.Site.NameOf(strings.TrimPrefix(location[len("file:"):], "//localhost"))
	case strings.HasPrefix(location, "/"):
		ref.name = location
	default:
		ref.name = path.Join(in.dir, location)
	}
	if strings.HasSuffix(location, "/") && ref.name != "" {
		ref.name = path.Join(ref.name, document.Index)
	}
	ref.fragment, ref.at = fragment, in.locate(offset)
	return ref
}

func schemeOf(address string) string {
	for i, r := range address {
		switch letter := 'a' <= r|0x20 && r|0x20 <= 'z'; {
		case r == ':' && i > 0:
			return strings.ToLower(address[:i])
		case !letter && (i == 0 || !strings.ContainsRune("0123456789+-.", r)):
			return ""
		}
	}
	return ""
}

func unescaped(text string) string {
	plain, _ := url.PathUnescape(text) // the caller falls back on the text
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
		switch c := text[i]; {
		case c < ' ' || c > '~' || strings.IndexByte("%#?\"'`<>&\\", c) >= 0, c == ' ' && i == len(text)-1:
			out = append(out, '%', hex[c>>4], hex[c&15])
		default:
			out = append(out, c)
		}
	}
	return string(out)
}
