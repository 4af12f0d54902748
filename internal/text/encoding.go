package text

import (
	"bytes"
	"cmp"
	"strings"
	"unicode/utf8"

	"golang.org/x/net/html/charset"
)

// The names of two encodings, as Decode returns them.
const (
	UTF8        = "utf-8"
	Windows1252 = "windows-1252"
)

// Format is what is known of a file's encoding before it is read.
type Format struct {
	// declared is the encoding that the file names for itself.
	declared string
	// fallback is the encoding of a file that is not UTF-8. Without one, the file's <meta> tag is looked for.
	fallback string
}

var (
	// HTML can declare its encoding in a <meta> tag.
	HTML = Format{}
	// Plain text, such as Markdown, cannot declare its encoding. A charset that it mentions is only an example.
	Plain = Format{fallback: Windows1252}
)

// LoadedBy is the format of a file that falls back on the encoding of the page that loads it.
func LoadedBy(pageEncoding string) Format {
	return Format{fallback: cmp.Or(asciiCompatible(pageEncoding), UTF8)}
}

// Stylesheet is like LoadedBy, for a file that may start with an @charset rule.
func Stylesheet(content []byte, pageEncoding string) Format {
	format := LoadedBy(pageEncoding)
	if rest, declares := bytes.CutPrefix(content, []byte(`@charset "`)); declares {
		label, _, _ := bytes.Cut(rest, []byte(`"`))
		format.declared = asciiCompatible(string(label))
	}
	return format
}

// asciiCompatible returns the name of an encoding, or "" if it is unknown or is UTF-16, which only a byte order
// mark can announce.
func asciiCompatible(label string) string {
	_, name := charset.Lookup(label)
	if strings.HasPrefix(name, "utf-16") {
		return ""
	}
	return name
}

// Decode is the one way that a file's bytes become text. It returns the name of the encoding too.
//
// The encoding is chosen by the HTML standard's algorithm, with one exception. That algorithm looks only at the
// first kilobyte, so wherever it falls back on a default, a file that is valid UTF-8 throughout is taken as such.
func Decode(content []byte, format Format) (text, encoding string) {
	contentType := "text/plain; charset=" + cmp.Or(format.declared, format.fallback)
	found, name, _ := charset.DetermineEncoding(content, contentType)
	isDefault := format.declared == "" && name == cmp.Or(format.fallback, Windows1252)
	if (isDefault || name == UTF8) && utf8.Valid(content) {
		name = UTF8
	} else {
		content, _ = found.NewDecoder().Bytes(content) // Decoders replace what they cannot read.
	}
	return strings.TrimPrefix(string(content), "\uFEFF"), name
}

// Encode is the reverse of Decode. It writes what the encoding lacks as HTML character references.
func Encode(text, encoding string) []byte {
	if encoding == UTF8 {
		return []byte(text)
	}
	found, _ := charset.Lookup(encoding)
	encoded, _ := found.NewEncoder().Bytes([]byte(text)) // This encoder never fails.
	return encoded
}
