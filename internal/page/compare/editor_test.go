package compare_test

import (
	"bytes"
	"cmp"
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"golang.org/x/net/html"

	"github.com/lavish-editor/lavish/internal/page/document"
)

// editor changes a page's tree as an agent would. Nodes keep their identity
// through every edit, which is how the truth is known.
type editor struct {
	*rand.Rand
	root       *html.Node
	vocabulary []string
	// successors maps each element of an item that was replaced in place to its counterpart in the new item.
	successors map[*html.Node]*html.Node
}

func newEditor(t *testing.T, page string, random *rand.Rand) *editor {
	content, err := os.ReadFile(page)
	if err != nil {
		t.Fatal(err)
	}
	root, err := html.Parse(bytes.NewReader(content))
	if err != nil {
		t.Fatal(err)
	}
	e := &editor{Rand: random, root: root}
	for _, text := range texts(root) {
		e.vocabulary = append(e.vocabulary, strings.Fields(text.Data)...)
	}
	return e
}

func elements(root *html.Node) (all []*html.Node) {
	for node := range root.Descendants() {
		if node.Type == html.ElementNode {
			all = append(all, node)
		}
	}
	return all
}

func texts(root *html.Node) (all []*html.Node) {
	for node := range root.Descendants() {
		hasWords := node.Type == html.TextNode && strings.TrimSpace(node.Data) != ""
		if hasWords && !slices.Contains([]string{"style", "script", "title"}, node.Parent.Data) {
			all = append(all, node)
		}
	}
	return all
}

func textOf(nodes []*html.Node) string {
	var text strings.Builder
	for _, node := range nodes {
		text.WriteString(node.Data)
	}
	return text.String()
}

func clone(node *html.Node) *html.Node {
	copied := &html.Node{Type: node.Type, Data: node.Data, DataAtom: node.DataAtom, Namespace: node.Namespace}
	copied.Attr = slices.DeleteFunc(slices.Clone(node.Attr), func(a html.Attribute) bool { return a.Key == "id" })
	for child := range node.ChildNodes() {
		copied.AppendChild(clone(child))
	}
	return copied
}

// render returns the page as the product sees it, and each node's element number.
func (e *editor) render(t *testing.T) (*document.Document, map[*html.Node]int) {
	var out strings.Builder
	if err := html.Render(&out, e.root); err != nil {
		t.Fatal(err)
	}
	doc, numbers := document.Parse("page.html", []byte(out.String())), map[*html.Node]int{}
	for i, node := range elements(e.root) {
		numbers[node] = i + 1
		if !strings.EqualFold(doc.Elements[i+1].Tag, node.Data) {
			t.Fatalf("element %d is %s in the tree and %s in the map", i+1, node.Data, doc.Elements[i+1].Tag)
		}
	}
	return doc, numbers
}

// item picks something that an agent would add, move or delete whole: a paragraph, an item, a row or a card.
func (e *editor) item() *html.Node {
	items := slices.DeleteFunc(elements(e.root), func(node *html.Node) bool {
		size := len(texts(node))
		isItem := slices.Contains([]string{"p", "li", "tr", "div", "section", "details"}, node.Data)
		if !isItem || size == 0 || size > 12 || node.Parent.Data == "thead" {
			return true
		}
		return slices.ContainsFunc(elements(node), func(inner *html.Node) bool { return inner.Data == "h1" })
	})
	return items[e.IntN(len(items))]
}

func (e *editor) word() string { return e.vocabulary[e.IntN(len(e.vocabulary))] }

// reword changes, adds or drops about that share of the words of each longer text.
func (e *editor) reword(node *html.Node, share float64) (changed bool) {
	for _, text := range texts(node) {
		words := strings.Fields(text.Data)
		if len(words) < 4 {
			continue
		}
		for range max(1, int(share*float64(len(words)))) {
			switch at := e.IntN(len(words)); e.IntN(3) {
			case 0:
				words[at] = e.word()
			case 1:
				words = slices.Insert(words, at, e.word())
			default:
				words = slices.Delete(words, at, at+1)
			}
		}
		text.Data, changed = " "+strings.Join(words, " ")+" ", true
	}
	return changed
}

