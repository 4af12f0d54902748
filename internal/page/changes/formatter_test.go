package changes_test

import (
	"math/rand/v2"
	"slices"
	"strings"

	"golang.org/x/net/html"
)

// formatter writes a page's tree in a style of its own, and notes the lines of each node.
type formatter struct {
	*rand.Rand
	out strings.Builder
	// isFaithful keeps the white space and the order of the tree.
	isFaithful bool
	line       int
	lines      map[*html.Node][2]int
}

func format(root *html.Node, random *rand.Rand, isFaithful bool) *formatter {
	f := &formatter{Rand: random, isFaithful: isFaithful, line: 1, lines: map[*html.Node][2]int{}}
	f.children(root)
	return f
}

func (f *formatter) write(text string) {
	f.out.WriteString(text)
	f.line += strings.Count(text, "\n")
}

func (f *formatter) sometimes() bool { return !f.isFaithful && f.IntN(3) == 0 }

func (f *formatter) children(node *html.Node) {
	for child := range node.ChildNodes() {
		first := f.line
		switch child.Type {
		case html.DoctypeNode:
			f.write("<!DOCTYPE " + child.Data + ">")
		case html.CommentNode:
			f.write("<!--" + child.Data + "-->")
		case html.TextNode:
			f.text(child)
		default:
			f.element(child)
		}
		f.lines[child] = [2]int{first, f.line}
	}
}

// showsWhiteSpace reports whether a node is in code, or in what markVerbatim has marked.
func showsWhiteSpace(node *html.Node) bool {
	for at := range node.Ancestors() {
		if slices.Contains([]string{"pre", "textarea", "code"}, at.Data) || attribute(at, "data-verbatim") != "" {
			return true
		}
	}
	return false
}

func (f *formatter) text(node *html.Node) {
	switch text := node.Data; {
	case node.Parent.Data == "style" && !f.isFaithful:
		f.write(strings.NewReplacer(";\n", " ;\n\t", " {", "{", "}", "\n}\n").Replace(text))
	case node.Parent.Data == "script" && !f.isFaithful && !strings.Contains(text, "`"):
		f.write(strings.ReplaceAll(text, "\n", "\n   "))
	case node.Parent.Data == "style", node.Parent.Data == "script":
		f.write(text)
	case f.isFaithful || showsWhiteSpace(node):
		f.write(html.EscapeString(text))
	default:
		for _, r := range html.EscapeString(text) {
			switch {
			case (r == ' ' || r == '\n') && f.sometimes():
				f.write([]string{" ", "\n", "  ", "\n\t"}[f.IntN(4)])
			case r == 'W' && f.sometimes():
				f.write("&#87;")
			default:
				f.write(string(r))
			}
		}
	}
}

var (
	voidTags  = []string{"meta", "link", "input", "img", "br", "hr", "col", "source", "wbr"}
	blockTags = []string{"p", "li", "ul", "ol", "tr", "td", "section", "h1", "h2", "h3", "table", "div"}
)

func (f *formatter) element(node *html.Node) {
	isRoomy := slices.Contains(blockTags, node.Data) && !showsWhiteSpace(node) && f.sometimes()
	if isRoomy {
		f.write("\n  ")
	}
	name := node.Data
	if f.sometimes() {
		name = strings.ToUpper(name)
	}
	isImplied := node.Data == "tbody" && len(node.Attr) == 0 && node.Parent.FirstChild == node.Parent.LastChild
	if isImplied && f.sometimes() {
		f.children(node)
		return
	}
	f.write("<" + name)
	attributes := slices.Clone(node.Attr)
	if f.sometimes() {
		slices.Reverse(attributes)
	}
	for _, each := range attributes {
		f.attribute(each)
	}
	f.write(">")
	if slices.Contains(voidTags, node.Data) {
		return
	}
	if node.Data == "pre" || node.Data == "textarea" {
		f.write("\n")
	}
	f.children(node)
	f.write("</" + name + ">")
}

func (f *formatter) attribute(a html.Attribute) {
	space, quote, value := " ", `"`, a.Val
	if f.sometimes() {
		space, quote = "\n    ", "'"
	}
	if classes := strings.Fields(value); a.Key == "class" && f.sometimes() {
		slices.Reverse(classes)
		value = strings.Join(classes, "  ")
	}
	if a.Key == "style" && f.sometimes() {
		value = strings.ReplaceAll(value, ":", " : ") + ";"
	}
	f.write(space + a.Key + "=" + quote + html.EscapeString(value) + quote)
}

func attribute(node *html.Node, name string) string {
	for _, each := range node.Attr {
		if each.Key == name {
			return each.Val
		}
	}
	return ""
}
