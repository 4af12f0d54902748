package export

import (
	"html"
	"strings"

	"github.com/lavish-editor/lavish/internal/page/document"
	"github.com/lavish-editor/lavish/internal/page/references"
)

// page is one HTML document being exported: the page itself, or a frame or a sprite in it.
type page struct {
	*exporter
	source
	*shared
	doc      *document.Document
	encoding encoding
	edits    []edit
	// renamed maps the fragments of a sprite's own ids to those that they get in the page.
	renamed map[string]string
}

// shared is what a document and the sprites that are copied into it have in common.
type shared struct {
	modules
	sprites
	callsLavish, takesSubmits, drawsOwnDiagrams bool
	// ownMap is the page's import map, if it has one.
	ownMap *document.Tag
	// head goes before all of the page's content, and tail after it.
	head, tail []string
}

func (x *exporter) newPage(doc *document.Document, in source) *page {
	return &page{exporter: x, source: in, doc: doc, encoding: encoding{name: "utf-8"}, shared: &shared{
		modules: modules{urls: map[string]string{}},
		sprites: sprites{host: doc, copied: map[string]map[string]string{}},
	}}
}

// inline gathers the edits that make the page stand alone.
func (p *page) inline() {
	p.readSettings()
	p.inlineElements()
	p.drawDiagrams()
	var own string
	var at int
	if p.ownMap != nil {
		own, at = p.doc.RawText(*p.ownMap), p.ownMap.End
	}
	imports := p.importMap(own, at)
	switch {
	case imports == "":
	case p.ownMap != nil:
		p.edits = append(p.edits, edit{at, at + len(own), imports})
	default:
		p.head = append(p.head, `<script type="importmap">`+imports+`</script>`)
	}
}

// readSettings finds the base address and the import map, which hold for the whole page.
func (p *page) readSettings() {
	settings := references.SettingsOf(p.doc)
	p.ownMap, p.authored = settings.ImportMapTag, settings.Imports
	base := settings.Base
	if base == nil {
		return
	}
	isLocal := p.parse(p.source, base.Start, base.Value).name != ""
	dir, isRemote := settings.BaseDir(p.dir)
	p.remote = isRemote
	if isLocal && !isRemote {
		p.dir = dir
		// The export has nothing left for the base to lead to, and it would take links to fragments off the page.
		p.edits = append(p.edits, edit{base.Start, base.End, ""})
	}
}

func (p *page) inlineElements() {
	for i := 1; i < len(p.doc.Elements); i++ {
		tag := p.doc.StartTag(i)
		switch tag.Name {
		case "link":
			if p.inlineLink(tag) {
				continue
			}
		case "script":
			p.drawsOwnDiagrams = p.drawsOwnDiagrams || mentionsMermaid(tag.Get("src"))
			if p.inlineScript(tag) {
				continue
			}
		case "style":
			if p.renamed != nil {
				ref := reference{written: p.name, at: p.locate(tag.Start)}
				p.report(spriteStyles, ref, "the sprite's styles now apply to the whole page")
			}
			p.editWithin(tag, p.styleEdits)
		case "meta":
			if strings.EqualFold(tag.Get("http-equiv"), "content-security-policy") {
				ref := reference{written: tag.Get("content"), at: p.locate(tag.Start)}
				p.report(cspMeta, ref, "the page's policy is kept, and may block what was inlined")
			}
		}
		for _, attribute := range tag.Attributes {
			p.inlineAttribute(tag, attribute)
		}
	}
}

func (p *page) inlineAttribute(tag document.Tag, attribute document.Attribute) {
	in, name, value := p.pinned(attribute.Start), attribute.Name, attribute.Value
	isHref := name == "href" || name == "xlink:href"
	content := references.ContentOf(tag, attribute)
	var next string
	switch {
	case p.renamed != nil && name == "id":
		next = strings.TrimPrefix(p.renamed["#"+value], "#")
	case isHref && p.renamed[value] != "":
		next = p.renamed[value]
	case content == references.HoldsStyle:
		next = p.editValue(in, value, p.styleEdits)
	case content == references.HoldsData:
		p.noteMentions(in, 0, value)
	case content == references.HoldsScript:
		p.takesSubmits = p.takesSubmits || name == "onsubmit"
		next = p.editValue(in, value, p.scriptEdits)
	case content == references.HoldsSrcset && name == "srcset":
		next = p.editValue(in, value, p.srcsetEdits)
	case content == references.HoldsPage, tag.Name == "iframe" && name == "src" && tag.Find("srcdoc") == nil:
		name, next = p.frame(in, attribute)
	case isHref && tag.Name == "use":
		next = p.spriteFragment(p.parse(in, 0, value))
	case isHref && (tag.Name == "a" || tag.Name == "area"):
		next = p.link(tag, p.parse(in, 0, value))
	case content == references.HoldsFile:
		if ref := p.parse(in, 0, value); document.IsPage(ref.name) {
			p.report(unsupportedPage, ref, "another page is inlined only in an <iframe>")
		} else {
			next = p.embed(ref)
		}
	}
	if address := strings.TrimSpace(value); next == "" && isFileURL(address) {
		next = p.redact(in, 0, address) // The whole value goes, since a path may hold spaces.
	}
	if next != "" {
		p.set(attribute, name, next)
	}
}

