package references

import (
	"path"
	"slices"
	"strings"
)

const (
	// maxTextBytes keeps embedded data from being searched for markup.
	maxTextBytes = 100_000
	// libraryTokens is the size from which a script is taken for a library. Libraries are full of computed
	// addresses that say nothing about the page, so theirs are not listed.
	libraryTokens = 20_000
)

// Script is what was found in some JavaScript. The patterns are heuristics over tokens, since what a script loads
// cannot be known without running it.
type Script struct {
	// References are in order, except that the Computed ones come last.
	References []Reference
	// Prefixes are the starts of the addresses that it completes as it runs.
	Prefixes []Reference
	// UsesLavish says that it names window.lavish, and HandlesSubmit that it names the submit event.
	UsesLavish, HandlesSubmit bool
}

// InScript returns what some JavaScript refers to.
func InScript(source string) Script {
	all := tokenize(source)
	fetched := all.fetchedVariables()
	// assigned holds those of the fetched variables that are given a literal.
	assigned := map[string]bool{}
	var script Script
	for i, each := range all {
		switch {
		case all.isLavish(i):
			script.UsesLavish = true
		case each.isLiteral && each.value() == "submit":
			script.HandlesSubmit = true
		case all.isOwnAddress(i):
			own := Reference{Kind: OwnAddress, Start: each.start, End: all[i+ownAddressTokens-1].end()}
			script.References = append(script.References, own)
		case each.isLiteral && all.isAssignedTo(i, fetched):
			assigned[all.at(i-2)] = true
			script.References = append(script.References, all.reference(i, File, true))
		case each.isLiteral || each.isTemplatePart():
			if found, ok := all.referenceAt(i); ok {
				script.References = append(script.References, found)
			}
			if found, ok := all.prefixAt(i); ok {
				script.Prefixes = append(script.Prefixes, found)
			}
		}
	}
	if len(all) < libraryTokens {
		script.References = append(script.References, all.computed(assigned)...)
	}
	return script
}

// referenceAt says what the string or the part of a template at i is used for.
func (t tokens) referenceAt(i int) (Reference, bool) {
	each := t[i]
	kind, fromPage := t.useOf(i)
	isTemplateHead := !each.isLiteral && strings.HasPrefix(each.text, "`")
	switch {
	case kind != Text && each.isLiteral:
		return t.reference(i, kind, fromPage), true
	case kind != Text && isTemplateHead && strings.ContainsAny(each.text, "?#"):
		// Only the query or the fragment is computed, so the file is known.
		head := strings.TrimSuffix(each.text[1:], "${")
		return Reference{Kind: Indirect, Address: head, Start: each.start, End: each.end(), FromPage: fromPage}, true
	}
	found := Reference{Kind: Text, Address: each.text, Start: each.start, End: each.end(), FromPage: true}
	return found, len(each.text) <= maxTextBytes && strings.Contains(each.text, ".")
}

// prefixAt reports whether the string or the head of a template at i is the start of an address that is loaded.
func (t tokens) prefixAt(i int) (Reference, bool) {
	head, isTemplateHead := strings.CutPrefix(strings.TrimSuffix(t[i].text, "${"), "`")
	isCompleted := isTemplateHead
	if t[i].isLiteral {
		head, isCompleted = t[i].value(), t.at(i+1) == "+"
	}
	if !isCompleted || strings.ContainsAny(head, "?#") {
		return Reference{}, false
	}
	kind, fromPage := t.useOf(i)
	return Reference{Kind: Prefix, Address: head, FromPage: fromPage}, kind != Text
}

func (t tokens) reference(i int, kind Kind, fromPage bool) Reference {
	return Reference{
		Kind: kind, Address: t[i].value(), Start: t[i].start, End: t[i].end(),
		FromPage: fromPage, IsPrefix: t.at(i+1) == "+",
		StartsWorker: t.isGivenToWorker(i) || t.follows(i, "new", "URL", "(") && t.isGivenToWorker(i-3),
	}
}

