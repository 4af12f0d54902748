package served_test

import (
	"fmt"
	"os"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/lavish-editor/lavish/internal/page/served"
)

// siteOf serves the files, with plan.html as the entry. They are dated an hour back, like files that nobody is editing.
func siteOf(t testing.TB, files map[string]string) *served.Folder {
	site := served.New(folder(t, files), "plan.html", t.TempDir())
	for name := range files {
		setTime(t, site.Path(name), time.Now().Add(-time.Hour))
	}
	return site
}

func setTime(t testing.TB, path string, when time.Time) {
	t.Helper()
	if err := os.Chtimes(path, when, when); err != nil {
		t.Fatal(err)
	}
}

func save(t testing.TB, site *served.Folder, name, content string) {
	t.Helper()
	if err := os.WriteFile(site.Path(name), []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
}

// checkNamed takes names that are separated by spaces.
func checkNamed(t testing.TB, site *served.Folder, want bool, names string) {
	t.Helper()
	for name := range strings.FieldsSeq(names) {
		if got := site.IsNamed(name); got != want {
			t.Errorf("IsNamed(%q) = %v, want %v", name, got, want)
		}
	}
}

// This table is what a guest may read. A change to it changes who can see a person's files.
var namedCases = map[string]struct {
	files          map[string]string
	named, refused string
}{
	"attributes": {
		files: map[string]string{"plan.html": `<img src=a.png srcset="b.png 1x, c%2Bd.png 2x">
			<video poster="e.jpg?v=1#t"></video><object data=f.pdf></object><my-chart src=g.json></my-chart>
			<link rel=preload imagesrcset="h.png 2x"><svg><use xlink:href="i.svg#x"/></svg>`},
		named: "plan.html a.png b.png c+d.png e.jpg f.pdf g.json h.png i.svg",
	},
	"words that only mention a file": {
		files: map[string]string{"plan.html": `<p title=a.csv data-file=b.csv>see "c.csv"</p><!-- <img src=d.png> -->
			<code>fetch("e.json")</code><style>/* url(f.png) */ a::after { content: "g.png" }</style>
			<script>label = "h.csv"; row.src = "i.json"; sample = '<iframe src="j.html">' // fetch("k.json")
			</script>`},
		refused: "a.csv b.csv c.csv d.png e.json f.png g.png h.csv i.json j.html k.json",
	},
	"addresses that lead elsewhere": {
		files: map[string]string{"plan.html": `<img src=/a.png><img src=//example.com/b.png>
			<img src=https://example.com/c.png><img src=file:d.png>`},
		refused: "a.png b.png c.png d.png example.com/b.png",
	},
	"links, folders and Markdown": {
		files: map[string]string{
			"plan.html":       `<a href=docs>docs</a><a href=more/>more</a>`,
			"docs/index.html": `<a href=../notes.md>notes</a><a href=../plan.html>back</a>`,
			"more/index.html": `<img src=b.png>`,
			"notes.md":        "![a](img/a.png) and `c.png`",
			"unlinked.html":   `<img src=d.png>`,
		},
		named:   "docs docs/ docs/index.html more/ more/b.png notes.md img/a.png",
		refused: "c.png unlinked.html d.png b.png",
	},
	"styles": {
		files: map[string]string{
			"plan.html":  `<link rel=stylesheet href=css/a.css><p style="background: url('p.png')">`,
			"css/a.css":  `@import "b.css"; a { background: image-set("c.png" 1x), url(../d.svg) }`,
			"css/b.css":  `@font-face { src: url(f.woff2) }`,
			"d.svg":      `<svg><image href="e.png"/></svg>`,
			"unused.css": `a { background: url(g.png) }`,
		},
		named:   "p.png css/b.css css/c.png d.svg e.png css/f.woff2",
		refused: "c.png g.png",
	},
	"a script imports from its own folder and fetches from the page's": {
		files: map[string]string{
			"plan.html": `<script type=module src=js/main.ts></script>`,
			"js/main.ts": `import { a } from "./a"; import("./b.js"); fetch("c.json")
				a(new URL("d.png", import.meta.url))
				image.src = "e.png"; box.innerHTML = '<img src="f.png">'
				fetch("g.json?v=" + now); fetch("h.json" + x)`,
			"js/a.tsx": `export const a = () => <p>it's {fetch("i.csv")}</p>`,
			"js/b.ts":  "",
		},
		named:   "js/a js/a.tsx js/b.js js/b.ts c.json js/d.png e.png f.png g.json i.csv",
		refused: "js/c.json d.png h.json",
	},
	"a worker fetches from its own folder": {
		files: map[string]string{
			"plan.html": `<script type=module>
				new Worker("js/a.js"); new Worker(new URL("js/b.js", import.meta.url))</script>`,
			"js/a.js": `importScripts("c.js"); fetch("d.json")`,
			"js/b.js": `fetch("e.json")`,
		},
		named:   "js/a.js js/b.js js/c.js js/d.json js/e.json",
		refused: "c.js d.json e.json",
	},
	"import maps": {
		files: map[string]string{"plan.html": `<script type=importmap>
			{"imports": {"a": "./a.js", "lib/": "./v/"}}</script>
			<script type=module>import "lib/b.js"; import "c.js"</script>`},
		named:   "a.js v/b.js",
		refused: "lib/b.js c.js v/other.js",
	},
	"a base address, and a frame's own markup": {
		files: map[string]string{
			"plan.html": `<base href=img/><img src=a.png><iframe srcdoc="<img src=b.png>"></iframe>`,
		},
		named:   "img/a.png img/b.png",
		refused: "a.png img/",
	},
	"a base address on another site": {
		files:   map[string]string{"plan.html": `<base href=https://example.com/><img src=a.png>`},
		refused: "a.png",
	},
	"a page that may not be served names nothing": {
		files: map[string]string{
			"plan.html":       `<a href=.private/a.html>a</a>`,
			".private/a.html": `<img src=../b.png>`,
		},
		refused: "b.png",
	},
}

func TestNamesWhatPagesLoadAndNothingElse(t *testing.T) {
	for name, each := range namedCases {
		t.Run(name, func(t *testing.T) {
			site := siteOf(t, each.files)
			checkNamed(t, site, true, each.named)
			checkNamed(t, site, false, each.refused)
		})
	}
}

func TestASaveChangesWhatIsNamedAtOnce(t *testing.T) {
	site := siteOf(t, map[string]string{
		"plan.html": `<a href=next.html>next</a><a href=later.html>later</a>`,
		"next.html": `<link rel=stylesheet href=a.css>`,
		"a.css":     `a { background: url(old.png) }`,
	})
	checkNamed(t, site, true, "old.png")
	checkNamed(t, site, false, "new.png late.png")

	save(t, site, "a.css", `a { background: url(new.png) }`)
	checkNamed(t, site, false, "old.png")
	checkNamed(t, site, true, "new.png")

	save(t, site, "later.html", `<img src=late.png>`)
	checkNamed(t, site, true, "late.png")

	if err := os.Remove(site.Path("next.html")); err != nil {
		t.Fatal(err)
	}
	checkNamed(t, site, false, "new.png a.css")

	save(t, site, "plan.html", "no links")
	checkNamed(t, site, false, "late.png later.html")
}

func TestTwoSavesWithTheSameTimeAndSizeAreToldApart(t *testing.T) {
	site := siteOf(t, map[string]string{"plan.html": ""})
	now := time.Now()
	save(t, site, "plan.html", `<img src=a.png>`)
	setTime(t, site.Path("plan.html"), now)
	checkNamed(t, site, true, "a.png")

	save(t, site, "plan.html", `<img src=b.png>`)
	setTime(t, site.Path("plan.html"), now)
	checkNamed(t, site, false, "a.png")
	checkNamed(t, site, true, "b.png")
}

func TestAFileStaysNamedWhileAnyPageNamesIt(t *testing.T) {
	site := siteOf(t, map[string]string{
		"plan.html": `<a href=a.html>a</a><a href=b.html>b</a>`,
		"a.html":    `<img src=shared.png>`,
		"b.html":    `<img src=shared.png>`,
	})
	checkNamed(t, site, true, "shared.png")
	save(t, site, "a.html", "")
	checkNamed(t, site, true, "shared.png")
}

func TestManyGoroutinesMayAskWhileAFileIsSaved(t *testing.T) {
	site := siteOf(t, gallery(20, 20))
	var readers sync.WaitGroup
	for range 8 {
		readers.Go(func() {
			for i := range 20 {
				checkNamed(t, site, true, fmt.Sprintf("thumbs/%d.png", i))
				checkNamed(t, site, false, "private.csv")
			}
		})
	}
	for i := range 20 {
		save(t, site, "pages/0.html", fmt.Sprintf("<img src=%d.png>", i))
	}
	readers.Wait()
	checkNamed(t, site, true, "pages/19.png")
}

// Allocations stand in for time here: looking at the index or its pages again would add some for each link.
func TestAskingForAThumbnailCostsTheSameHoweverManyPagesAreLinked(t *testing.T) {
	cost := func(pages int) float64 {
		site := siteOf(t, gallery(pages, 1))
		return testing.AllocsPerRun(10, func() { checkNamed(t, site, true, "thumbs/0.png") })
	}
	few, many := cost(3), cost(300)
	if many > 2*few {
		t.Errorf("it allocates %v times beside 300 links, and %v times beside 3", many, few)
	}
}

// gallery returns an index that links to pages and shows thumbnails.
func gallery(pages, thumbnails int) map[string]string {
	files := map[string]string{}
	var index strings.Builder
	for i := range pages {
		name := fmt.Sprintf("pages/%d.html", i)
		files[name] = `<a href=../plan.html>Back</a>` + strings.Repeat("<p>Some words.</p>", 50)
		fmt.Fprintf(&index, "<a href=%s>Page %d</a>\n", name, i)
	}
	for i := range thumbnails {
		name := fmt.Sprintf("thumbs/%d.png", i)
		files[name] = "an image"
		fmt.Fprintf(&index, "<img src=%s>\n", name)
	}
	files["plan.html"] = index.String()
	return files
}

// BenchmarkOpenALargeIndex opens 300 thumbnails of an index with 1,500 links, from a folder that remembers nothing yet.
func BenchmarkOpenALargeIndex(b *testing.B) {
	const thumbnails = 300
	root, private := siteOf(b, gallery(1500, thumbnails)).Path("."), b.TempDir()
	for _, reader := range []string{"owner", "guest"} {
		b.Run(reader, func(b *testing.B) {
			for b.Loop() {
				site := served.New(root, "plan.html", private)
				for i := range thumbnails {
					name := fmt.Sprintf("thumbs/%d.png", i)
					if reader == "guest" {
						checkNamed(b, site, true, name)
					}
					checkServed(b, site, true, name)
				}
			}
		})
	}
}

// BenchmarkRefuseAFileOfALargeIndex measures the slowest answer, for which every page has to be looked at again.
func BenchmarkRefuseAFileOfALargeIndex(b *testing.B) {
	site := siteOf(b, gallery(1500, 300))
	checkNamed(b, site, false, "private.csv")
	for b.Loop() {
		checkNamed(b, site, false, "private.csv")
	}
}
