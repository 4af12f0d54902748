package document

import "slices"

// This file holds as much of HTML's tree building as the map needs: which tags
// end others, and where SVG and MathML change how text is tokenized.

// maxDepth is where browsers stop nesting. It also bounds each walk of the stack.
const maxDepth = 512

type openElement struct {
	index int
	tag   string
	// foreign says that it is SVG or MathML, and holdsHTML that its children are not.
	foreign, holdsHTML bool
	// inert and hidden say that its content is in a template, or is not shown as text.
	inert, hidden bool
}

// openElements is the stack of open elements, with the document at the bottom.
type openElements []openElement

func (o openElements) current() *openElement { return &o[len(o)-1] }

func (e openElement) holdsForeign() bool { return e.foreign && !e.holdsHTML }

func (e openElement) child(index int, tag string, settings tagSettings) openElement {
	child := openElement{index: index, tag: tag, inert: e.inert, hidden: e.hidden}
	child.foreign = e.holdsForeign() || tag == "svg" || tag == "math"
	switch tag {
	case "foreignobject", "desc", "mi", "mo", "mn", "ms", "mtext":
		child.holdsHTML = true
	case "title":
		child.holdsHTML, child.hidden = true, true
	case "annotation-xml":
		child.holdsHTML = settings.encoding == "text/html" || settings.encoding == "application/xhtml+xml"
	case "script", "style", "noscript", "iframe", "noembed", "noframes":
		child.hidden = true
	case "template":
		child.inert = e.inert || !child.foreign && settings.shadowRootMode != "open"
	}
	return child
}

func (e openElement) isEmpty(selfClosing bool) bool {
	if e.foreign {
		return selfClosing
	}
	switch e.tag {
	case "area", "base", "basefont", "bgsound", "br", "col", "embed", "frame", "hr", "image", "img", "input",
		"keygen", "link", "meta", "param", "source", "track", "wbr":
		return true
	}
	return false
}

// depthOf returns the depth of the element that an end tag closes, or 0.
func (o openElements) depthOf(tag string) int {
	for depth := len(o) - 1; depth > 0; depth-- {
		if o[depth].tag == tag {
			return depth
		}
		if o[depth].tag == "template" && !o[depth].foreign {
			break
		}
	}
	return 0
}

// needEndTags reports whether any open element may not leave out its end tag.
func (o openElements) needEndTags() bool {
	return slices.ContainsFunc(o[1:], func(e openElement) bool { return !mayOmitEndTag(e.tag) })
}

func mayOmitEndTag(tag string) bool {
	switch tag {
	case "html", "head", "body", "p", "li", "dt", "dd", "option":
		return true
	}
	return isTablePart(tag)
}

// depthBefore returns how many elements stay open when a start tag arrives.
func (o openElements) depthBefore(tag string) int {
	for o.current().holdsForeign() {
		if !leavesForeignContent(tag) {
			return len(o)
		}
		o = o[:len(o)-1]
	}
	keep := len(o)
	if !mayEndOthers(tag) {
		return keep
	}
	for depth := len(o) - 1; depth > 0; depth-- {
		open := o[depth].tag
		if endsImplicitly(open, tag) {
			keep = depth
		} else if shields(open, tag) {
			break
		}
	}
	return keep
}

// mayEndOthers reports whether a start tag ends any kind of open element.
func mayEndOthers(tag string) bool {
	switch tag {
	case "option", "optgroup", "body":
		return true
	}
	return isBlock(tag) || isTablePart(tag)
}

// endsImplicitly reports whether a start tag ends an open element that may omit its end tag.
func endsImplicitly(open, tag string) bool {
	switch open {
	case "p":
		return isBlock(tag)
	case "li":
		return tag == "li"
	case "dt", "dd":
		return tag == "dt" || tag == "dd"
	case "option":
		return tag == "option" || tag == "optgroup"
	case "td", "th":
		return isTablePart(tag)
	case "tr":
		return isTablePart(tag) && tag != "td" && tag != "th"
	case "thead", "tbody", "tfoot", "caption", "colgroup":
		return tag == "thead" || tag == "tbody" || tag == "tfoot"
	case "head":
		return tag == "body" || isBlock(tag)
	}
	return false
}

// shields reports whether an open element keeps a start tag from ending those around it.
func shields(open, tag string) bool {
	switch open {
	case "table", "template":
		return true
	case "ul", "ol", "menu", "dl", "select", "button", "object", "foreignobject":
		return !isTablePart(tag)
	}
	return false
}

func isTablePart(tag string) bool {
	switch tag {
	case "td", "th", "tr", "thead", "tbody", "tfoot":
		return true
	}
	return false
}

func isBlock(tag string) bool {
	switch tag {
	case "address", "article", "aside", "blockquote", "center", "dd", "details", "dialog", "div", "dl", "dt",
		"fieldset", "figcaption", "figure", "footer", "form", "h1", "h2", "h3", "h4", "h5", "h6", "header",
		"hgroup", "hr", "li", "main", "menu", "nav", "ol", "p", "pre", "search", "section", "summary", "table", "ul":
		return true
	}
	return false
}

func leavesForeignContent(tag string) bool {
	switch tag {
	case "b", "big", "blockquote", "body", "br", "center", "code", "dd", "div", "dl", "dt", "em", "embed", "h1",
		"h2", "h3", "h4", "h5", "h6", "head", "hr", "i", "img", "li", "listing", "menu", "meta", "nobr", "ol", "p",
		"pre", "ruby", "s", "small", "span", "strike", "strong", "sub", "sup", "table", "tt", "u", "ul", "var":
		return true
	}
	return false
}
