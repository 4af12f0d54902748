package changes

import (
	"slices"

	"github.com/andybalholm/cascadia"
	"golang.org/x/net/html"

	"github.com/lavish-editor/lavish/internal/page/document"
	"github.com/lavish-editor/lavish/internal/text"
)

// This file says which elements of a page a style rule selects.

// mostMatched bounds how many elements of one target are tried.
const mostMatched = 2000

// matcher holds a page as the tree that selectors are matched against.
type matcher struct {
	doc *document.Document
	// nodes are indexed by element.
	nodes     []*html.Node
	selectors map[string]cascadia.SelectorGroup
}

func newMatcher(doc *document.Document) *matcher {
	m := &matcher{doc: doc, selectors: map[string]cascadia.SelectorGroup{}}
	m.nodes = make([]*html.Node, len(doc.Elements))
	// A browser makes the html and the body of a page that leaves them out.
	m.nodes[0] = &html.Node{Type: html.DocumentNode}
	for _, tag := range []string{"html", "body"} {
		if !slices.ContainsFunc(doc.Elements, func(e document.Element) bool { return e.Tag == tag }) {
			implied := &html.Node{Type: html.ElementNode, Data: tag}
			m.nodes[0].AppendChild(implied)
			m.nodes[0] = implied
		}
	}
	for element := 1; element < len(doc.Elements); element++ {
		tag := doc.StartTag(element)
		node := &html.Node{Type: html.ElementNode, Data: tag.Name}
		for _, attribute := range tag.Attributes {
			node.Attr = append(node.Attr, html.Attribute{Key: attribute.Name, Val: attribute.Value})
		}
		m.nodes[element] = node
		m.nodes[doc.Elements[element].Parent].AppendChild(node)
	}
	return m
}

// statesAndParts are the pseudo-classes and pseudo-elements that say when or where a rule shows, and not on what.
var statesAndParts = text.Regexp(
	`::[\w-]+(\([^)]*\))?|:(hover|active|focus(-\w+)?|visited|target|checked|before|after|first-l(ine|etter))\b`)

// nested is how the selector of a nested rule holds one of those around it. The library does not read that.
var nested = text.Regexp(`:(?:is|where)\(([^(),]*)\)`)

// read returns nil for a selector that cannot be read.
func (m *matcher) read(written string) cascadia.SelectorGroup {
	group, isRead := m.selectors[written]
	if !isRead {
		plain := nested().ReplaceAllString(written, "$1")
		group, _ = cascadia.ParseGroup(statesAndParts().ReplaceAllString(plain, ":not(:not(*))"))
		m.selectors[written] = group
	}
	return group
}

func (m *matcher) canRead(selectors []string) bool {
	return !slices.ContainsFunc(selectors, func(written string) bool { return m.read(written) == nil })
}

func (m *matcher) matches(selectors []string, node *html.Node) bool {
	return slices.ContainsFunc(selectors, func(written string) bool { return m.read(written).Match(node) })
}

// matchesAnything reports whether some selector is a universal one.
func (m *matcher) matchesAnything(selectors []string) bool {
	return m.matches(selectors, &html.Node{Type: html.ElementNode, Data: "any-element", Parent: m.nodes[0]})
}

// matchesWithin reports whether some selector matches an element or one inside it, of those that are wanted.
func (m *matcher) matchesWithin(selectors []string, outer int, isWanted func(element int) bool) bool {
	for element := outer; element <= min(m.doc.Elements[outer].Last, outer+mostMatched); element++ {
		if isWanted(element) && m.matches(selectors, m.nodes[element]) {
			return true
		}
	}
	return false
}

// matchesAround reports whether some selector matches an ancestor of an element.
func (m *matcher) matchesAround(selectors []string, element int) bool {
	for ancestor := range m.nodes[element].Ancestors() {
		if m.matches(selectors, ancestor) {
			return true
		}
	}
	return false
}
