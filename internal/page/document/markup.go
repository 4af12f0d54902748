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

// Attribute has its value decoded. Start and End bound its name and value in Source.
type Attribute struct {
	Name, Value string
	Start, End  int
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

const htmlSpace = " \t\n\f\r"

// StartTag returns an element's start tag.
func (d *Document) StartTag(element int) Tag {
	e := &d.Elements[element]
	tag := Tag{Name: e.Tag, Start: e.nameEnd - len(e.Tag) - 1, End: e.tagEnd, Foreign: e.foreign, Inert: e.inert}
	// The tokenizer does not say where attributes are, so its rules for that are repeated here.
	skip := func(at int, characters string) int {
		return e.tagEnd - len(strings.TrimLeft(d.Source[at:e.tagEnd], characters))
	}
	until := func(at int, characters string) int {
		return at + max(strings.IndexAny(d.Source[at:e.tagEnd], characters), 0)
	}
	for at := skip(e.nameEnd, htmlSpace+"/"); at < e.tagEnd-1; at = skip(at, htmlSpace+"/") {
		attribute := Attribute{Start: at}
		at = until(at+1, htmlSpace+"/=>")
		attribute.Name = strings.ToLower(d.Source[attribute.Start:at])
		if equals := skip(at, htmlSpace); equals < e.tagEnd && d.Source[equals] == '=' {
			from := skip(equals+1, htmlSpace)
			if quote := d.Source[from : from+1]; quote == `"` || quote == "'" {
				at = until(from+1, quote) + 1
				attribute.Value = d.Source[from+1 : at-1]
			} else {
				at = until(from, htmlSpace+">")
				attribute.Value = d.Source[from:at]
			}
		}
		if attribute.End = at; strings.Contains(attribute.Value, "&") {
			tokens := html.NewTokenizer(strings.NewReader("<a " + d.Source[attribute.Start:at] + ">"))
			tokens.Next()
			attribute.Value = tokens.Token().Attr[0].Val
		}
		tag.Attributes = append(tag.Attributes, attribute)
	}
	return tag
}

// RawText returns the content of a script or style element, which starts at the tag's End.
func (d *Document) RawText(tag Tag) string {
	tokens := html.NewTokenizer(strings.NewReader(d.Source[tag.Start:]))
	if tokens.Next() == html.SelfClosingTagToken && tag.Foreign || tokens.Next() != html.TextToken {
		return ""
	}
	return d.Source[tag.End : tag.End+len(tokens.Raw())]
}

// Title returns the words of the page's title element, if it has one.
func (d *Document) Title() string {
	at := slices.IndexFunc(d.Elements, func(each Element) bool { return each.Tag == "title" && !each.foreign && !each.inert })
	if at < 0 {
		return ""
	}
	return strings.Join(strings.Fields(html.UnescapeString(d.RawText(d.StartTag(at)))), " ")
}

// ContentStart is the offset in Source before anything that could be a script or a policy.
func (d *Document) ContentStart() int { return d.scriptAt }

// Rendered reports whether Source was made from Markdown.
func (d *Document) Rendered() bool { return d.rendered }

// Lines returns a function from an offset in text to its line. It is quick for offsets that are near each other.
func Lines(text string) func(offset int) int {
	at, line := 0, 1
	return func(offset int) int {
		if offset >= at {
			line += countLineEnds(text[at:offset])
		} else {
			line -= countLineEnds(text[offset:at])
		}
		at = offset
		return line
	}
}

// FileLines is Lines for Source, giving the lines of the file that it was read or rendered from.
func (d *Document) FileLines() func(offset int) int {
	if d.renderedLine != nil {
		return d.renderedLine
	}
	return Lines(d.Source)
}