// useOf judges a string by the tokens around it. What a script loads is relative to the page, but what it imports
// is relative to the script.
func (t tokens) useOf(i int) (kind Kind, fromPage bool) {
	isURL := t.follows(i, "URL", "(")
	isDynamicImport := t.follows(i, "import", "(")
	switch {
	case t.at(i-1) == "from", t.at(i-1) == "import", isDynamicImport && t.at(i+1) != "+":
		return Module, false
	case isURL && t.isOwnAddress(i+2):
		return File, false
	case isURL && (t.at(i+2) == "location" || t.at(i+4) == "baseURI"), t.isFetched(i):
		return File, true
	case t.isSource(i):
		return Source, true
	case t.isGivenToWorker(i), t.follows(i, "importScripts", "("):
		return Indirect, true
	case isURL && t.follows(i+5, "window", ".", "location"):
		return Indirect, true
	case isURL, isDynamicImport:
		return Indirect, false
	}
	return Text, true
}

// isGivenToWorker reports whether a token starts the first argument of a worker's constructor.
func (t tokens) isGivenToWorker(i int) bool {
	return t.follows(i, "Worker", "(") || t.follows(i, "SharedWorker", "(")
}

func (t tokens) isLavish(i int) bool {
	if t[i].isLiteral {
		return t.at(i-1) == "[" && t[i].value() == "lavish"
	}
	return t[i].text == "lavish"
}

const ownAddressTokens = 5

// isOwnAddress reports whether the tokens from i on are the script's own address.
func (t tokens) isOwnAddress(i int) bool {
	return t.follows(i+ownAddressTokens, "import", ".", "meta", ".", "url") ||
		t.follows(i+ownAddressTokens, "document", ".", "currentScript", ".", "src")
}

// isFetched reports whether a token starts the address given to fetch, to XMLHttpRequest, or to d3's loaders.
func (t tokens) isFetched(i int) bool {
	before := t.at(i - 2)
	switch t.at(i - 1) {
	case ",":
		return t.follows(i-2, "open", "(") && strings.EqualFold(unquoted(before), "get")
	case "(":
		isD3 := t.follows(i-2, "d3", ".") && slices.Contains([]string{"json", "csv", "tsv", "text"}, before)
		return before == "fetch" || before == "Request" || isD3
	}
	return false
}

// isSource reports whether a string is given as what an element is to load.
func (t tokens) isSource(i int) bool {
	switch {
	case t.follows(i-2, "setAttribute", "("):
		return unquoted(t.at(i-2)) == "src"
	case t.follows(i, ".", "href", "="):
		return t[i].isLiteral && path.Ext(t[i].value()) == ".css"
	}
	return t.follows(i, ".", "src", "=") || t.follows(i, "Audio", "(")
}

// fetchedVariables returns the names that are fetched as they are, as in fetch(address).
func (t tokens) fetchedVariables() map[string]bool {
	names := map[string]bool{}
	for i, each := range t {
		isWholeArgument := t.at(i+1) == ")" || t.at(i+1) == ","
		if isWholeArgument && !each.isLiteral && t.isFetched(i) {
			names[each.text] = true
		}
	}
	return names
}

// isAssignedTo reports whether the literal at i is the whole value given to one of the variables, and nothing else.
func (t tokens) isAssignedTo(i int, variables map[string]bool) bool {
	return t.at(i-1) == "=" && variables[t.at(i-2)] && t.at(i+1) != "+" && !t.isSource(i)
}

// computed returns the addresses that are only known as the script runs, and that may be local.
func (t tokens) computed(assigned map[string]bool) []Reference {
	var found []Reference
	for i, each := range t {
		isLoaded := t.isFetched(i) || t.follows(i, "import", "(")
		if isLoaded && !assigned[each.text] && t.mayComputeLocalAddress(i) {
			found = append(found, Reference{Kind: Computed, Address: each.text, Start: each.start, End: each.end()})
		}
	}
	return found
}

func (t tokens) mayComputeLocalAddress(i int) bool {
	each := t[i]
	switch {
	case each.isLiteral, each.text == ")":
		return false
	case strings.HasPrefix(each.text, "`"):
		return SchemeOf(each.text[1:]) == ""
	case t.follows(i+2, "new", "Request"), t.follows(i+2, "new", "URL"):
		return i+3 >= len(t) || !t[i+3].isLiteral
	}
	return true
}

func unquoted(literal string) string { return strings.Trim(literal, "\"'`") }
