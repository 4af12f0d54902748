package markdown_test

import (
	"bytes"
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/renderer/html"

	"github.com/lavish-editor/lavish/bench/samples"
	"github.com/lavish-editor/lavish/internal/page/markdown"
)

func bodyOf(page *markdown.Page) string {
	_, body, _ := strings.Cut(page.HTML, "<main>\n")
	return strings.TrimSuffix(body, "</main></body></html>\n")
}

func lineOf(t *testing.T, page *markdown.Page, words string) int {
	t.Helper()
	offset := strings.Index(page.HTML, words)
	if offset < 0 {
		t.Fatalf("the page lacks %q", words)
	}
	return page.LineAt(offset)
}

// Tables, footnotes and link definitions take a faster path than goldmark's own, which must give the same page.
func TestPagesRenderAsGoldmarkAloneWould(t *testing.T) {
	const table = "| a | b |\n|:--|--:|\n"
	titledLinks := "[first][0] and [last][399]\n\n"
	for i := range 400 {
		titledLinks += fmt.Sprintf("[%d]: %d.html\n  \"Title %d\"\n", i, i, i)
	}
	files := map[string]string{
		"a table with no rows":         table,
		"rows too short and too long":  table + "| 1 |\n| 1 | 2 | 3 |\n",
		"a table after a line":         "intro\n" + table + "| 1 | 2 |\n\nafter\n",
		"a table in a quote":           "> a | b\n> -|-\n> 1 | 2\n",
		"a table in a list":            "- a | b\n  --|--\n  1 | 2\n- next\n",
		"a header of the wrong width":  "| a | b | c |\n|---|---|\n| 1 | 2 |\n",
		"pipes in code and beside it":  table + "| `a\\|b` | c\\|d |\n\n`e\\|f`\n",
		"a link and a note in a cell":  table + "| [x] y [z] | w[^n] |\n\nv[^m]\n\n[z]: z.html\n[^m]: M\n[^n]: N\n",
		"a footnote cited twice":       "a[^1] b[^1]\n\n[^1]: one\n",
		"a footnote never cited":       "a[^1]\n\n[^1]: one\n[^2]: two\n",
		"a footnote never defined":     "a[^1] b[^2]\n\n[^1]: one\n",
		"a footnote defined twice":     "a[^1]\n\n[^1]: one\n[^1]: other\n",
		"a footnote cited by another":  "a[^2]\n\n[^1]: one\n[^2]: two[^1]\n[^3]: three[^4]\n[^4]: four\n",
		"a footnote after a shout":     "a![^1]\n\n[^1]: one\n",
		"a footnote that ends in code": "a[^1]\n\n[^1]: one\n\n        code\n",
		"bare addresses":               "www.a.com (https://b.org/c_d) *e_f@g.net* snake_case_word\n",
		"much code in one paragraph":   strings.Repeat("`a` ", 1000),
		"titles on their own lines":    titledLinks + "and then some words\n",
	}
	for _, sample := range samples.Markdown {
		files["many batches of "+sample.Name] = string(sample.Make(2500, 1))
	}
	reference := goldmark.New(
		goldmark.WithExtensions(extension.GFM, extension.Footnote),
		goldmark.WithRendererOptions(html.WithUnsafe()),
	)
	for name, file := range files {
		var want bytes.Buffer
		if err := reference.Convert([]byte(file), &want); err != nil {
			t.Fatal(err)
		}
		if diff := cmp.Diff(want.String(), bodyOf(markdown.RenderPage(file))); diff != "" {
			t.Errorf("%s:\n%s", name, diff)
		}
	}
}

func TestEveryRowOfALongTableKeepsItsLine(t *testing.T) {
	const rows, firstLine = 2500, 3
	page := markdown.RenderPage(string(samples.MarkdownTable.Make(rows, 1)))
	for row := range rows {
		if got := lineOf(t, page, fmt.Sprintf("<td>service-%d<", row)); got != firstLine+row {
			t.Fatalf("row %d is on line %d", row, got)
		}
	}
}

func TestAFileTooDenseToFormatSaysSoAndHidesNothing(t *testing.T) {
	// Each short row is padded to the header's width, which would make ten million cells.
	const columns, rows = 2000, 5000
	header := strings.Repeat("|a", columns) + "\n" + strings.Repeat("|-", columns) + "\n"
	page := markdown.RenderPage("---\nby: me\n---\n" + header + strings.Repeat("row\n", rows) + "the <end>\n")
	body := bodyOf(page)
	if !strings.Contains(body, "<td>row</td>") {
		t.Error("its start is not formatted")
	}
	if !strings.Contains(body, "The rest of this file is shown as it was written") {
		t.Error("it does not say why the rest is plain")
	}
	if got := strings.Count(body, "row"); got != rows {
		t.Errorf("it shows %d of %d rows", got, rows)
	}
	if got, want := lineOf(t, page, "the &lt;end&gt;"), 3+2+rows+1; got != want {
		t.Errorf("its last words are on line %d, want %d", got, want)
	}
}

func TestALongAddressUsedManyTimesCannotMakeAHugePage(t *testing.T) {
	const uses = 1000
	file := strings.Repeat("[use][long]\n\n", uses) + "[long]: " + strings.Repeat("a", 1<<20)
	body := bodyOf(markdown.RenderPage(file))
	if len(body) > 40<<20 {
		t.Errorf("the page has %d MB", len(body)>>20)
	}
	linked, asText := strings.Count(body, ">use</a>"), strings.Count(body, "[use][long]")
	if linked == 0 || linked+asText != uses {
		t.Errorf("of %d uses, %d are links and %d are text", uses, linked, asText)
	}
}

func TestLargeFilesOfOrdinaryDensityAreFormattedWhole(t *testing.T) {
	for _, sample := range samples.Markdown {
		if _, plain := markdown.CutAtMemoryLimit(string(sample.Make(sample.Full, 1))); plain != "" {
			t.Errorf("%s: %d bytes are left plain", sample.Name, len(plain))
		}
	}
}
