package export

import (
	"path"
	"slices"
	"strings"

	"github.com/lavish-editor/lavish/internal/page/document"
	"github.com/lavish-editor/lavish/internal/page/served"
	"github.com/lavish-editor/lavish/internal/text"
)

// scriptEdits inlines what a script imports, and what it loads by a literal address.
func (p *page) scriptEdits(in source, script string) (edits []edit) {
	all := tokenize(script)
	// What a script loads is relative to the page, though what it imports is relative to the script.
	loads := in
	loads.dir, loads.remote = p.dir, p.remote
	fetched := map[string]bool{}
	for i, each := range all {
		if isFetched(all, i) && !each.isLiteral && (all.at(i+1) == ")" || all.at(i+1) == ",") {
			fetched[each.text] = true
		}
	}
	known := map[string]bool{}
	for i, each := range all {
		var replacement string
		switch {
		case each.text == "lavish" || each.isLiteral && all.at(i-1) == "[" && each.value() == "lavish":
			p.callsLavish = true
		case isOwnAddress(all, i) && in.name != p.name:
			// A data URL is no base for another address, and trying throws.
			edits = append(edits, edit{each.start, all[i+4].start + len(all[i+4].text), "document.baseURI"})
		case !each.isLiteral:
			if strings.HasSuffix(each.text, "${") || strings.HasSuffix(each.text, "`") {
				edits = append(edits, p.markupEdits(loads, each)...)
			}
		case each.value() == "submit":
			p.takesSubmits = true
		case all.at(i-1) == "from" || all.at(i-1) == "import" || all.follows(i, "import", "(") && all.at(i+1) != "+":
			replacement = p.importOf(in, each.start, each.value())
		case all.follows(i, "URL", "(") && isOwnAddress(all, i+2):
			replacement = p.embedLiteral(in, all, i)
		case isFetched(all, i) || all.follows(i, "URL", "(") && (all.at(i+2) == "location" || all.at(i+4) == "baseURI"):
			replacement = p.embedLiteral(loads, all, i)
		case isSource(all, i):
			replacement = p.embedSource(loads, all, i)
		case all.at(i-1) == "=" && fetched[all.at(i-2)] && all.at(i+1) != "+":
			replacement, known[all.at(i-2)] = p.embedLiteral(loads, all, i), true
		default:
			edits = append(edits, p.markupEdits(loads, each)...)
		}
		if replacement != "" {
			edits = append(edits, each.replacedBy(asciiJSON(replacement)))
		}
	}
	p.noteComputed(in, all, known)
	return edits
}

// isFetched reports whether a token starts the address given to fetch, to XMLHttpRequest, or to d3's loaders.
func isFetched(all tokens, i int) bool {
	if all.at(i-1) == "," {
		return all.follows(i-2, "open", "(") && strings.EqualFold(strings.Trim(all.at(i-2), "\"'`"), "get")
	}
	return all.at(i-1) == "(" && (all.at(i-2) == "fetch" || all.at(i-2) == "Request" ||
		all.follows(i-2, "d3", ".") && slices.Contains([]string{"json", "csv", "tsv", "text"}, all.at(i-2)))
}

func (p *page) embedLiteral(in source, all tokens, i int) string {
	written := all[i].value()
	ref := p.parse(in, all[i].start, written)
	if all.at(i+1) != "+" {
		if strings.HasSuffix(written, "/") || strings.HasSuffix(written, ".") {
			return "" // a base for other addresses
		}
		return p.embed(ref)
	}
	if ref.name != "" && !strings.ContainsAny(written, "?#") {
		p.report(computedAddress, ref, "a script completes this address as it runs, so the file is not inlined")
	} else if address := p.embed(ref); strings.HasPrefix(address, "data:") {
		return address + "#" // what is added to the query must not be added to the data
	}
	return ""
}

// isOwnAddress reports whether five tokens from i on are a script's own address.
func isOwnAddress(all tokens, i int) bool {
	return all.follows(i+5, "import", ".", "meta", ".", "url") || all.follows(i+5, "document", ".", "currentScript", ".", "src")
}

