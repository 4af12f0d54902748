package served

import (
	"net/url"
	"path"
	"slices"
	"strings"

	"github.com/lavish-editor/lavish/internal/page/document"
	"github.com/lavish-editor/lavish/internal/text"
)

// maxNamed bounds the walk through a site's links.
const maxNamed = 2000

var (
	addressAttributes = []string{"src", "href", "xlink:href", "poster", "data", "srcset", "imagesrcset"}
	// loaders finds what a stylesheet or a script plainly loads. Words that only mention a file do not count.
	loaders = text.Regexp(`(?:\burl\(\s*["']?|(?:\bimport|\bfrom|\b(?:import|fetch|URL|Worker)\s*\()\s*["'` + "`" + `])([^"'()` + "`" + `\n]+)`)
)

// Named remembers what each file of a site refers to, for as long as that file stays the same.
type Named map[string]namedBy

type namedBy struct {
	stamp string
	names []string
}

// Names returns the files that the entry refers to, and those that they refer to in turn.
func (s *Folder) Names(known Named) map[string]bool {
	names := map[string]bool{s.entry: true}
	for waiting := []string{s.entry}; len(waiting) > 0 && len(names) < maxNamed; waiting = waiting[1:] {
		for _, name := range s.namedBy(waiting[0], known) {
			if !names[name] {
				names[name] = true
				waiting = append(waiting, name)
			}
		}
	}
	return names
}

// FileOf returns the name of the file that a URL's path leads to.
func (s *Folder) FileOf(name string) string { return s.sourceOf(withIndex(name)) }

func (s *Folder) namedBy(name string, known Named) []string {
	if !mayRefer(name) {
		return nil
	}
	file, err := s.Reopen(name)
	if err != nil {
		return nil
	}
	defer func() { _ = file.Close() }()
	if known[name].stamp == file.Stamp() {
		return known[name].names
	}
	content, _ := file.ReadAll() // what cannot be read refers to nothing
	found := namedBy{stamp: file.Stamp()}
	for _, address := range addressesIn(name, content) {
		if parsed, err := url.Parse(strings.TrimSpace(address)); err == nil && !parsed.IsAbs() && parsed.Path != "" && parsed.Path[0] != '/' {
			named := path.Join(path.Dir(name), parsed.Path)
			if index := path.Join(named, document.Index); s.Has(index) {
				named = index
			}
			found.names = append(found.names, s.sourceOf(named))
		}
	}
	known[name] = found
	return found.names
}

func addressesIn(name string, content []byte) (addresses []string) {
	inCode := func(code string) {
		for _, match := range loaders().FindAllStringSubmatch(code, -1) {
			addresses = append(addresses, match[1])
		}
	}
	if !document.IsPage(name) && path.Ext(name) != ".svg" {
		inCode(string(content))
		return addresses
	}
	doc := document.Parse(name, content)
	for element := 1; element < len(doc.Elements); element++ {
		tag := doc.StartTag(element)
		if inCode(tag.Get("style")); tag.Name == "style" || tag.Name == "script" {
			inCode(doc.RawText(tag))
		}
		for _, attribute := range tag.Attributes {
			if !slices.Contains(addressAttributes, attribute.Name) {
				continue
			} else if !strings.HasSuffix(attribute.Name, "srcset") {
				addresses = append(addresses, attribute.Value)
				continue
			}
			for candidate := range strings.SplitSeq(attribute.Value, ",") {
				address, _, _ := strings.Cut(strings.TrimSpace(candidate), " ")
				addresses = append(addresses, address)
			}
		}
	}
	return addresses
}
