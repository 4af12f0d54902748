package export

import (
	"slices"
	"strings"

	"github.com/lavish-editor/lavish/internal/document"
	"github.com/lavish-editor/lavish/internal/site"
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
		case each.text == "import" && all.follows(i+5, ".", "meta", ".", "url") && in.name != p.name:
			// A data URL is no base for another address, and trying throws.
			edits = append(edits, edit{each.start, all[i+4].start + len("url"), "document.baseURI"})
		case !each.isLiteral:
		case all.at(i-1) == "from" || all.at(i-1) == "import" || all.follows(i, "import", "(") && all.at(i+1) != "+":
			replacement = p.importOf(in, each.start, each.value())
		case all.follows(i, "URL", "(") && all.follows(i+7, ",", "import", ".", "meta", ".", "url"):
			replacement = p.embedLiteral(in, all, i)
		case isFetched(all, i) || all.follows(i, ".", "src", "=") || all.follows(i, "Audio", "("):
			replacement = p.embedLiteral(loads, all, i)
		case all.at(i-1) == "=" && fetched[all.at(i-2)] && all.at(i+1) != "+":
			replacement, known[all.at(i-2)] = p.embedLiteral(loads, all, i), true
		default:
			p.noteMention(loads, each)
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
		if strings.HasSuffix(written, "/") {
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

// noteMention names a file that a script speaks of in some other way. It is not
// inlined: the words may be a label, and the file private.
func (p *page) noteMention(in source, literal token) {
	const longest = 4096
	if len(literal.text) > longest {
		return
	}
	words := strings.FieldsFunc(literal.value(), func(r rune) bool { return strings.ContainsRune("\"'()<>=\n", r) })
	for _, word := range words {
		if !site.HasServedType(word) || document.IsPage(word) {
			continue
		}
		if ref := p.parse(in, literal.start, word); ref.name != "" && p.Site.Has(ref.name) {
			p.report(scriptReference, ref, "a script names it, but not as the literal address of a fetch, an import or a src")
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
			p.report(computedAddress, reference{written: strings.TrimSuffix(each.text, "${"), at: in.locate(each.start)},
				"a script works this address out as it runs; if it is a local file, it is not inlined")
		}
	}
}

// script returns a file as JavaScript with all that it refers to inlined.
func (p *page) script(ref reference, file loaded) (string, bool) {
	text := document.DecodeAs(file.content, "", p.doc.Charset)
	ref.name = file.name
	in := sourceOf(ref, text)
	if site.NeedsCompiling(file.name) {
		compiled, err := site.Compile(file.name, text)
		if err != nil {
			p.report(loadFailed, ref, err.Error())
			return "", false
		}
		text, in.locate = string(compiled), func(int) place { return place{ref.at.line, file.name} }
	}
	return p.rewritten(in, text, p.scriptEdits(in, text)), true
}
