package document_test

import (
	"strings"
	"testing"

	"github.com/lavish-editor/lavish/internal/page/document"
)

func fileName(isMarkdown bool) string {
	if isMarkdown {
		return "a.md"
	}
	return "a.html"
}

func FuzzEveryReaderOfAPage(f *testing.F) {
	f.Add("<title>T</title><style>html{background:red}</style><body><p id=a class='b'>x &amp; y"+
		"<pre class=mermaid>\n  a --> b<br></pre><svg><text>z", false)
	f.Add("# T\n\n- [x] a[^1]\n\n```mermaid\na\n```\n\n> [!NOTE]\n> b\n\n[^1]: c", true)
	f.Fuzz(func(t *testing.T, source string, isMarkdown bool) {
		name := fileName(isMarkdown)
		doc := document.Parse(name, []byte(source))
		_, _ = doc.Title(), document.SelfPaintWarning(name, []byte(source))
		document.NativeWindowsPath(source)
		for i := 1; i < len(doc.Elements); i++ {
			if tag := doc.StartTag(i); tag.End > len(doc.Source) {
				t.Errorf("tag %d ends outside the page", i)
			}
			doc.Attributes(i)
		}
		for _, diagram := range doc.Diagrams() {
			if doc.DiagramAsWritten(diagram.Element) == "" {
				t.Error("a diagram has no source")
			}
		}
		for _, block := range doc.Blocks() {
			for _, word := range block.Words {
				if !block.Wordless && doc.Text[word.Offset:word.End()] != word.Text {
					t.Errorf("%q is not at its offset", word.Text)
				}
			}
		}
		if outline := doc.Outline(nil); strings.Count(outline, "\n") >= len(doc.Elements) {
			t.Errorf("the outline has more lines than the page has elements:\n%s", outline)
		}
	})
}

func FuzzRetypingChangesOnlyThoseWords(f *testing.F) {
	f.Add("<p>a&nbsp;<b>old</b> c", "<i> & new", false)
	f.Add("| h |\n|-|\n| old |\n", "*x* | y", true)
	f.Fuzz(func(t *testing.T, source, retyped string, isMarkdown bool) {
		name := fileName(isMarkdown)
		doc := document.Parse(name, []byte(source))
		start := strings.Index(doc.Text, "old")
		if start < 0 {
			return
		}
		if written, err := doc.Rewrite(name, []byte(source), start, start+3, "old", retyped); err == nil {
			want := doc.Text[:start] + document.Squeeze(retyped) + doc.Text[start+3:]
			if got := document.Parse(name, written).Text; got != want {
				t.Errorf("got %q, want %q", got, want)
			}
		}
	})
}
