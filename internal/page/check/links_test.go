package check

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/lavish-editor/lavish/internal/review"
)

func TestLocalLinksThatLeadNowhereAreErrors(t *testing.T) {
	above, err := filepath.EvalSymlinks(t.TempDir())
	must(t, err)
	browser, folder := launch(t), filepath.Join(above, "site")
	for name, content := range map[string]string{
		"plan.html": `<!doctype html><h1 id="zürich">Plan</h1><a name="old"></a>
<a href="gone.html">1</a> <a href="gone.html?again">2</a>
<a href="#risks">3</a>
<a href="a%20b.md#nowhere">4</a>
<script>document.body.append(Object.assign(document.createElement("a"), { href: "made.html" }))</script>
<a href="a%20b.md?x#second-step">a</a> <a href="docs">b</a> <a href="docs/#routed">c</a> <a href="#zürich">d</a>
<a href="#">e</a> <a href="#top">f</a> <a href="#old">g</a> <a href="">h</a> <a href="data.csv#row=2">i</a>
<a href="mailto:a@example.com">j</a> <a href="https://example.com/gone">k</a> <a href="#:~:text=Plan">l</a>
<a href="LICENSE">o</a>
<a href="handled" onclick="return false">m</a> <template><a href="unused.html">n</a></template>`,
		"a b.md":          "# First\n\n## Second step\n\n[Up](#first)\n\n[Down](#third)\n",
		"routed.html":     `<!doctype html><a href="#settings">Settings</a><script>onhashchange = () => {}</script>`,
		"docs/index.html": `<!doctype html><script>document.write("<p id=routed>")</script>`,
		"far.md":          "[Up](../up.html)\n\n[Folder](empty/)\n\nWords\nand ![a picture](no.png)\n",
		"file.html":       `<!doctype html><a href="file:///notes/plan.html">Plan</a>`,
		"../up.html":      "Up",
		"empty/notes.txt": "",
		"LICENSE":         "Terms",
		"data.csv":        "a,b",
	} {
		path := filepath.Join(folder, name)
		must(t, os.MkdirAll(filepath.Dir(path), 0o700))
		must(t, os.WriteFile(path, []byte(content), 0o600))
	}
	for name, want := range map[string][]string{
		"plan.html": {
			"link 2 gone.html does not exist",
			"link 3 #risks names no id in this page",
			"link 4 #nowhere names no id in a b.md",
			"link 0 made.html does not exist",
		},
		"a b.md":      {"link 7 #third names no id in this page"},
		"routed.html": nil,
		"far.md": {
			"file 6 no.png does not exist",
			"link 1 ../up.html is above the served folder: check and open the page with --root " + above,
			"link 3 empty/index.html does not exist",
		},
		"file.html": {"link 1 file:///notes/plan.html cannot be followed from a review: write it as a relative path"},
	} {
		var got []string
		for _, found := range browser.checkFile(t, filepath.Join(folder, name), review.Desktop).Errors {
			line := 0
			if found.Line != nil {
				line = *found.Line
			}
			got = append(got, fmt.Sprint(found.Kind, " ", line, " ", found.Detail))
		}
		if !slices.Equal(got, want) {
			t.Errorf("%s: got %q, want %q", name, got, want)
		}
	}
}
