package document

import (
	"slices"
	"strings"

	"golang.org/x/net/html"
)

// Tag is a start tag as it stands in Source.
type Tag struct {
	Name       string
	Start, End int
	Attributes []Attribute
	// Foreign says that it is SVG or MathML, and Inert that it is in a template.
	Foreign, Inert bool
}

// Find returns the attribute of that name, or nil.
func (t Tag) Find(name string) *Attribute {
	for i := range t.Attributes {
		if t.Attributes[i].Name == name {
			return &t.Attributes[i]
		}
	}
	return nil
}

// Get returns an attribute's value, or "".
func (t Tag) Get(name string) string {
	if found := t.Find(name); found != nil {
		return found.Value
	}
	return ""
}

// StartTag returns an element's start tag.
func (d *Document) StartTag(element int) Tag {
	e := &d.Elements[element]
	tag := Tag{
		Name: e.Tag, Start: int(e.nameEnd) - len(e.Tag) - 1, End: int(e.tagEnd), Foreign: e.foreign, Inert: e.inert,
	}
	for attribute := range d.rawAttributes(e) {
		attribute.Value = d.decodedValue(attribute)
		tag.Attributes = append(tag.Attributes, attribute)
	}
	return tag
}

// RawText returns the content of a script or style element, which starts at the tag's End.
func (d *Document) RawText(tag Tag) string {
	tokens := html.NewTokenizer(strings.NewReader(d.Source[tag.Start:]))
	opening := tokens.Next()
	if opening == html.SelfClosingTagToken && tag.Foreign {
		return ""
	}
	content := tokens.Next()
	if content != html.TextToken {
		return ""
	}
	return d.Source[tag.End : tag.End+len(tokens.Raw())]
}

// Title returns the words of the page's title element, if it has one.
func (d *Document) Title() string {
	at := slices.IndexFunc(d.Elements, func(e Element) bool { return e.Tag == "title" && !e.foreign && !e.inert })
	if at < 0 {
		return ""
	}
	return collapseSpace(html.UnescapeString(d.RawText(d.StartTag(at))))
}

// ContentStart is the offset in Source before anything that could be a script or a policy.
func (d *Document) ContentStart() int { return d.scriptAt }

// Rendered reports whether Source was made from Markdown.
func (d *Document) Rendered() bool { return d.rendered }
