package compare_test

import (
	"strings"
	"testing"

	"github.com/lavish-editor/lavish/internal/page/compare"
	"github.com/lavish-editor/lavish/internal/review"
)

func TestChanges(t *testing.T) {
	const page = `<style>p { color: red }</style><h2>Plan</h2><p class="a">Retry for 24 hours, then park it.</p>` +
		`<ul><li>One</li><li>Two</li><li>Three</li></ul><a href="x.html">Link</a>` +
		`<img src="a.png" alt="Chart"><script>go()</script>`
	for _, c := range []struct {
		replace []string
		want    string
	}{
		{[]string{"<li>", "\n  <LI>\n", `"`, "'", "{ color: red }", "{color:red}", ", then", ",\n then"}, ""},
		{[]string{"24", "72"}, "changed p in Plan: Retry for[- 24][+ 72] hours, then park it."},
		{
			[]string{"<li>Two</li>", "", "</ul>", "<li>Four &amp; more</li></ul>"},
			"removed li in Plan: [-Two]; added li in Plan: [+Four & more]",
		},
		{[]string{"<li>One</li>", "", "</ul>", "<li>One</li></ul>"}, "moved li in Plan: One"},
		{[]string{"a.png", "b.png"}, "changed img in Plan: "},
		{[]string{"red", "blue"}, "styles"},
		{[]string{`class="a"`, `class="b"`}, "styles"},
		{[]string{"go()", "stop()"}, "scripts"},
		{[]string{"x.html", "y.html"}, "changed  in : Link"},
		{
			[]string{"24", "<b>24</b>", "Two", "Second"},
			"changed p in Plan: Retry for 24 hours, then park it.; changed li in Plan: [-Two][+ Second]",
		},
		{[]string{"<ul>", `<ul title="Steps">`}, "markup"},
	} {
		after := strings.NewReplacer(c.replace...).Replace(page)
		changes := compare.Align(parse(page), parse(after)).Changes()
		var got []string
		for _, block := range changes.Blocks {
			line := string(block.Kind) + " " + block.Tag + " in " + block.Section + ": "
			for _, words := range block.Words {
				switch words.Kind {
				case review.Added:
					line += "[+" + words.Text + "]"
				case review.Removed:
					line += "[-" + words.Text + "]"
				case review.Kept:
					line += words.Text
				}
			}
			got = append(got, line)
		}
		besides := map[string]bool{"styles": changes.Styles, "scripts": changes.Scripts, "markup": changes.Markup}
		for name, set := range besides {
			if set {
				got = append(got, name)
			}
		}
		if joined := strings.Join(got, "; "); joined != c.want || changes.Total != len(changes.Blocks) {
			t.Errorf("%q:\n got %s\nwant %s", c.replace, joined, c.want)
		}
	}
}