// set rewrites one attribute.
func (p *page) set(attribute document.Attribute, name, value string) {
	if strings.ContainsAny(value, `&"`) {
		value = html.EscapeString(value)
	}
	p.edits = append(p.edits, edit{attribute.Start, attribute.End, name + `="` + value + `"`})
}

// editValue returns an attribute's value edited, or "" if nothing in it needs that.
func (p *page) editValue(in source, value string, editsOf func(source, string) []edit) string {
	if edits := editsOf(in, value); len(edits) > 0 {
		return p.rewritten(in, value, edits)
	}
	return ""
}

// editWithin edits the text of a style or script element where it stands.
func (p *page) editWithin(tag document.Tag, editsOf func(source, string) []edit) {
	for _, each := range editsOf(p.from(tag.End), p.doc.RawText(tag)) {
		p.edits = append(p.edits, edit{tag.End + each.start, tag.End + each.end, each.text})
	}
}

// srcsetEdits inlines each image of a srcset.
func (p *page) srcsetEdits(in source, srcset string) (edits []edit) {
	for _, found := range references.InSrcset(srcset) {
		if address := p.embed(p.parse(in, found.Start, found.Address)); address != "" {
			edits = append(edits, edit{found.Start, found.End, address})
		}
	}
	return edits
}

func (p *page) link(tag document.Tag, ref reference) string {
	switch {
	case ref.name == "":
		return withScheme(ref)
	case references.SchemeOf(ref.written) == "file":
	case tag.Find("download") != nil:
		return p.embed(ref)
	case ref.name == p.name:
		return "#" + ref.fragment
	default:
		p.report(localLink, ref, "the link leads to a local file, which is not part of the export")
	}
	return ""
}

// frame returns the attribute that holds a frame's page, which is exported too.
func (p *page) frame(in source, attribute document.Attribute) (name, value string) {
	if attribute.Name == "srcdoc" {
		return "srcdoc", p.inlineSrcdoc(in, attribute.Value)
	}
	ref := p.parse(in, 0, attribute.Value)
	if !document.IsPage(ref.name) {
		return "src", p.embed(ref)
	}
	isCycle := p.nested(ref, unsupportedPage, func() {
		if file, ok := p.load(ref); ok {
			doc := document.Parse(file.name, file.content)
			value = p.framed(doc, sourceOf(ref, doc.Source)) + "\n"
		}
	})
	if isCycle {
		p.report(unsupportedPage, ref, "the frame shows a page that it is itself part of")
	}
	if value == "" {
		return "src", ""
	}
	return "srcdoc", value
}

// inlineSrcdoc returns a frame's markup with its files inlined, or "" if it needs no change.
func (p *page) inlineSrcdoc(in source, markup string) (inlined string) {
	ref := reference{written: "srcdoc", name: "srcdoc " + strings.Join(p.inlining, " "), at: in.locate(0)}
	p.nested(ref, unsupportedPage, func() {
		doc := references.ParseSrcdoc(markup)
		if framed := p.framed(doc, in); framed != doc.Source {
			inlined = framed
		}
	})
	return inlined
}

func (p *page) framed(doc *document.Document, in source) string {
	inner := p.newPage(doc, in)
	inner.inline()
	return inner.text(doc.ContentStart())
}

// text returns the page with its edits made, and its head put in at an offset.
func (p *page) text(headAt int) string {
	end := len(p.doc.Source)
	edits := append([]edit{{headAt, headAt, strings.Join(p.head, "")}}, p.edits...)
	return p.rewritten(p.source, p.doc.Source, append(edits, edit{end, end, strings.Join(p.tail, "")}))
}
