package references

import (
	"encoding/json"
	"iter"
	"path"
	"slices"
	"strings"

	"github.com/lavish-editor/lavish/internal/page/document"
	"github.com/lavish-editor/lavish/internal/text"
)

// Content is what the value of an attribute holds.
type Content int

// The contents of attributes.
const (
	HoldsText Content = iota
	// HoldsData is the value of a data- attribute, which is there for scripts.
	HoldsData
	HoldsStyle
	HoldsScript
	HoldsSrcset
	// HoldsPage is the markup of a frame's srcdoc.
	HoldsPage
	// HoldsFile is the address of a file that the element shows as it is, such as an image.
	HoldsFile
	// HoldsAddress is any other address, such as that of a link, a script or a frame.
	HoldsAddress
)

var (
	fileAttributes = map[string][]string{
		"img": {"src"}, "source": {"src"}, "track": {"src"}, "audio": {"src"}, "video": {"src", "poster"},
		"input": {"src"}, "embed": {"src"}, "object": {"data"},
		"image": {"href", "xlink:href", "src"}, "feimage": {"href", "xlink:href"},
		"body": {"background"}, "table": {"background"}, "td": {"background"}, "th": {"background"},
	}
	// addressAttributes count on any element, since custom elements use them too.
	addressAttributes = []string{"src", "href", "xlink:href", "poster", "data"}
)

// ContentOf returns what an attribute of a tag holds.
func ContentOf(tag document.Tag, attribute document.Attribute) Content {
	switch name := attribute.Name; {
	case name == "style", tag.Foreign && strings.HasPrefix(attribute.Value, "url("):
		return HoldsStyle
	case strings.HasPrefix(name, "data-"):
		return HoldsData
	case strings.HasPrefix(name, "on"):
		return HoldsScript
	case name == "srcset", name == "imagesrcset":
		return HoldsSrcset
	case name == "srcdoc" && tag.Name == "iframe":
		return HoldsPage
	case slices.Contains(fileAttributes[tag.Name], name):
		return HoldsFile
	case slices.Contains(addressAttributes, name):
		return HoldsAddress
	}
	return HoldsText
}

// ScriptType returns the type of a script element, and "" for a classic script.
func ScriptType(script document.Tag) string {
	kind := strings.ToLower(strings.TrimSpace(script.Get("type")))
	if strings.HasSuffix(kind, "javascript") || strings.HasSuffix(kind, "ecmascript") {
		return ""
	}
	return kind
}

// Settings are the tags that change what addresses mean in a whole page. The first of each kind counts.
type Settings struct {
	// Base is the address of the <base> element, or nil.
	Base *document.Attribute
	// ImportMapTag is the script that holds Imports, or nil.
	ImportMapTag *document.Tag
	Imports      ImportMap
}

// SettingsOf finds a page's base address and import map.
func SettingsOf(doc *document.Document) Settings {
	var settings Settings
	for i, element := range doc.Elements {
		if element.Tag != "base" && element.Tag != "script" {
			continue
		}
		switch tag := doc.StartTag(i); {
		case tag.Inert:
		case tag.Name == "base" && settings.Base == nil:
			settings.Base = tag.Find("href")
		case tag.Name == "script" && settings.ImportMapTag == nil && ScriptType(tag) == "importmap":
			var parsed struct{ Imports ImportMap }
			_ = json.Unmarshal([]byte(doc.RawText(tag)), &parsed) // A map that does not parse maps nothing.
			settings.ImportMapTag, settings.Imports = &tag, parsed.Imports
		}
	}
	return settings
}

// BaseDir returns the folder that the relative addresses of a page in dir start from, or else that they lead to
// another site. A base with a leading slash starts at the root of the served folder.
func (s Settings) BaseDir(dir string) (base string, isRemote bool) {
	if s.Base == nil {
		return dir, false
	}
	if IsAbsolute(strings.TrimSpace(s.Base.Value)) {
		return dir, true
	}
	address := Parse(s.Base.Value)
	if last := path.Base(address.Path); address.Path != "" && (last == "." || last == "..") {
		address.Path += "/"
	}
	name := address.NameIn(dir)
	if name == "" {
		return dir, false
	}
	return path.Dir(strings.TrimPrefix(name, "/")), false
}

// ImportMap holds the "imports" of a page's import map.
type ImportMap map[string]string

// IsBare reports whether a module's specifier is no path, and so means something only through an import map.
func IsBare(specifier string) bool {
	return !strings.HasPrefix(specifier, ".") && !strings.HasPrefix(specifier, "/")
}

// Expand returns the address of a bare specifier that lies under a mapped folder, relative to the page.
// It returns "" for any other specifier, including one that has an entry of its own.
func (m ImportMap) Expand(specifier string) string {
	if _, exact := m[specifier]; exact {
		return ""
	}
	prefix := ""
	for key := range m {
		if strings.HasSuffix(key, "/") && strings.HasPrefix(specifier, key) && len(key) > len(prefix) {
			prefix = key
		}
	}
	if prefix == "" {
		return ""
	}
	return m[prefix] + specifier[len(prefix):]
}

// InSrcset returns the addresses in a srcset. By HTML's rule an address runs to the next space, commas included.
func InSrcset(srcset string) []Reference {
	const space = " \t\n\f\r"
	var found []Reference
	for rest := strings.TrimLeft(srcset, space+","); rest != ""; rest = strings.TrimLeft(rest, space+",") {
		start := len(srcset) - len(rest)
		length := strings.IndexAny(rest, space)
		if length < 0 {
			length = len(rest)
		}
		address := strings.TrimRight(rest[:length], ",")
		found = append(found, Reference{Kind: File, Address: address, Start: start, End: start + len(address)})
		rest = rest[length:]
		if len(address) == length {
			_, rest, _ = strings.Cut(rest, ",") // This skips a descriptor such as "2x".
		}
	}
	return found
}

// addressInMarkup matches a quoted address in its first group, or a bare one in its second.
var addressInMarkup = text.Regexp(
	`(?:\bsrc=|\burl\(\s*|@import\s*)\\?["']([^\n"'()<>\\$\x60]+)|\burl\(\s*([^\s"'()<>\\$\x60]+)`)

// InMarkup returns the addresses in a piece of HTML or CSS that a script holds as a string. Such a piece is
// escaped and often incomplete, so no lexer can read it. Start and End bound the address alone.
func InMarkup(piece string) []Reference {
	var found []Reference
	for _, match := range addressInMarkup().FindAllStringSubmatchIndex(piece, -1) {
		// The group that did not match has -1 for both.
		start, end := max(match[2], match[4]), max(match[3], match[5])
		kind := File
		if strings.HasPrefix(piece[match[0]:], "src=") {
			kind = Quoted
		}
		found = append(found, Reference{Kind: kind, Address: piece[start:end], Start: start, End: end, FromPage: true})
	}
	return found
}

// Mentions splits text at quotes, brackets and the like, into the words that could each be the name of a file.
func Mentions(text string) iter.Seq[string] {
	return strings.FieldsFuncSeq(text, func(r rune) bool { return strings.ContainsRune("\"'`()<>=\\\n", r) })
}
