package export

import (
	"encoding/json"
	"html"
	"path"
	"slices"
	"strings"

	"github.com/lavish-editor/lavish/internal/page/document"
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
	callsLavish, takesSubmits bool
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
	var own string
	var at int
	if p.ownMap != nil {
		own, at = p.doc.RawText(*p.ownMap), p.ownMap.End
	}
	if imports := p.importMap(own, at); imports != "" && p.ownMap != nil {
		p.edits = append(p.edits, edit{at, at + len(own), imports})
	} else if imports != "" {
		p.head = append(p.head, `<script type="importmap">`+imports+`</script>`)
	}
}

// readSettings finds the base address and the import map, which hold for the whole page.
func (p *page) readSettings() {
	based := false
	for i, e := range p.doc.Elements {
		if e.Tag != "base" && e.Tag != "script" {
			continue
		}
		tag := p.doc.StartTag(i)
		switch href := tag.Find("href"); {
		case tag.Inert:
		case tag.Name == "script" && typeOf(tag) == "importmap" && p.ownMap == nil:
			var own struct{ Imports map[string]string }
			_ = json.Unmarshal([]byte(p.doc.RawText(tag)), &own) // what does not parse maps nothing
			p.ownMap, p.authored = &tag, own.Imports
		case tag.Name == "base" && href != nil && !based:
			based = true
			ref := p.parse(p.source, href.Start, href.Value)
			if p.remote = schemeOf(ref.written) != "" || strings.HasPrefix(ref.written, "//"); !p.remote && ref.name != "" {
				// Nothing is left for it to lead to, and it would take links to fragments off the page.
				p.dir, p.edits = path.Dir(strings.TrimPrefix(ref.name, "/")), append(p.edits, edit{href.Start, href.End, ""})
			}
		}
	}
}

// fileAttributes are those that load a file as it is.
var fileAttributes = map[string][]string{
	"img": {"src"}, "source": {"src"}, "track": {"src"}, "audio": {"src"}, "video": {"src", "poster"}, "input": {"src"},
	"embed": {"src"}, "object": {"data"}, "image": {"href", "xlink:href", "src"}, "feimage": {"href", "xlink:href"},
	"body": {"background"}, "table": {"background"}, "td": {"background"}, "th": {"background"},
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
			if p.inlineScript(tag) {
				continue
			}
		case "style":
			if p.renamed != nil {
				p.report(spriteStyles, reference{written: p.name, at: p.locate(tag.Start)}, "the sprite's styles now apply to the whole page")
			}
			p.editWithin(tag, p.styleEdits)
		case "meta":
			if strings.EqualFold(tag.Get("http-equiv"), "content-security-policy") {
				p.report(cspMeta, reference{written: tag.Get("content"), at: p.locate(tag.Start)}, "the page's policy is kept, and may block what was inlined")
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
	var next string
	switch {
	case p.renamed != nil && name == "id":
		next = strings.TrimPrefix(p.renamed["#"+value], "#")
	case isHref && p.renamed[value] != "":
		next = p.renamed[value]
	case name == "style" || tag.Foreign && strings.HasPrefix(value, "url("):
		next = p.editValue(in, value, p.styleEdits)
	case strings.HasPrefix(name, "data-"):
		p.noteMentions(in, 0, value)
	case strings.HasPrefix(name, "on"):
		p.takesSubmits = p.takesSubmits || name == "onsubmit"
		next = p.editValue(in, value, p.scriptEdits)
	case name == "srcset":
		next = p.editValue(in, value, p.srcsetEdits)
	case tag.Name == "iframe" && (name == "srcdoc" || name == "src" && tag.Find("srcdoc") == nil):
		name, next = p.frame(in, attribute)
	case isHref && tag.Name == "use":
		next = p.spriteFragment(p.parse(in, 0, value))
	case isHref && (tag.Name == "a" || tag.Name == "area"):
		next = p.link(tag, p.parse(in, 0, value))
	case slices.Contains(fileAttributes[tag.Name], name):
		if ref := p.parse(in, 0, value); document.IsPage(ref.name) {
			p.report(unsupportedPage, ref, "another page is inlined only in an <iframe>")
		} else {
			next = p.embed(ref)
		}
	}
	if address := strings.TrimSpace(value); next == "" && schemeOf(address) == "file" && strings.ContainsAny(address[len("file:"):], `/\`) && !strings.HasPrefix(address, "file: ") {
		next = p.redact(in, 0, address) // whole, since it may hold spaces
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

// srcsetEdits follows HTML's rule that an address runs to the next space, commas and all.
func (p *page) srcsetEdits(in source, srcset string) (edits []edit) {
	const space = " \t\n\f\r"
	for rest := strings.TrimLeft(srcset, space+","); rest != ""; rest = strings.TrimLeft(rest, space+",") {
		start, end := len(srcset)-len(rest), strings.IndexAny(rest, space)
		if end < 0 {
			end = len(rest)
		}
		written := strings.TrimRight(rest[:end], ",")
		if address := p.embed(p.parse(in, start, written)); address != "" {
			edits = append(edits, edit{start, start + len(written), address})
		}
		if rest = rest[end:]; len(written) == end {
			_, rest, _ = strings.Cut(rest, ",")
		}
	}
	return edits
}

func (p *page) link(tag document.Tag, ref reference) string {
	switch {
	case ref.name == "":
		return withScheme(ref)
	case schemeOf(ref.written) == "file":
	case tag.Find("download") != nil:
		return p.embed(ref)
	case ref.name == p.name:
		return "#" + ref.fragment
	default:
		p.report(localLink, ref, "the link leads to a local file, which is not part of the export")
	}
	return ""
}

// frame returns the attribute that holds a frame's page, exported in its turn.
func (p *page) frame(in source, attribute document.Attribute) (name, value string) {
	if attribute.Name == "srcdoc" {
		var inlined string
		p.nested(reference{written: "srcdoc", name: "srcdoc " + strings.Join(p.inlining, " "), at: in.locate(0)}, unsupportedPage, func() {
			doc := document.Parse("", []byte("\uFEFF"+attribute.Value))
			if inlined = p.framed(doc, in); inlined == doc.Source {
				inlined = ""
			}
		})
		return "srcdoc", inlined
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
