package export

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/lavish-editor/lavish/internal/config"
	"github.com/lavish-editor/lavish/internal/page/served"
)

const head = "<!doctype html><meta charset=utf-8>\n"

// folder writes files under a root, in which ROOT stands for the root's own path, and returns how to export plan.html.
func folder(t testing.TB, files map[string]string) Options {
	root, _ := filepath.EvalSymlinks(t.TempDir())
	root = filepath.Join(root, "site")
	for name, content := range files {
		path := filepath.Join(root, name)
		_ = os.MkdirAll(filepath.Dir(path), 0o700)
		if err := os.WriteFile(path, []byte(strings.ReplaceAll(content, "ROOT", root)), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	return Options{
		Site: served.New(root, "plan.html", t.TempDir()),
		Page: "plan.html",
		Caps: config.ExportCaps{AssetBytes: 10 << 20, BundleBytes: 25 << 20},
	}
}

func build(t testing.TB, options Options) (page string, omitted []string) {
	result, err := Build(options)
	if err != nil {
		t.Fatal(err)
	}
	for _, each := range append(result.Unresolved, result.Notices...) {
		_, within, _ := strings.Cut(each.Reason, "(in ")
		summary := fmt.Sprintln(each.Line, each.Kind, filepath.Base(each.Ref), strings.TrimSuffix(within, ")"))
		omitted = append(omitted, strings.TrimSpace(summary))
	}
	return string(result.HTML), omitted
}

func TestASelfContainedPageExportsByteForByte(t *testing.T) {
	for _, source := range []string{
		head + "<P CLASS=a  id='b'>é &amp\r\n<img src=https://example.com/a.png>" +
			"<a href=#top>file:// and profile://a/b</a><img src=''>",
		head + `<style>@import "https://example.com/a.css"; ` +
			`a{fill:url(#g);background:url(data:image/png;base64,AA==)}</style>`,
		head + `<script type=module>import "https://example.com/a.js"; import "bare"; ` +
			`fetch("https://example.com/a.json") // lavish</script><form action=https://example.com>`,
		"\ufeff<p>é", "\xff\xfe<\x00p\x00>\x00\xe9\x00", head + "<p>not UTF-8: \xe9",
		`<meta http-equiv="Content-Type" content="text/html; charset=Shift_JIS"><p>` + "\x93\xfa\x96\x7b",
		`<meta charset="iso-8859-1"><p>plain`,
	} {
		got, omitted := build(t, folder(t, map[string]string{"plan.html": source}))
		if got != source || omitted != nil {
			t.Errorf("%q became %q, %v", source, got, omitted)
		}
	}
}

func TestTheEncodingIsDeclaredAndTrue(t *testing.T) {
	long := "<!--" + strings.Repeat(" ", prescan) + "-->"
	for _, test := range []struct {
		source, want string
		asUTF8       bool
	}{
		{source: "<!doctype html><p>é", want: `<!doctype html><meta charset="utf-8"><p>é`},
		{source: "<p>caf\xe9", want: `<meta charset="utf-8"><p>café`},
		{source: "<meta charset=latin1><p>é", want: `<meta charset="utf-8"><p>é`},
		{source: long + "<p>é", want: "\ufeff" + long + `<meta charset="utf-8"><p>é`},
		{
			source: "<meta charset=latin1>\xe9<img  src=a.gif ALT=b>",
			want:   "<meta charset=latin1>\xe9" + `<img  src="data:image/gif;base64,YQ==" ALT=b>`,
		},
		{source: "<meta charset=latin1>\xe9", want: `<meta charset="utf-8">é`, asUTF8: true},
		{
			source: "<link rel=stylesheet href=a.css><meta charset=utf-8>",
			want:   `<meta charset="utf-8"><style>p{}</style>`,
		},
	} {
		options := folder(t, map[string]string{"plan.html": test.source, "a.gif": "a", "a.css": "p{}"})
		options.AsUTF8 = test.asUTF8
		if got, _ := build(t, options); got != test.want {
			t.Errorf("%q became %q", test.source, got)
		}
	}
}

func TestEverythingLeftOutIsNamedAndNothingPrivateIsRead(t *testing.T) {
	// The page's first line is its head, so these are its lines 2 to 8.
	lines := []string{
		`<img src="missing.png"><img src="/top.png">`,
		`<img src="../outside.png"><img src="%2e%2e/outside.png"><img src="link.png">` +
			`<img src=".hidden/a.png"><script src=".env"></script>`,
		`<video src="large.mp4"></video><img src="half.png"><img src="half.png?again">`,
		`<link rel=stylesheet href=a.css><script type=module src=broken.ts></script><iframe src=plan.html></iframe>`,
		`<script>const label = "private.json"; fetch("data/" + label); fetch(label.trim()); ` +
			`row.src = "rows.csv"</script><form data-src=ok.png>`,
		`<a href="file:///home/me/my notes.txt">file:///home/me/text</a>` +
			`<img src="file://ROOT/ok.png"><img src="file://ROOT/../outside.png">`,
		`<meta http-equiv=Content-Security-Policy content=x><a href=other.html></a>` +
			`<script src=//example.com/a.js></script>`,
	}
	options := folder(t, map[string]string{
		"plan.html":      head + strings.Join(lines, "\n"),
		"../outside.png": "SECRET",
		".hidden/a.png":  "SECRET",
		".env":           "SECRET",
		"private.json":   "SECRET",
		"rows.csv":       "SECRET",
		"ok.png":         "ok",
		"large.mp4":      strings.Repeat("x", 1001),
		"half.png":       strings.Repeat("x", 900),
		"broken.ts":      "let = ;",
		"a.css":          "\n\np { background: url(gone.png) } /* file:///home/me/a.scss */",
	})
	if err := os.Symlink("../outside.png", options.Site.Path("link.png")); err != nil {
		t.Fatal(err)
	}
	options.Caps = config.ExportCaps{AssetBytes: 1000, BundleBytes: 1500}
	page, omitted := build(t, options)
	if diff := cmp.Diff([]string{
		"2 load-failed missing.png", "2 unmapped-root-absolute top.png",
		"3 outside-root outside.png", "3 outside-root outside.png", "3 outside-root link.png",
		"3 load-failed a.png", "3 load-failed .env",
		"4 too-large large.mp4", "4 too-large half.png?again",
		"5 load-failed gone.png a.css line 3", "5 load-failed broken.ts", "5 unsupported-frame plan.html",
		"6 script-reference private.json", "6 script-reference rows.csv", "6 script-reference ok.png",
		"5 file-url-redacted a.scss a.css line 3",
		"6 computed-address data", "6 computed-address label", "6 idle-form form",
		"7 file-url-redacted my notes.txt", "7 file-url-redacted outside.png", "7 file-url-redacted text",
		"8 csp-meta x", "8 local-link other.html",
	}, omitted); diff != "" {
		t.Error(diff)
	}
	for _, private := range []string{"SECRET", "U0VDUkVU", "file:", "notes.txt"} {
		if strings.Contains(page, private) {
			t.Errorf("the export holds %s:\n%s", private, page)
		}
	}
	if !strings.Contains(page, "base64,b2s=") || !strings.Contains(page, `src="https://example.com/a.js"`) {
		t.Errorf("a file URL in the folder, or an address with no scheme, was not rewritten:\n%s", page)
	}
}

func TestImportsThatMultiplyStopAtTheCap(t *testing.T) {
	files := map[string]string{"plan.html": head + `<link rel=stylesheet href=0.css>`}
	for i := range 40 {
		files[fmt.Sprint(i, ".css")] = strings.Repeat(fmt.Sprintf(`@import "%d.css";`, i+1), 10)
	}
	options := folder(t, files)
	options.Caps.BundleBytes = 1 << 20
	page, omitted := build(t, options)
	reported := fmt.Sprint(omitted)
	if len(page) > 8<<20 || !strings.Contains(reported, tooLarge) || !strings.Contains(reported, tooDeep) {
		t.Errorf("%d bytes, %v", len(page), omitted)
	}
}

func TestAnyMarkupExports(t *testing.T) {
	pieces := []string{
		"<img", "<script", "<style", "<link rel=stylesheet", "<svg>", "<use", "<iframe", "<base", "</script>",
		"</style>", ">", "/>", " ", "\n", "=", `"`, "'", "`", "${", "}",
		" src=", " href=", " srcset=", " style=", " srcdoc=", " onclick=", " type=module", " type=importmap",
		"a.css", "a.js", "a.svg#a", "plan.html", "url(", ")", "(", "@import ",
		"import ", "import(", "fetch(", "new URL(", ",", "/", `\`,
		"&quot;", "file:///a/b", "file:", "é", "\x00", "<!--", "import.meta.url", "+",
	}
	options := folder(t, map[string]string{"plan.html": ""})
	rapid.Check(t, func(r *rapid.T) {
		for _, name := range []string{"plan.html", "a.css", "a.js", "a.svg"} {
			text := strings.Join(rapid.SliceOfN(rapid.SampledFrom(pieces), 0, 60).Draw(r, name), "")
			if err := os.WriteFile(options.Site.Path(name), []byte(text), 0o600); err != nil {
				r.Fatal(err)
			}
		}
		if result, err := Build(options); err != nil || !utf8.Valid(result.HTML) {
			r.Fatalf("%q, %v", result.HTML, err)
		}
	})
}

// BenchmarkGrowth exports bundles of an image, a stylesheet and a module for each 12 KB.
func BenchmarkGrowth(b *testing.B) {
	for _, megabytes := range []int{1, 10, 20} {
		files, page := map[string]string{}, strings.Builder{}
		for i := range megabytes << 20 / 12_000 {
			fmt.Fprintf(&page, "<link rel=stylesheet href=%d.css><script type=module src=%[1]d.js></script>\n", i)
			files[fmt.Sprint(i, ".png")] = strings.Repeat("\x89", 8000)
			rule := fmt.Sprintf("p { background: url(%d.png) }", i)
			files[fmt.Sprint(i, ".css")] = rule + strings.Repeat("a { color: red }\n", 120)
			files[fmt.Sprint(i, ".js")] = `import "./0.js";` + strings.Repeat("console.log(1);\n", 120)
		}
		files["plan.html"] = head + page.String()
		options := folder(b, files)
		b.Run(fmt.Sprint(megabytes, "MB"), func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				if _, omitted := build(b, options); omitted != nil {
					b.Fatal(omitted[0])
				}
			}
		})
	}
}
