package changes_test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"golang.org/x/net/html"

	"github.com/lavish-editor/lavish/internal/protocol"
	"github.com/lavish-editor/lavish/internal/review"
)

// realPages returns the examples, and the pages that agents wrote if those are beside this checkout.
func realPages(t *testing.T) (sources []string) {
	names, _ := filepath.Glob("../../../examples/*.html")
	others, _ := filepath.Glob("../../../../shared/pages/*.html")
	if len(others) == 0 {
		t.Log("the pages that agents wrote are not beside this checkout, so only the examples are used")
	}
	for _, name := range append(names, others...) {
		content, err := os.ReadFile(name)
		if err != nil {
			t.Fatal(err)
		}
		sources = append(sources, string(content))
	}
	return append(sources, page)
}

func seeded(n int) *rand.Rand {
	seed, _ := strconv.ParseUint(os.Getenv("SEED"), 10, 64)
	return rand.New(rand.NewPCG(seed, uint64(n)))
}

func treeOf(t *testing.T, source string) *html.Node {
	root, err := html.Parse(strings.NewReader(source))
	if err != nil {
		t.Fatal(err)
	}
	return root
}

var keepsWhiteSpace = regexp.MustCompile(`([\w-]+)\s*\{[^}]*white-space:\s*pre`)

// markVerbatim marks the elements that the page's styles show with their white space, so that no formatter touches it.
func markVerbatim(root *html.Node, source string) {
	names := []string{"mermaid"}
	for _, match := range keepsWhiteSpace.FindAllStringSubmatch(source, -1) {
		names = append(names, match[1])
	}
	for node := range root.Descendants() {
		own := append(strings.Fields(attribute(node, "class")), node.Data, attribute(node, "id"))
		isNamed := slices.ContainsFunc(own, func(name string) bool { return slices.Contains(names, name) })
		if node.Type == html.ElementNode && isNamed {
			setAttribute(node, "data-verbatim", "yes")
		}
	}
}

func setAttribute(node *html.Node, name, value string) {
	node.Attr = slices.DeleteFunc(node.Attr, func(a html.Attribute) bool { return a.Key == name })
	node.Attr = append(node.Attr, html.Attribute{Key: name, Val: value})
}

// kindOfEdit changes one element that fits it. The entry must have the kind, and show the mark unless apply says no.
type kindOfEdit struct {
	name  string
	kind  review.ChangeKind
	fits  func(*html.Node) bool
	apply func(node *html.Node, mark string) (shows string)
}

func is(tags ...string) func(*html.Node) bool {
	return func(node *html.Node) bool { return slices.Contains(tags, node.Data) && !showsWhiteSpace(node) }
}

func withText(part string, tags ...string) func(*html.Node) bool {
	return func(node *html.Node) bool {
		first := node.FirstChild
		opensWithText := first != nil && first.Type == html.TextNode
		return is(tags...)(node) && opensWithText && strings.Contains(strings.TrimSpace(first.Data), part)
	}
}

func setting(name, prefix string) func(*html.Node, string) string {
	return func(node *html.Node, mark string) string {
		setAttribute(node, name, attribute(node, name)+prefix+mark)
		return mark
	}
}

func replacing(old, prefix, suffix string) func(*html.Node, string) string {
	return func(node *html.Node, mark string) string {
		text := node.FirstChild.Data
		at := len(text) - len(strings.TrimLeft(text, " \n\t"))
		node.FirstChild.Data = text[:at] + strings.Replace(text[at:], old, prefix+mark+suffix, 1)
		return mark
	}
}

func element(tag, text string) *html.Node {
	node := &html.Node{Type: html.ElementNode, Data: tag}
	if text != "" {
		node.AppendChild(&html.Node{Type: html.TextNode, Data: text})
	}
	return node
}

func nextElement(node *html.Node) *html.Node {
	for node = node.NextSibling; node != nil && node.Type != html.ElementNode; {
		node = node.NextSibling
	}
	return node
}

func textIn(node *html.Node) string {
	var text strings.Builder
	for inner := range node.Descendants() {
		if inner.Type == html.TextNode {
			text.WriteString(strings.Join(strings.Fields(inner.Data), ""))
		}
	}
	return text.String()
}

var anyBox = is("p", "li", "div", "section", "td", "h2", "span", "a", "button", "rect", "table")