// fresh returns an item of the same form with other words and shapes. In a row or a card, labels that recur on the
// page are kept, up to a third of its text: with more, it would be the same item reworded.
func (e *editor) fresh(like *html.Node) *html.Node {
	made := clone(like)
	all := texts(made)
	for _, node := range elements(made) {
		if node.Namespace == "svg" {
			matrix := fmt.Sprintf("matrix(%d %d %d %d %d %d)",
				e.Uint32(), e.Uint32(), e.Uint32(), e.Uint32(), e.Uint32(), e.Uint32())
			node.Attr = append(node.Attr, html.Attribute{Key: "transform", Val: matrix})
		}
	}
	spare := len(document.Squeeze(textOf(all))) / 3
	for _, text := range all {
		uses := len(slices.DeleteFunc(texts(e.root), func(other *html.Node) bool { return other.Data != text.Data }))
		size := len(document.Squeeze(text.Data))
		isLabel := uses > 1 && text != all[0] && text.Parent.FirstChild == text.Parent.LastChild
		if isLabel && size <= spare {
			spare -= size
			continue
		}
		words := strings.Fields(text.Data)
		for i := range words {
			words[i] = e.word()
		}
		words = append(words, e.word())
		// A single word that is drawn again by chance would be the same item, with a word added.
		words = slices.DeleteFunc(words, func(word string) bool { return word == strings.TrimSpace(text.Data) })
		text.Data = cmp.Or(strings.Join(words, " "), "Other")
	}
	return made
}

func (e *editor) placeAmongSiblings(node, of *html.Node) {
	siblings := slices.Collect(of.Parent.ChildNodes())
	siblings = slices.DeleteFunc(siblings, func(other *html.Node) bool { return other.Data != of.Data })
	sibling := siblings[e.IntN(len(siblings))]
	of.Parent.InsertBefore(node, []*html.Node{sibling, sibling.NextSibling}[e.IntN(2)])
}

func (e *editor) reformat() {
	for _, text := range texts(e.root) {
		text.Data = strings.ReplaceAll(text.Data, " ", []string{" ", "\n    ", "  "}[e.IntN(3)])
	}
}

var edits = []struct {
	name  string
	apply func(*editor)
}{
	{"insert", func(e *editor) { like := e.item(); e.placeAmongSiblings(e.fresh(like), like) }},
	{"delete", func(e *editor) { gone := e.item(); gone.Parent.RemoveChild(gone) }},
	{"replace", func(e *editor) {
		gone := e.item()
		made := e.fresh(gone)
		e.successors = map[*html.Node]*html.Node{gone: made}
		counterparts := elements(made)
		for n, node := range elements(gone) {
			e.successors[node] = counterparts[n]
		}
		gone.Parent.InsertBefore(made, gone)
		gone.Parent.RemoveChild(gone)
	}},
	{"reorder", func(e *editor) {
		moved := e.item()
		mark := &html.Node{Type: html.CommentNode}
		e.placeAmongSiblings(mark, moved)
		moved.Parent.RemoveChild(moved)
		mark.Parent.InsertBefore(moved, mark)
	}},
	{"reword", func(e *editor) { e.reword(e.item(), 0.25) }},
	{"near-twin", func(e *editor) {
		like := e.item()
		if twin := clone(like); e.reword(twin, 0.1) {
			e.placeAmongSiblings(twin, like)
			if e.IntN(2) == 0 {
				e.reword(like, 0.1)
			}
		}
	}},
	{"reformat", (*editor).reformat},
	{"regenerate", func(e *editor) {
		for _, node := range elements(e.root) {
			node.Attr = slices.DeleteFunc(node.Attr, func(a html.Attribute) bool {
				return a.Key == "id" || a.Key == "class"
			})
			if (node.Data == "p" || node.Data == "li") && e.IntN(3) == 0 {
				e.reword(node, 0.15)
			}
		}
		for range 3 {
			if inner := e.item(); inner.Data == "p" || inner.Data == "div" {
				wrapper := &html.Node{Type: html.ElementNode, Data: "article"}
				inner.Parent.InsertBefore(wrapper, inner)
				inner.Parent.RemoveChild(inner)
				wrapper.AppendChild(inner)
			}
		}
		e.reformat()
	}},
}
