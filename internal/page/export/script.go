package export

import (
	"path"
	"slices"
	"strings"

	"github.com/lavish-editor/lavish/internal/page/document"
	"github.com/lavish-editor/lavish/internal/page/references"
	"github.com/lavish-editor/lavish/internal/page/served"
	"github.com/lavish-editor/lavish/internal/text"
)

// scriptEdits inlines what a script imports, and what it loads by a literal address.
func (p *page) scriptEdits(in source, script string) (edits []edit) {
	scanned := references.InScript(script)
	p.callsLavish = p.callsLavish || scanned.UsesLavish
	p.takesSubmits = p.takesSubmits || scanned.HandlesSubmit
	p.drawsOwnDiagrams = p.drawsOwnDiagrams || mentionsMermaid(script)
	inPage := in
	inPage.dir, inPage.remote = p.dir, p.remote

	for _, found := range scanned.References {
		from := in
		if found.FromPage {
			from = inPage
		}
		written := script[found.Start:found.End]
		var address string
		switch found.Kind {
		case references.Module:
			address = p.importOf(in, found.Start, found.Address)
		case references.File:
			address = p.embedLiteral(from, found)
		case references.Source:
			address = p.embedSource(from, found, written)
		case references.OwnAddress:
			// A data URL cannot be the base of another address, and a script that tries would throw.
			if in.name != p.name {
				edits = append(edits, edit{found.Start, found.End, "document.baseURI"})
			}
		case references.Computed:
			ref := reference{written: strings.Replace(written, "${", "${…}`", 1), at: in.locate(found.Start)}
			p.report(computedAddress, ref,
				"a script works this address out as it runs; if it is a local file, it is not inlined")
		default:
			edits = append(edits, p.markupEdits(inPage, found.Start, written)...)
		}
		if address != "" {
			edits = append(edits, edit{found.Start, found.End, asciiJSON(address)})
		}
	}
	return edits
}

// embedLiteral returns what to write for an address in a script, or "" to leave it.
func (p *page) embedLiteral(in source, found references.Reference) string {
	ref := p.parse(in, found.Start, found.Address)
	if !found.IsPrefix {
		if strings.HasSuffix(found.Address, "/") || strings.HasSuffix(found.Address, ".") {
			return "" // It is a base for other addresses.
		}
		return p.embed(ref)
	}
	if ref.name != "" && !strings.ContainsAny(found.Address, "?#") {
		p.report(computedAddress, ref, "a script completes this address as it runs, so the file is not inlined")
		return ""
	}
	if address := p.embed(ref); strings.HasPrefix(address, "data:") {
		return address + "#" // What the script adds to the query must not be added to the data.
	}
	return ""
}

// embedSource leaves data files alone: no element loads one, so that src belongs to some other object.
func (p *page) embedSource(in source, found references.Reference, literal string) (address string) {
	ref := p.parse(in, found.Start, found.Address)
	isMedia := slices.Contains([]string{"image", "audio", "video"}, served.KindOf(ref.name))
	switch {
	case found.IsPrefix || ref.name == "" || isMedia:
		return p.embedLiteral(in, found)
	case path.Ext(ref.name) == ".css":
		if sheet, ok := p.stylesheet(ref); ok {
			address = textURL("text/css", sheet)
		}
	case path.Ext(ref.name) == ".js":
		p.nested(ref, loadFailed, func() { address = p.moduleURL(ref) })
	default:
		p.noteMentions(in, found.Start, literal)
	}
	return address
}

// markupEdits inlines the images of markup or CSS that a script holds as text.
func (p *page) markupEdits(in source, offset int, markup string) (edits []edit) {
	rest := []byte(markup)
	for _, found := range references.InMarkup(markup) {
		ref := p.parse(in, offset+found.Start, found.Address)
		// A file that does not exist may be part of a code sample, so it is not reported.
		if served.KindOf(ref.name) != "image" || !p.Site.Has(ref.name) {
			continue
		}
		if address := p.embed(ref); address != "" {
			edits = append(edits, edit{offset + found.Start, offset + found.End, address})
		}
		clear(rest[found.Start:found.End])
	}
	p.noteMentions(in, offset, string(rest))
	return edits
}

// noteMentions reports the files that some text mentions. They are not inlined, because the
// word may be only a label, and the file may be private.
func (p *page) noteMentions(in source, offset int, text string) {
	for word := range references.Mentions(text) {
		if !served.HasServedType(word) || document.IsPage(word) {
			continue
		}
		if ref := p.parse(in, offset, word); ref.name != "" && p.Site.Has(ref.name) {
			p.Sources = append(p.Sources, p.Site.Path(ref.name))
			p.report(scriptReference, ref, "it is named for a script to use, in a way that cannot be followed")
		}
	}
}

// script returns a file as JavaScript with all that it refers to inlined.
func (p *page) script(ref reference, file loaded) (string, bool) {
	script, _ := text.Decode(file.content, text.LoadedBy(p.doc.Charset))
	ref.name = file.name
	in := sourceOf(ref, script)
	if served.NeedsCompiling(file.name) {
		compiled, err := served.Compile(file.name, script)
		if err != nil {
			p.report(loadFailed, ref, err.Error())
			return "", false
		}
		script, in.locate = string(compiled), func(int) place { return place{ref.at.line, file.name} }
	}
	return p.rewritten(in, script, p.scriptEdits(in, script)), true
}
