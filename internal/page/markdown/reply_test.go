package markdown_test

import (
	"slices"
	"strings"
	"testing"

	"golang.org/x/net/html"

	"github.com/lavish-editor/lavish/internal/page/markdown"
)

func TestRendersTheSubsetAndLeavesTheRestAsText(t *testing.T) {
	const outside = `" target="_blank" rel="noopener noreferrer">`
	for source, want := range map[string]string{
		"a\nb\n\nc":                   "<p>a<br>b</p><p>c</p>",
		"## Plan":                     `<p class="lead"><strong>Plan</strong></p>`,
		"- a\n- b\n\n3. c":            `<ul><li>a</li><li>b</li></ul><ol start="3"><li>c</li></ol>`,
		"**b** *i* `<c>`":             "<p><strong>b</strong> <em>i</em> <code>&lt;c&gt;</code></p>",
		"```\n<b>\n```":               "<pre><code>&lt;b&gt;</code></pre>",
		"[a](https://example.com/?a)": `<p><a href="https://example.com/?a` + outside + "a</a></p>",
		"see http://example.com/x.": `<p>see <a href="http://example.com/x` + outside +
			"http://example.com/x</a>.</p>",
		"[a](javascript:alert(1))":  "<p>[a](javascript:alert(1))</p>",
		"me@example.com":            "<p>me@example.com</p>",
		"![alt](pic.png)":           "<p>![alt](pic.png)</p>",
		"<script>alert(1)</script>": "<p>&lt;script&gt;alert(1)&lt;/script&gt;</p>",
		"| a | b |\n|---|---|":      "<p>| a | b |<br>|---|---|</p>",
		"> quoted":                  "<p>&gt; quoted</p>",
		"    indented":              "<p>indented</p>",
		"[name]: https://example.com/": `<p>[name]: <a href="https://example.com/` + outside +
			"https://example.com/</a></p>",
	} {
		if got := strings.ReplaceAll(markdown.Reply(source), "\n", ""); got != want {
			t.Errorf("%q\n got %s\nwant %s", source, got, want)
		}
	}
}

func FuzzReplyHoldsOnlyHarmlessMarkup(f *testing.F) {
	for _, seed := range []string{
		`[a](http://x/"onclick="y)`, "```\"><img>\nx", "[![a](http://x/a.png)](http://x)", "<http://x>", "[a](<b>)",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, source string) {
		for tokens := html.NewTokenizer(strings.NewReader(markdown.Reply(source))); tokens.Next() != html.ErrorToken; {
			token := tokens.Token()
			harmless := strings.Fields("p br strong em ul ol li pre code a")
			if token.Type != html.TextToken && !slices.Contains(harmless, token.Data) {
				t.Fatalf("rendered %s", token)
			}
			for _, attribute := range token.Attr {
				web := attribute.Key == "href" && strings.HasPrefix(strings.ToLower(attribute.Val), "http")
				if !web && !slices.Contains(strings.Fields("class start target rel"), attribute.Key) {
					t.Fatalf("rendered %s", token)
				}
			}
		}
	})
}

func TestRunawayMarkupStaysText(t *testing.T) {
	nested := markdown.Reply(strings.Repeat("- ", 5000) + "end")
	if lists := strings.Count(nested, "<ul>"); lists > 16 || !strings.Contains(nested, "- - end") {
		t.Errorf("got %d nested lists", lists)
	}
	starred := markdown.Reply(strings.Repeat("*a* ", 5000) + "\n\n*next*")
	if !strings.Contains(starred, "*a* *a*") || !strings.Contains(starred, "<em>next</em>") {
		t.Errorf("got %s", starred[len(starred)-80:])
	}
}
