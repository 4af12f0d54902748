package export

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/lavish-editor/lavish/internal/page/document"
)

// A stylesheet or script is written into the page where that changes nothing about it. Otherwise
// its element stays, with a data URL, and so keeps its timing, its events and its encoding.

// inlineLink reports whether it has dealt with the whole tag.
func (p *page) inlineLink(tag document.Tag) (replaced bool) {
	href := tag.Find("href")
	if href == nil {
		return false
	}
	ref, relations := p.parse(p.source, href.Start, href.Value), strings.Fields(strings.ToLower(tag.Get("rel")))
	is := func(names ...string) bool {
		return slices.ContainsFunc(relations, func(relation string) bool { return slices.Contains(names, relation) })
	}
	switch {
	case ref.name == "":
		p.point(tag, href, withScheme(ref))
	case is("stylesheet") || is("preload") && tag.Get("as") == "style" && tag.Find("onload") != nil:
		sheet, ok := p.stylesheet(ref)
		if ok && len(relations) == 1 && hasOnly(tag, "rel", "href", "type", "media") && p.fitsInline(sheet, "</style") {
			media := ""
			if attribute := tag.Find("media"); attribute != nil {
				media = " " + p.doc.Source[attribute.Start:attribute.End]
			}
			p.edits = append(p.edits, edit{tag.Start, tag.End, "<style" + media + ">" + sheet + "</style>"})
			return true
		} else if ok {
			p.point(tag, href, textURL("text/css", sheet))
		}
	case is("icon", "apple-touch-icon", "mask-icon"):
		p.point(tag, href, p.embed(ref))
	case is("preload", "modulepreload", "prefetch"):
		// A hint has nothing left to hurry.
		p.edits = append(p.edits, edit{tag.Start, tag.End, ""})
		return true
	case schemeOf(ref.written) != "file":
		p.report(localLink, ref, "the link leads to a local file, which is not part of the export")
	}
	return false
}

// inlineScript reports whether it has dealt with the whole tag.
func (p *page) inlineScript(tag document.Tag) (replaced bool) {
	kind, src := typeOf(tag), tag.Find("src")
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
	if ok && !tag.Foreign && hasOnly(tag, "src", "type") && p.fitsInline(script, "</script", "<!--", "currentscript") {
		p.edits = append(p.edits, edit{tag.Start, tag.End + len(p.doc.RawText(tag)), "<script>" + script})
		return true
	} else if ok {
		p.point(tag, src, textURL("text/javascript", script))
	}
	return false
}

// point gives an element a new address, if there is one. The hash of the file would not match it.
func (p *page) point(tag document.Tag, attribute *document.Attribute, address string) {
	if address == "" {
		return
	}
	p.set(*attribute, attribute.Name, address)
	if integrity := tag.Find("integrity"); integrity != nil && strings.HasPrefix(address, "data:") {
		p.edits = append(p.edits, edit{integrity.Start, integrity.End, ""})
	}
}

// typeOf returns a script's type, and "" for a classic one.
func typeOf(script document.Tag) string {
	kind := strings.ToLower(strings.TrimSpace(script.Get("type")))
	if strings.HasSuffix(kind, "javascript") || strings.HasSuffix(kind, "ecmascript") {
		return ""
	}
	return kind
}

func hasOnly(tag document.Tag, names ...string) bool {
	return !slices.ContainsFunc(tag.Attributes, func(attribute document.Attribute) bool { return !slices.Contains(names, attribute.Name) })
}

// fitsInline reports whether text reads the same between the page's tags as in a file of its own.
func (p *page) fitsInline(text string, hazards ...string) bool {
	lower := strings.ToLower(text)
	return (p.encoding.name == "utf-8" || utf8.RuneCountInString(text) == len(text)) &&
		!slices.ContainsFunc(append(hazards, "\x00"), func(hazard string) bool { return strings.Contains(lower, hazard) })
}
