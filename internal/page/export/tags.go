package export

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/lavish-editor/lavish/internal/page/document"
	"github.com/lavish-editor/lavish/internal/page/references"
	"github.com/lavish-editor/lavish/internal/text"
)

// A stylesheet or script is written into the page where that changes nothing about it. Otherwise
// its element stays, with a data URL, and so keeps its timing, its events and its encoding.

// inlineLink reports whether it has dealt with the whole tag.
func (p *page) inlineLink(tag document.Tag) (replaced bool) {
	href := tag.Find("href")
	if href == nil {
		return false
	}
	ref := p.parse(p.source, href.Start, href.Value)
	relations := strings.Fields(strings.ToLower(tag.Get("rel")))
	is := func(names ...string) bool {
		return slices.ContainsFunc(relations, func(relation string) bool { return slices.Contains(names, relation) })
	}
	// Such a link makes itself a stylesheet once it has loaded.
	isLazyStylesheet := is("preload") && tag.Get("as") == "style" && tag.Find("onload") != nil
	switch {
	case ref.name == "":
		p.point(tag, href, withScheme(ref))
	case is("stylesheet") || isLazyStylesheet:
		return p.inlineStylesheet(tag, href, ref)
	case is("icon", "apple-touch-icon", "mask-icon"):
		p.point(tag, href, p.embed(ref))
	case is("preload", "modulepreload", "prefetch"):
		// The file is already in the page, so there is nothing to load early.
		p.edits = append(p.edits, edit{tag.Start, tag.End, ""})
		return true
	case references.SchemeOf(ref.written) != "file":
		p.report(localLink, ref, "the link leads to a local file, which is not part of the export")
	}
	return false
}

func (p *page) inlineStylesheet(tag document.Tag, href *document.Attribute, ref reference) (replaced bool) {
	sheet, ok := p.stylesheet(ref)
	if !ok {
		return false
	}
	isPlainLink := len(strings.Fields(tag.Get("rel"))) == 1 && hasOnly(tag, "rel", "href", "type", "media")
	if !isPlainLink || !p.fitsInline(sheet, "</style") {
		p.point(tag, href, textURL("text/css", sheet))
		return false
	}
	media := ""
	if attribute := tag.Find("media"); attribute != nil {
		media = " " + p.doc.Source[attribute.Start:attribute.End]
	}
	p.edits = append(p.edits, edit{tag.Start, tag.End, "<style" + media + ">" + sheet + "</style>"})
	return true
}

// inlineScript reports whether it has dealt with the whole tag.
func (p *page) inlineScript(tag document.Tag) (replaced bool) {
	kind, src := references.ScriptType(tag), tag.Find("src")
	if tag.Foreign {
		src = tag.Find("href")
	}
	runs := kind == "" || kind == "module"
	switch {
	case p.renamed != nil:
		// A sprite's scripts do not run where it is used.
		p.edits = append(p.edits, edit{tag.Start, tag.End, `<script type="text/plain">`})
		return true
	case src == nil && runs:
		p.editWithin(tag, p.scriptEdits)
		return false
	case src == nil:
		if kind != "importmap" {
			p.noteMentions(p.source, tag.End, p.doc.RawText(tag))
		}
		return false
	}
	ref := p.parse(p.source, src.Start, src.Value)
	switch {
	case kind == "module":
		p.point(tag, src, p.moduleURL(ref))
	case !runs || ref.name == "":
		p.point(tag, src, p.embed(ref))
	default:
		return p.inlineClassic(tag, src, ref)
	}
	return false
}

func (p *page) inlineClassic(tag document.Tag, src *document.Attribute, ref reference) (replaced bool) {
	file, ok := p.load(ref)
	if !ok {
		return false
	}
	script, ok := p.script(ref, file)
	if !ok {
		return false
	}
	isPlainTag := !tag.Foreign && hasOnly(tag, "src", "type")
	if !isPlainTag || !p.fitsInline(script, "</script", "<!--", "currentscript") {
		p.point(tag, src, textURL("text/javascript", script))
		return false
	}
	p.edits = append(p.edits, edit{tag.Start, tag.End + len(p.doc.RawText(tag)), "<script>" + script})
	return true
}

// point gives an element a new address, if there is one. An integrity hash would not match a data URL, so it goes.
func (p *page) point(tag document.Tag, attribute *document.Attribute, address string) {
	if address == "" {
		return
	}
	p.set(*attribute, attribute.Name, address)
	if integrity := tag.Find("integrity"); integrity != nil && strings.HasPrefix(address, "data:") {
		p.edits = append(p.edits, edit{integrity.Start, integrity.End, ""})
	}
}

func hasOnly(tag document.Tag, names ...string) bool {
	return !slices.ContainsFunc(tag.Attributes, func(attribute document.Attribute) bool {
		return !slices.Contains(names, attribute.Name)
	})
}

// fitsInline reports whether content reads the same between the page's tags as in a file of its own.
func (p *page) fitsInline(content string, hazards ...string) bool {
	isASCII := utf8.RuneCountInString(content) == len(content)
	if !isASCII && p.encoding.name != text.UTF8 {
		return false
	}
	lower := strings.ToLower(content)
	isPresent := func(hazard string) bool { return strings.Contains(lower, hazard) }
	return !isPresent("\x00") && !slices.ContainsFunc(hazards, isPresent)
}
