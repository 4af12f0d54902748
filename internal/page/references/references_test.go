package references_test

import (
	"path"
	"slices"
	"testing"

	"github.com/lavish-editor/lavish/internal/page/document"
	"github.com/lavish-editor/lavish/internal/page/references"
)

func TestAnAddressIsReadAsABrowserReadsIt(t *testing.T) {
	for _, each := range []struct{ written, want string }{
		{" a.png?v=1#top ", "docs/a.png"},
		{`img\a%20b.png`, "docs/img/a b.png"},
		{"100%.png", "docs/100%.png"},
		{"../up/", "up/index.html"},
		{"/root.png", "/root.png"},
		{"#top", ""},
		{"//example.com/a.png", ""},
		{"HTTPS://example.com", ""},
	} {
		if got := references.Parse(each.written).NameIn("docs"); got != each.want {
			t.Errorf("%q names %q, want %q", each.written, got, each.want)
		}
	}
}

// An export cuts the text at these offsets, and a folder looks these names up.
func FuzzReferencesLieInTheirTextAndHaveCleanNames(f *testing.F) {
	f.Add(`<img src=a.png srcset="b/../c.png 2x, d%20e.png"><style>a{b:url(f.svg#g)}</style>`)
	f.Add("import './a.js'; fetch(`b.json?${c}`); new Worker(new URL('w.js', import.meta.url)); /'/")
	f.Fuzz(func(t *testing.T, source string) {
		located := slices.Concat(
			references.InStyle(source), references.InScript(source).References,
			references.InSrcset(source), references.InMarkup(source),
		)
		for _, found := range located {
			if found.Start < 0 || found.End < found.Start || found.End > len(source) {
				t.Errorf("%+v is not within %d bytes", found, len(source))
			}
		}
		for _, found := range references.ListPage(document.Parse("plan.html", []byte(source))) {
			name := references.Parse(found.Address).NameIn("docs")
			if name != "" && name != path.Clean(name) {
				t.Errorf("%q names %q", found.Address, name)
			}
		}
	})
}
