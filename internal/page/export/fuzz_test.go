package export

import (
	"os"
	"strings"
	"testing"
)

func FuzzAnExportHoldsNothingFromOutsideItsFolder(f *testing.F) {
	const seedPage = `<link rel=stylesheet href=a.css><img srcset="b.svg 2x, ../secret.txt">` +
		`<svg><use href="b.svg#i"/></svg><script type=module src=a.js></script><script src=a.js></script>`
	f.Add(
		seedPage,
		`@import "a.css" screen; a{background:url(b.svg),image-set("../secret.txt" 1x)}`,
		`import "./a.js"; fetch("../secret.txt"); new URL("b.svg", import.meta.url); /</script>/`,
	)
	options := folder(f, map[string]string{
		"plan.html": "", "b.svg": `<svg><g id=i /></svg>`, "../secret.txt": "s3cr3t-s3cr3t",
	})
	f.Fuzz(func(t *testing.T, page, styles, script string) {
		if strings.Contains(page+styles+script, "s3cr3t") {
			return
		}
		for name, content := range map[string]string{"plan.html": page, "a.css": styles, "a.js": script} {
			if err := os.WriteFile(options.Site.Path(name), []byte(content), 0o600); err != nil {
				t.Fatal(err)
			}
		}
		// Whatever a page holds, it exports: what cannot be inlined is listed, and is never an error.
		result, err := Build(options)
		if err != nil {
			t.Fatal(err)
		}
		exported := string(result.HTML)
		if exported == "" && page != "" {
			t.Error("the export is empty")
		}
		if page == seedPage && !strings.Contains(exported, "data:image/svg+xml") {
			t.Errorf("the seed's image was not inlined: %s", exported)
		}
		if strings.Contains(exported, "s3cr3t") || strings.Contains(exported, "czNjcjN0LXMzY3IzdA") {
			t.Errorf("got %s", exported)
		}
	})
}
