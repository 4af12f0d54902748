package export

import (
	"encoding/json"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"
	"unicode/utf16"

	"github.com/lavish-editor/lavish/internal/page/references"
)

// moduleKey starts the name under which the export's import map has a local module.
const moduleKey = "lavish:"

// modules is the module graph of one page. Each module stays separate, under an
// import map, so that shared state, cycles and the order of running are the browser's own.
type modules struct {
	// authored is what the page's own import map says.
	authored references.ImportMap
	// urls has the data URL of each file.
	urls map[string]string
	// waiting have been imported and not yet read. It is a queue, since a chain of imports can be long.
	waiting []reference
}

// importOf returns the key of a local module, or "" to leave the specifier.
func (p *page) importOf(in source, offset int, specifier string) string {
	if references.IsBare(specifier) {
		specifier, in.dir = p.authored.Expand(specifier), p.dir
	}
	ref := p.parse(in, offset, specifier)
	if ref.name == "" {
		return withScheme(ref)
	}
	p.waiting = append(p.waiting, ref)
	return moduleKey + ref.name
}

// moduleURL is the same for each use of a file, and differs between files, as a module's address must.
func (p *page) moduleURL(ref reference) string {
	if ref.name == "" {
		return withScheme(ref)
	}
	if address, known := p.urls[ref.name]; known {
		return address
	}
	switch path.Ext(ref.name) {
	case ".json", ".wasm":
		p.urls[ref.name] = p.embed(ref)
	case ".css":
		if sheet, ok := p.stylesheet(ref); ok {
			p.urls[ref.name] = textURL("text/css", sheet)
		}
	default:
		p.loadModule(ref)
	}
	return p.urls[ref.name]
}

func (p *page) loadModule(ref reference) {
	file, ok := p.load(ref)
	if !ok {
		return
	}
	script, ok := p.script(ref, file)
	if !ok {
		return
	}
	sourceURL := strings.Join(strings.Fields(ref.name), "_")
	p.urls[ref.name] = textURL("text/javascript", script+"\n//# sourceURL="+sourceURL)
}

// importMap returns the page's map with the local modules added, or "" if there are none.
// A browser may take only one, so the page's own is completed rather than joined by another.
func (p *page) importMap(own string, offset int) string {
	whole, imports := map[string]any{}, map[string]string{}
	_ = json.Unmarshal([]byte(own), &whole) // A browser also ignores a map that does not parse.
	changed := false
	for _, key := range slices.Sorted(maps.Keys(p.authored)) {
		imports[key] = p.authored[key]
		if strings.HasSuffix(key, "/") {
			continue
		}
		if address := p.moduleURL(p.parse(p.source, offset, p.authored[key])); address != "" {
			imports[key], changed = address, true
		}
	}
	for ; len(p.waiting) > 0; p.waiting = p.waiting[1:] {
		if ref := p.waiting[0]; p.moduleURL(ref) != "" {
			imports[moduleKey+ref.name], changed = p.urls[ref.name], true
		}
	}
	if !changed {
		return ""
	}
	if whole == nil {
		whole = map[string]any{}
	}
	whole["imports"] = imports
	return asciiJSON(whole)
}

// asciiJSON returns JSON that can stand in a script of a page in any encoding.
func asciiJSON(value any) string {
	encoded, _ := json.Marshal(value) // The value is text or came from JSON, so it encodes.
	var out strings.Builder
	for _, r := range string(encoded) {
		if r < 0x80 {
			out.WriteRune(r)
			continue
		}
		for _, unit := range utf16.Encode([]rune{r}) {
			fmt.Fprintf(&out, `\u%04x`, unit)
		}
	}
	return out.String()
}