var kindsOfEdit = []kindOfEdit{
	{"word", review.Changed, withText(" ", "p", "li", "td", "h1", "h2", "h3", "text"), replacing(" ", " ", " ")},
	{"title", review.Changed, withText("", "title"), replacing("", "", " ")},
	{"attribute", review.Changed, anyBox, setting("data-state", "")},
	{"class", review.Changed, anyBox, setting("class", " ")},
	{"inline style", review.Changed, anyBox, setting("style", ";outline-color:")},
	{"fill", review.Changed, is("rect", "path", "circle"), setting("fill", "")},
	{"link", review.Changed, is("a"), setting("href", "#")},
	{"image", review.Changed, is("img"), setting("src", "?")},
	{"rule", review.Changed, withText("color:", "style"), replacing("color:", "color:", " ")},
	{"script", review.Changed, withText(";", "script"), replacing(";", "; ", "();")},
	{"hidden", review.Changed, func(node *html.Node) bool {
		return anyBox(node) && !slices.ContainsFunc(node.Attr, func(a html.Attribute) bool { return a.Key == "hidden" })
	}, func(node *html.Node, _ string) string {
		setAttribute(node, "hidden", "")
		return "hidden: no > yes"
	}},
	{"level", review.Changed, is("h2", "h3"), func(node *html.Node, _ string) string {
		node.Data = "h5"
		return "> 5"
	}},
	{"joined words", review.Changed, withText(" ", "p", "li"), func(node *html.Node, _ string) string {
		text := node.FirstChild.Data
		words := strings.Fields(text)
		at := strings.Index(text, words[0]) + len(words[0])
		node.FirstChild.Data = text[:at] + strings.TrimLeft(text[at:], " \n\t\u00a0")
		return words[0][len(words[0])-1:] + words[1][:1]
	}},
	{"indentation", review.Changed, withText("\n", "pre"), func(node *html.Node, _ string) string {
		node.FirstChild.Data = strings.Replace(node.FirstChild.Data, "\n", "\n  ", 1)
		return "|+  "
	}},
	{"emphasis", review.Changed, withText(" ", "p", "li"), func(node *html.Node, _ string) string {
		words, underlined := node.FirstChild, element("u", "")
		node.InsertBefore(underlined, words)
		node.RemoveChild(words)
		underlined.AppendChild(words)
		return "underline"
	}},
	{"insertion", review.Added, is("p", "li"), func(node *html.Node, mark string) string {
		node.Parent.InsertBefore(element(node.Data, "Something new, "+mark), node)
		return mark
	}},
	{"wrapper", review.Added, is("p", "ul", "table"), func(node *html.Node, _ string) string {
		wrapper := element("aside", "")
		node.Parent.InsertBefore(wrapper, node)
		node.Parent.RemoveChild(node)
		wrapper.AppendChild(node)
		return "Side note"
	}},
	{"deletion", review.Removed, func(node *html.Node) bool {
		return is("p", "li", "tr", "div")(node) && len(textIn(node)) < 400
	}, func(node *html.Node, _ string) string {
		node.Parent.RemoveChild(node)
		for inner := range node.Descendants() {
			if words := strings.Fields(inner.Data); inner.Type == html.TextNode && len(words) > 0 {
				return words[0]
			}
		}
		return ""
	}},
	{"move", review.Moved, func(node *html.Node) bool {
		next := nextElement(node)
		return is("li", "tr", "section")(node) && next != nil && textIn(next) != textIn(node)
	}, func(node *html.Node, _ string) string {
		parent, next := node.Parent, nextElement(node)
		parent.RemoveChild(node)
		parent.InsertBefore(node, next.NextSibling)
		return "place"
	}},
}

// made is an edit that has been made, in or directly under a parent.
type made struct {
	kindOfEdit
	node, parent *html.Node
	shows        string
}

// isNear reports whether an edit of a node could undo an earlier one, or become one thing with it.
func (m made) isNear(node *html.Node) bool {
	holds := func(outer, inner *html.Node) bool {
		return outer == inner || slices.Contains(slices.Collect(inner.Ancestors()), outer)
	}
	return holds(node.Parent, m.parent) && !is("head", "body")(node.Parent) || holds(node, m.parent) ||
		holds(m.parent, node) && !is("head")(m.parent) || node == m.node
}

// editAtRandom starts with the kind whose turn it is, so that the rare ones are tried too.
func editAtRandom(root *html.Node, random *rand.Rand, turn, count int) (edits []made) {
	for try := 0; len(edits) < count && try < 20*count; try++ {
		kind := kindsOfEdit[random.IntN(len(kindsOfEdit))]
		if try == 0 {
			kind = kindsOfEdit[turn%len(kindsOfEdit)]
		}
		nodes := slices.DeleteFunc(slices.Collect(root.Descendants()), func(node *html.Node) bool {
			return node.Type != html.ElementNode || !kind.fits(node)
		})
		if len(nodes) == 0 {
			continue
		}
		node := nodes[random.IntN(len(nodes))]
		if slices.ContainsFunc(edits, func(earlier made) bool { return earlier.isNear(node) }) {
			continue
		}
		edit := made{kindOfEdit: kind, node: node, parent: node.Parent}
		edit.shows = kind.apply(node, fmt.Sprintf("mark%dx", len(edits)))
		edits = append(edits, edit)
	}
	return edits
}

// Each save makes up to five edits to a real page, and writes it in another style.
func TestRandomEditsAreEachListedAndReformattingIsNot(t *testing.T) {
	sources, tried := realPages(t), map[string]int{}
	saves := 2 * len(kindsOfEdit) * len(sources)
	for n := range saves {
		random, source := seeded(n), sources[n%len(sources)]
		root := treeOf(t, source)
		markVerbatim(root, source)
		before := format(root, random, true)
		edits := editAtRandom(root, random, n/len(sources), n/len(sources)%6)
		after := format(root, random, len(edits) > 0 && random.IntN(2) == 0)

		left := listOf("page.html", before.out.String(), after.out.String()).Changes
		for _, edit := range edits {
			tried[edit.name]++
			lines := after.lines[edit.parent]
			if edit.kind == review.Changed {
				lines = after.lines[edit.node]
			}
			at := slices.IndexFunc(left, func(change protocol.Change) bool {
				isThere := lines[0] <= change.Line && change.Line <= lines[1]+1
				return isThere && change.Kind == edit.kind && strings.Contains(describe(change), edit.shows)
			})
			if at < 0 {
				t.Errorf("save %d: the %s of <%s> %.40q is not listed at lines %v",
					n, edit.name, edit.node.Data, textIn(edit.node), lines)
				continue
			}
			left = slices.Delete(left, at, at+1)
		}
		for _, change := range left {
			t.Errorf("save %d: no edit made %.300s", n, describe(change))
		}
	}
	for _, kind := range kindsOfEdit {
		if tried[kind.name] == 0 {
			t.Errorf("no save changed a %s", kind.name)
		}
	}
}
