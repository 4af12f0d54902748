package changes_test

import (
	"slices"
	"strings"
	"testing"

	"golang.org/x/net/html"
)

// outline writes the tree that an HTML parser builds, with nothing that any formatter could touch.
func outline(node *html.Node, out *strings.Builder) {
	bare := strings.NewReplacer(" ", "", "\n", "", "\t", "", "\r", "", "\u00a0", "")
	switch isCode := node.Parent != nil && slices.Contains([]string{"script", "style"}, node.Parent.Data); {
	case isCode:
		out.WriteString(lettersOf(node.Data))
	case node.Type == html.TextNode:
		out.WriteString(bare.Replace(node.Data))
	case node.Type == html.ElementNode:
		var attributes []string
		for _, each := range node.Attr {
			attributes = append(attributes, each.Key+"="+lettersOf(each.Val))
		}
		slices.Sort(attributes)
		out.WriteString("<" + node.Data + " " + strings.Join(slices.Compact(attributes), " ") + ">")
	}
	for child := range node.ChildNodes() {
		outline(child, out)
	}
	if node.Type == html.ElementNode {
		out.WriteString("</>")
	}
}

func lettersOf(text string) string {
	return strings.Map(func(r rune) rune {
		if 'a' <= r && r <= 'z' || '1' <= r && r <= '9' {
			return r
		}
		return -1
	}, strings.ToLower(text))
}

// TestAnySlipThatAParserSeesIsListed cuts, copies and overwrites a few bytes anywhere, with no regard for the markup.
func TestAnySlipThatAParserSeesIsListed(t *testing.T) {
	sources := realPages(t)
	outlineOf := func(source string) string {
		var out strings.Builder
		outline(treeOf(t, source), &out)
		return out.String()
	}
	const slips = 600
	seen := 0
	for n := range slips {
		random, before := seeded(n), sources[n%len(sources)]
		at, from := random.IntN(len(before)-12), random.IntN(len(before)-12)
		after := before[:at] + before[from:from+random.IntN(3)*random.IntN(6)] + before[at+random.IntN(12):]
		after = strings.ToValidUTF8(after, "")
		if outlineOf(before) == outlineOf(after) {
			continue
		}
		seen++
		if listOf("page.html", before, after).Total == 0 {
			start := max(at-40, 0)
			t.Errorf("slip %d is not listed:\n%.100q\n%.100q", n, before[start:], after[start:])
		}
	}
	if seen < slips/2 {
		t.Errorf("only %d slips changed a page", seen)
	}
}

func FuzzAnyTwoFilesCanBeCompared(f *testing.F) {
	f.Add(page, strings.ReplaceAll(page, "div", "span"))
	f.Add(plan, strings.ReplaceAll(plan, "\n\n", "\n"))
	f.Fuzz(func(t *testing.T, before, after string) {
		for _, name := range []string{"a.html", "a.md", "a.css", "a.js"} {
			list := listOf(name, before, after)
			if list.Total < len(list.Changes) || before == after && list.Total > 0 {
				t.Errorf("%s: got %+v", name, list)
			}
		}
	})
}
