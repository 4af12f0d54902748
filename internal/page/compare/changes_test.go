package compare_test

import (
	"strconv"
	"strings"
	"testing"

	"github.com/lavish-editor/lavish/internal/page/compare"
	"github.com/lavish-editor/lavish/internal/page/document"
	"github.com/lavish-editor/lavish/internal/protocol"
)

func TestChanges(t *testing.T) {
	const page = `<style>p { color: red }</style><h2>Plan</h2><p class="a">Retry for 24 hours, then park it.</p>` +
		`<ul><li>One</li><li>Two</li><li>Three</li></ul><a href="x.html">Link</a><img src="a.png" alt="Chart"><script>go()</script>`
	for _, c := range []struct {
		replace []string
		want    string
	}{
		{[]string{"<li>", "\n  <LI>\n", `"`, "'", "{ color: red }", "{color:red}", ", then", ",\n then"}, ""},
		{[]string{"24", "72"}, "changed p in Plan: Retry for[- 24][+ 72] hours, then park it."},
		{[]string{"<li>Two</li>", "", "</ul>", "<li>Four &amp; more</li></ul>"}, "removed li in Plan: [-Two]; added li in Plan: [+Four & more]"},
		{[]string{"<li>One</li>", "", "</ul>", "<li>One</li></ul>"}, "moved li in Plan: One"},
		{[]string{"a.png", "b.png"}, "changed img in Plan: "},
		{[]string{"red", "blue"}, "styles"},
		{[]string{`class="a"`, `class="b"`}, "styles"},
		{[]string{"go()", "stop()"}, "scripts"},
		{[]string{"x.html", "y.html"}, "changed  in : Link"},
		{[]string{"24", "<b>24</b>", "Two", "Second"}, "changed p in Plan: Retry for 24 hours, then park it.; changed li in Plan: [-Two][+ Second]"},
		{[]string{"<ul>", `<ul title="Steps">`}, "markup"},
	} {
		after := strings.NewReplacer(c.replace...).Replace(page)
		changes := compare.Align(document.Parse("a.html", []byte(page)), document.Parse("a.html", []byte(after))).Changes()
		var got []string
		for _, block := range changes.Blocks {
			line := string(block.Kind) + " " + block.Tag + " in " + block.Section + ": "
			for _, words := range block.Words {
				line += map[protocol.ChangeKind]string{protocol.Kept: words.Text, protocol.Added: "[+" + words.Text + "]", protocol.Removed: "[-" + words.Text + "]"}[words.Kind]
			}
			got = append(got, line)
		}
		for name, set := range map[string]bool{"styles": changes.Styles, "scripts": changes.Scripts, "markup": changes.Markup} {
			if set {
				got = append(got, name)
			}
		}
		if joined := strings.Join(got, "; "); joined != c.want || changes.Total != len(changes.Blocks) {
			t.Errorf("%q:\n got %s\nwant %s", c.replace, joined, c.want)
		}
	}
}

func BenchmarkChanges(b *testing.B) {
	for name, rows := range map[string]int{"100KB": 1500, "1MB": 15_000, "10MB": 150_000} {
		var before, after strings.Builder
		for i := range rows {
			row := "<tr><td>Item " + strconv.Itoa(i) + "</td><td>In stock</td><td>Ships in two days</td></tr>\n"
			before.WriteString(row)
			if i%10 != 0 {
				after.WriteString(strings.Replace(row, "two", "three", i%2))
			}
		}
		from, to := document.Parse("a.html", []byte(before.String())), document.Parse("a.html", []byte(after.String()))
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				compare.Align(from, to).Changes()
			}
		})
	}
}
