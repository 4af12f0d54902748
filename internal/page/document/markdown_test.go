package document_test

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/lavish-editor/lavish/internal/page/document"
)

func TestMarkdownElementsHaveLinesOfTheFile(t *testing.T) {
	for name, c := range map[string]struct {
		source string
		want   []string
	}{
		"setext heading":    {"\nTitle\n=====", []string{"h1 2-2 Title"}},
		"wrapped paragraph": {"a\n*b*\nc", []string{"p 1-3 abc", "em 2-2 b"}},
		"nested list": {
			"- a\n  - b\n- c", []string{"ul 1-3 abc", "li 1-2 ab", "ul 2-2 b", "li 2-2 b", "li 3-3 c"},
		},
		"table after a line": {
			"intro\n| a |\n|---|\n| b |",
			[]string{
				"p 1-1 intro", "table 2-4 ab", "thead 2-2 a", "tr 2-2 a", "th 2-2 a", "tbody 2-4 b", "tr 4-4 b",
				"td 4-4 b",
			},
		},
		"fence":          {"```go\n<a>\nb\n```", []string{"pre 1-3 <a>b", "code 1-3 <a>b"}},
		"a tag in prose": {"a <Script> b\n\nc", []string{"p 1-1 a<Script>b", "p 3-3 c"}},
		"raw HTML":       {"<div>\n<b>a</b>\n</div>", []string{"div 1-3 a", "b 2-2 a"}},
		"front matter": {
			"---\na: 1\nb:\n  - 2\n---\nc",
			[]string{"dl 1-4 a1b-2", "dt 2-2 a", "dd 2-2 1", "dt 3-3 b", "dd 3-4 -2", "p 6-6 c"},
		},
		"a rule is not matter": {"---\nwords\n\n---", []string{"hr 1-1", "p 2-2 words", "hr 4-4"}},
		"BOM, CR and a charset": {
			"\uFEFF`<meta charset=gbk>`\r\ré",
			[]string{"p 1-1 <metacharset=gbk>", "code 1-1 <metacharset=gbk>", "p 3-3 é"},
		},
	} {
		all := outline(document.Parse("a.MD", []byte(c.source)))
		const frame = 8 // html, head, two metas, title, style, body and main
		if diff := cmp.Diff(c.want, all[frame:]); diff != "" {
			t.Errorf("%s:\n%s", name, diff)
		}
	}
}

func FuzzMarkdownLinesStayInTheFile(f *testing.F) {
	for _, seed := range []string{
		"# a\n[^1]\n\n[^1]: b", "> [!NOTE]", "> [!TIP]\n> a", "+++\na = 1\n+++", "- [x]\n\t```\n\tb", "a|b\n-|-\n`\\|`",
		"<!--\n",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, source string) {
		doc := document.Parse("a.md", []byte(source))
		lines := 1 + strings.Count(source, "\n") + strings.Count(source, "\r")
		for _, e := range doc.Elements {
			if e.Line < 1 || e.Line > lines || e.EndLine > lines {
				t.Fatalf("%s is on lines %d to %d of %d", e.Tag, e.Line, e.EndLine, lines)
			}
		}
	})
}
