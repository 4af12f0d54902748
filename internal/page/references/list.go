package references

import (
	"encoding/json"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/lavish-editor/lavish/internal/page/document"
)

// maxFrameDepth bounds how many srcdoc frames inside one another are read.
const maxFrameDepth = 16

// List is all that one file refers to, for a reader that follows addresses and does not rewrite them.
// It holds no Text, OwnAddress or Computed references, and its offsets mean nothing.
type List []Reference

// ListStyle lists what a stylesheet refers to.
func ListStyle(style string) List { return InStyle(style) }

// ListScript lists what a script refers to.
func ListScript(source string) List {
	script := InScript(source)
	list := List(script.Prefixes)
	for _, found := range script.References {
		switch {
		case found.Kind == OwnAddress, found.Kind == Computed:
		case found.Kind == Text:
			list = append(list, listText(found.Address)...)
		case found.IsPrefix && !strings.ContainsAny(found.Address, "?#"), found.Kind == Source && isData(found.Address):
			list = append(list, listMentions(found.Address)...)
		default:
			list = append(list, found)
		}
	}
	return list
}

// isData reports whether a file is one that no element loads, so that a src naming it belongs to another object.
func isData(address string) bool {
	extension := strings.ToLower(path.Ext(Parse(address).Path))
	return slices.Contains([]string{".json", ".geojson", ".csv", ".tsv", ".txt"}, extension)
}

// ListPage lists what a page or an SVG image refers to, with its inline styles and scripts.
func ListPage(doc *document.Document) List { return listPage(doc, 0) }

func listPage(doc *document.Document, depth int) List {
	var list List
	for i := 1; i < len(doc.Elements); i++ {
		tag := doc.StartTag(i)
		switch tag.Name {
		case "base":
			continue
		case "style":
			list = append(list, ListStyle(doc.RawText(tag))...)
		case "script":
			list = append(list, listScriptElement(ScriptType(tag), doc.RawText(tag))...)
		}
		for _, attribute := range tag.Attributes {
			list = append(list, listAttribute(tag, attribute, depth)...)
		}
	}
	return list
}

func listAttribute(tag document.Tag, attribute document.Attribute, depth int) List {
	switch value := attribute.Value; ContentOf(tag, attribute) {
	case HoldsFile, HoldsAddress:
		return List{{Kind: File, Address: value}}
	case HoldsSrcset:
		return InSrcset(value)
	case HoldsStyle:
		return ListStyle(value)
	case HoldsScript:
		return ListScript(value)
	case HoldsPage:
		if depth == maxFrameDepth {
			return nil
		}
		return listPage(ParseSrcdoc(value), depth+1)
	default:
		return listMentions(value)
	}
}

// ParseSrcdoc parses the page in a frame's srcdoc. The byte order mark overrides any charset that it declares.
func ParseSrcdoc(markup string) *document.Document {
	return document.Parse("", []byte("\uFEFF"+markup))
}

func listScriptElement(scriptType, content string) List {
	switch scriptType {
	case "", "module", "text/babel", "text/jsx":
		return ListScript(content)
	case "importmap":
		return listImportMap(content)
	}
	return listText(content)
}

func listImportMap(content string) List {
	var parsed struct {
		Imports ImportMap
		Scopes  map[string]ImportMap
	}
	_ = json.Unmarshal([]byte(content), &parsed) // A map that does not parse maps nothing.
	var list List
	for _, imports := range append(slices.Collect(maps.Values(parsed.Scopes)), parsed.Imports) {
		for specifier, address := range imports {
			if !strings.HasSuffix(specifier, "/") {
				list = append(list, Reference{Kind: File, Address: address})
			}
		}
	}
	return list
}

func listText(text string) List { return append(InMarkup(text), listMentions(text)...) }

// listMentions also takes the text whole, since a name may hold brackets, and each word as a srcset, since
// scripts that load images lazily keep those in data attributes.
func listMentions(text string) List {
	var list List
	add := func(word string) {
		if strings.Contains(word, ".") {
			list = append(list, Reference{Kind: Mention, Address: word})
		}
	}
	if !strings.Contains(text, ".") {
		return nil
	}
	add(unquoted(text))
	for word := range Mentions(text) {
		add(word)
		for candidate := range strings.SplitSeq(word, ",") {
			first, _, _ := strings.Cut(strings.TrimSpace(candidate), " ")
			add(first)
		}
	}
	return slices.Compact(list)
}
