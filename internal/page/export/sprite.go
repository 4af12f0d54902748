package export

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/lavish-editor/lavish/internal/page/document"
)

// sprites are the SVG files that <use> refers to. Browsers take no data URL there, so each is copied into the page.
type sprites struct {
	host *document.Document
	// copied has, for each file, what its fragments have become.
	copied map[string]map[string]string
	taken  map[string]bool
}

// spriteFragment returns the fragment that stands for a reference into a sprite, or "".
func (p *page) spriteFragment(ref reference) string {
	renamed, known := p.copied[ref.name]
	if !known {
		file, ok := p.load(ref)
		if !ok {
			return ""
		}
		renamed = p.copySprite(ref, document.Parse(file.name, file.content))
	}
	fragment := "#" + unescaped(ref.fragment)
	if renamed == nil || fragment == "#" && renamed[fragment] == "" {
		return ""
	}
	return cmp.Or(renamed[fragment], fragment)
}

func (p *page) copySprite(ref reference, doc *document.Document) (renamed map[string]string) {
	root := slices.IndexFunc(doc.Elements, func(e document.Element) bool { return e.Tag == "svg" })
	if root < 0 {
		p.report(loadFailed, ref, "it is not an SVG file")
		return nil
	}
	if p.taken == nil {
		p.taken = map[string]bool{}
		for _, e := range p.host.Elements {
			p.taken[e.ID] = true
		}
	}
	// An id is changed only where it is taken, since the sprite's own styles may select by it.
	wrapper := fmt.Sprintf("lavish-sprite-%d", len(p.copied)+1)
	renamed = map[string]string{"#": "#" + wrapper}
	for _, e := range doc.Elements {
		if e.ID != "" && p.taken[e.ID] {
			renamed["#"+e.ID] = "#" + wrapper + "-" + escapeURL(e.ID)
		}
	}
	for _, e := range doc.Elements {
		p.taken[e.ID] = true
	}
	p.copied[ref.name] = renamed

	in := sourceOf(ref, doc.Source)
	sprite := &page{exporter: p.exporter, source: in, shared: p.shared, doc: doc, renamed: renamed}
	sprite.edits = []edit{{0, doc.StartTag(root).Start, ""}}
	sprite.inlineElements()
	// It is not hidden with display:none, under which gradients are not drawn.
	const hidden = `<svg aria-hidden="true" ` +
		`style="position:absolute;top:0;width:0;height:0;min-width:0;overflow:hidden">`
	p.tail = append(p.tail, hidden+`<g id="`+wrapper+`">`+p.rewritten(in, doc.Source, sprite.edits)+`</g></svg>`)
	return renamed
}
