package references

import (
	"net/url"
	"path"
	"strings"

	"github.com/lavish-editor/lavish/internal/page/document"
)

// Address is an address as a browser reads it.
type Address struct {
	// Scheme is in lower case, and empty for a relative address.
	Scheme string
	// Path is unescaped, and has no query. It is empty for an address on the network.
	Path     string
	Fragment string
}

var asBrowsersRead = strings.NewReplacer("\t", "", "\n", "", "\r", "", `\`, "/")

// Parse reads an address. It is as lenient as browsers are, which url.Parse is not.
func Parse(written string) Address {
	written = strings.TrimSpace(written)
	address := Address{Scheme: SchemeOf(written)}
	if address.Scheme != "file" && IsAbsolute(written) {
		return address
	}
	location, fragment, _ := strings.Cut(asBrowsersRead.Replace(written), "#")
	location, _, _ = strings.Cut(location, "?")
	if unescaped, err := url.PathUnescape(location); err == nil {
		location = unescaped
	}
	if address.Scheme == "file" {
		location = strings.TrimPrefix(location[len("file:"):], "//localhost")
	}
	address.Path, address.Fragment = location, fragment
	return address
}

// NameIn returns the name that a relative address has when it starts from dir, or "" for any other address.
// A trailing slash stands for the folder's index, and a leading slash is kept.
func (a Address) NameIn(dir string) string {
	if a.Scheme != "" || a.Path == "" {
		return ""
	}
	name := path.Clean(a.Path)
	if !strings.HasPrefix(name, "/") {
		name = path.Join(dir, name)
	}
	if strings.HasSuffix(a.Path, "/") {
		name = path.Join(name, document.Index)
	}
	return name
}

// IsAbsolute reports whether an address names its own scheme or host.
func IsAbsolute(address string) bool {
	return SchemeOf(address) != "" || strings.HasPrefix(address, "//")
}

// SchemeOf returns the scheme that an address starts with, in lower case, or "".
func SchemeOf(address string) string {
	for i, r := range address {
		isLetter := 'a' <= r && r <= 'z' || 'A' <= r && r <= 'Z'
		switch {
		case isLetter:
		case i == 0:
			return ""
		case r == ':':
			return strings.ToLower(address[:i])
		case !strings.ContainsRune("0123456789+-.", r):
			return ""
		}
	}
	return ""
}
