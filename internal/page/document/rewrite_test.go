package document_test

import (
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/lavish-editor/lavish/internal/page/document"
)

func TestRewriteTouchesOnlyTheWordsThatDiffer(t *testing.T) {
	utf16 := func(text string) string {
		encoded, _ := unicode.UTF16(unicode.BigEndian, unicode.UseBOM).NewEncoder().String(text)
		return encoded
	}
	const refused = "refused"
	// The last occurrence of old is the one that is retyped.
	for name, c := range map[string]struct{ file, source, old, retyped, want string }{
		"escapes": {"a.html", "<p>a b</p>", "b", `<i> & "é"`, `<p>a &lt;i&gt; &amp; "é"</p>`},
		"keeps the rest": {
			"a.html", "<p>x&nbsp;&mdash; one\r\n  two &#51;</p>", "x — one two 3", "x — 1 two 3",
			"<p>x&nbsp;&mdash; 1\r\n  two &#51;</p>",
		},
		"two changes": {
			"a.html", "<p>Price is 10&nbsp;EUR &#38; tax today.</p>", "Price is 10 EUR & tax today.",
			"Cost is 10 EUR & tax now.", "<p>Cost is 10&nbsp;EUR &#38; tax now.</p>",
		},
		"line ends":       {"a.html", "\r\n<pre>a</pre>", "a", "b\nc", "\r\n<pre>b\r\nc</pre>"},
		"a repeated word": {"a.html", `<p title="go">go go</p>`, "go", "stop", `<p title="go">go stop</p>`},
		"deletes":         {"a.html", "<p>a b</p>", "b", "", "<p>a </p>"},
		"BOM":             {"a.html", "\uFEFF<p>a</p>", "a", "é", "\uFEFF<p>é</p>"},
		"UTF-16":          {"a.html", utf16("<p>a é</p>"), "é", "日本", utf16("<p>a 日本</p>")},
		"legacy charset": {
			"a.html", "<meta charset=latin1>\xe9 <p>a</p>", "a", "è日", "<meta charset=latin1>\xe9 <p>\xe8&#26085;</p>",
		},
		"across a tag": {"a.html", "<p>a <b>b</b></p>", "a b", "c", refused},
		"Markdown": {
			"a.md", "# T\r\n\r\n- one\r\n  two\r\n", "one two", "one 2", "# T\r\n\r\n- one\r\n  2\r\n",
		},
		"Markdown's marks":  {"a.md", "| h |\n|-|\n| a |\n", "a", "*x* | <y>", "| h |\n|-|\n| \\*x\\* \\| \\<y\\> |\n"},
		"would be a list":   {"a.md", "a\n", "a", "1. b", "1\\. b\n"},
		"in code":           {"a.md", "run `a`\n", "a", "b_*c*", "run `b_*c*`\n"},
		"not in an address": {"a.md", "![](go.png) go\n", "go", "stop", "![](go.png) stop\n"},
		"across emphasis":   {"a.md", "a *b*\n", "a b", "c", refused},
	} {
		doc := document.Parse(c.file, []byte(c.source))
		start := strings.LastIndex(doc.Text, document.Squeeze(c.old))
		got, err := doc.Rewrite(c.file, []byte(c.source), start, start+len(document.Squeeze(c.old)), c.old, c.retyped)
		if err != nil {
			got = []byte(refused)
		}
		if string(got) != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}

func TestDeletingWordsLeavesNoSpareSpace(t *testing.T) {
	for _, c := range []struct{ file, source, want string }{
		{"a.html", "<p>a very big dog</p>", "<p>a big dog</p>"},
		{"a.html", "<p>a very <b>big</b> dog</p>", "<p>a <b>big</b> dog</p>"},
		{"a.html", "<p>a <i>big very</i>dog</p>", "<p>a <i>big </i>dog</p>"},
		{"a.html", "<p>big, not very.</p>", "<p>big, not.</p>"},
		{"a.html", "<p>a very.env</p>", "<p>a .env</p>"},
		{"a.html", "<p>an every day</p>", "<p>an e day</p>"},
		{"a.html", "<p>a\n  very big</p>", "<p>a\n  big</p>"},
		{"a.md", "a very big dog\n", "a big dog\n"},
		{"a.md", "- very big\n", "- big\n"},
		{"a.md", "a very\r\nbig\r\n", "a\r\nbig\r\n"},
		{"a.md", "a very  \nbig\n", "a  \nbig\n"},
		{"a.md", "a\r\nvery\r\nbig\r\n", "a\r\nbig\r\n"},
	} {
		doc := document.Parse(c.file, []byte(c.source))
		start := strings.Index(doc.Text, "very")
		got, err := doc.Rewrite(c.file, []byte(c.source), start, start+len("very"), "very", "")
		if err != nil || string(got) != c.want {
			t.Errorf("%q: got %q and %v, want %q", c.source, got, err, c.want)
		}
	}
}
