package export

import (
	"github.com/lavish-editor/lavish/internal/page/references"
	"github.com/lavish-editor/lavish/internal/text"
)

const maxVariableBytes = 2<<20 - 1024

// styleEdits inlines what some CSS refers to. An @import is kept, with a data URL as its address, so that its
// layer, its conditions and its position keep their meaning.
func (p *page) styleEdits(in source, style string) (edits []edit) {
	for _, found := range references.InStyle(style) {
		address := p.styleAddress(in, found)
		switch {
		case found.InVariable && len(address) > maxVariableBytes:
			p.report(tooLarge, p.parse(in, found.Start, found.Address),
				"browsers drop a custom property of over 2 MiB: put the url() in the rule itself")
		case address != "":
			edits = append(edits, edit{found.Start, found.End, `url("` + address + `")`})
		}
	}
	return edits
}

func (p *page) styleAddress(in source, found references.Reference) string {
	if renamed := p.renamed[found.Address]; renamed != "" {
		return renamed
	}
	ref := p.parse(in, found.Start, found.Address)
	if found.Kind != references.StyleImport {
		return p.embed(ref)
	}
	if sheet, ok := p.stylesheet(ref); ok {
		return textURL("text/css", sheet)
	}
	return withScheme(ref)
}

// stylesheet returns a file with all that it refers to inlined. An import of a sheet from within itself is empty,
// as in a browser.
func (p *page) stylesheet(ref reference) (sheet string, ok bool) {
	if ref.name == "" {
		return "", false
	}
	isCycle := p.nested(ref, tooDeep, func() {
		var file loaded
		file, ok = p.load(ref)
		if !ok {
			return
		}
		style, _ := text.Decode(file.content, text.Stylesheet(file.content, p.doc.Charset))
		in := sourceOf(ref, style)
		sheet = p.rewritten(in, style, p.styleEdits(in, style))
	})
	return sheet, ok || isCycle
}