// isSource reports whether a literal is given as what an element is to load.
func isSource(all tokens, i int) bool {
	isSet := all.follows(i-2, "setAttribute", "(") && strings.Trim(all.at(i-2), "\"'`") == "src"
	isSheet := all.follows(i, ".", "href", "=") && path.Ext(all[i].value()) == ".css"
	return isSet || isSheet || all.follows(i, ".", "src", "=") || all.follows(i, "Audio", "(")
}

// embedSource leaves data files alone: no element loads one, so that src belongs to some other object.
func (p *page) embedSource(in source, all tokens, i int) (address string) {
	ref := p.parse(in, all[i].start, all[i].value())
	switch kind := served.KindOf(ref.name); {
	case all.at(i+1) == "+" || ref.name == "" || kind == "image" || kind == "audio" || kind == "video":
		return p.embedLiteral(in, all, i)
	case path.Ext(ref.name) == ".css":
		if sheet, ok := p.stylesheet(ref); ok {
			address = textURL("text/css", sheet)
		}
	case path.Ext(ref.name) == ".js":
		p.nested(ref, loadFailed, func() { address = p.moduleURL(ref) })
	default:
		p.noteMentions(in, all[i].start, all[i].text)
	}
	return address
}

var imageInMarkup = text.Regexp(`(?:\bsrc=\\?["']|\burl\(\\?["']?)([^\s"'()<>\\$` + "`" + `]+)`)

// markupEdits inlines the images of markup or CSS that a script holds as text.
func (p *page) markupEdits(in source, text token) (edits []edit) {
	const longest = 100_000
	rest := []byte(text.text)
	if len(rest) > longest || !strings.Contains(text.text, ".") {
		return nil
	}
	for _, at := range imageInMarkup().FindAllStringSubmatchIndex(text.text, -1) {
		// One that does not exist may be a sample to read.
		if ref := p.parse(in, text.start+at[2], text.text[at[2]:at[3]]); served.KindOf(ref.name) == "image" && p.Site.Has(ref.name) {
			if address := p.embed(ref); address != "" {
				edits = append(edits, edit{text.start + at[2], text.start + at[3], address})
			}
			clear(rest[at[2]:at[3]])
		}
	}
	p.noteMentions(in, text.start, string(rest))
	return edits
}

// noteMentions names the files that some text speaks of. They are not inlined: the
// words may be a label, and the file private.
func (p *page) noteMentions(in source, offset int, text string) {
	for word := range strings.FieldsFuncSeq(text, func(r rune) bool { return strings.ContainsRune("\"'`()<>=\\\n", r) }) {
		if !served.HasServedType(word) || document.IsPage(word) {
			continue
		}
		if ref := p.parse(in, offset, word); ref.name != "" && p.Site.Has(ref.name) {
			p.Sources = append(p.Sources, p.Site.Path(ref.name))
			p.report(scriptReference, ref, "it is named for a script to use, in a way that cannot be followed")
		}
	}
}

// noteComputed tells of addresses that are only known as the page runs. Libraries are full of them, and are passed over.
func (p *page) noteComputed(in source, all tokens, known map[string]bool) {
	const library = 20_000
	for i := 0; i < len(all) && len(all) < library; i++ {
		each := all[i]
		isRemote := strings.HasPrefix(each.text, "`") && schemeOf(each.text[1:]) != ""
		isWrapped := each.text == "new" && (all.at(i+1) == "Request" || all.at(i+1) == "URL") && i+3 < len(all) && all[i+3].isLiteral
		if (isFetched(all, i) || all.follows(i, "import", "(")) && !each.isLiteral && !known[each.text] && !isRemote && !isWrapped && each.text != ")" {
			p.report(computedAddress, reference{written: strings.Replace(each.text, "${", "${…}`", 1), at: in.locate(each.start)},
				"a script works this address out as it runs; if it is a local file, it is not inlined")
		}
	}
}

// script returns a file as JavaScript with all that it refers to inlined.
func (p *page) script(ref reference, file loaded) (string, bool) {
	text := document.DecodeAs(file.content, "", p.doc.Charset)
	ref.name = file.name
	in := sourceOf(ref, text)
	if served.NeedsCompiling(file.name) {
		compiled, err := served.Compile(file.name, text)
		if err != nil {
			p.report(loadFailed, ref, err.Error())
			return "", false
		}
		text, in.locate = string(compiled), func(int) place { return place{ref.at.line, file.name} }
	}
	return p.rewritten(in, text, p.scriptEdits(in, text)), true
}
