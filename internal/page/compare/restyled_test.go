package compare_test

import (
	"strings"
	"testing"

	"github.com/lavish-editor/lavish/internal/page/compare"
)

func TestAnElementWithNoWordsIsKnownByItsPlace(t *testing.T) {
	// Each case is two pages in which [n] is an element with n in an attribute. The note ends at the second ☞.
	const rows = "<div><span>Backend</span>☞[35]</div><div><span>Frontend</span>[60]</div>"
	const flat = "<h3>Backend</h3>☞[35]<h3>Frontend</h3>[60]"
	cases := map[string][2]string{
		"restyled":              {rows, strings.Replace(rows, "35", "90", 1)},
		"made like its sibling": {rows, strings.Replace(rows, "35", "60", 1)},
		"its row moved": {
			rows, "<div><span>Frontend</span>[60]</div><div><span>Backend</span>☞[90]</div>",
		},
		"its row deleted":        {rows, "<div><span>Frontend</span>[60]</div>"},
		"deleted from its row":   {rows, "<div><span>Backend</span></div><div><span>Frontend</span>[60]</div>"},
		"between headings":       {flat, "<h3>Backend</h3>☞[90]<h3>Frontend</h3>[70]"},
		"deleted with its label": {flat, "<h3>Frontend</h3>[70]"},
		"in a track":             {"<div>Done<div>☞[35]</div></div>", "<div>Done<div>☞[90]</div></div>"},
		"one of a run":           {"[10]☞[35][60]", "[10]☞[90][60]"},
		"deleted from a run":     {"[10]☞[35][60]", "[10][60]"},
	}
	check := func(name, opening, closing string, pages [2]string) {
		written := strings.NewReplacer("[", opening, "]", closing)
		page := func(body string) string { return "<h2>Progress</h2>" + written.Replace(body) + "<p>End.</p>" }
		target, from := pick(page(pages[0]))
		want, to := pick(page(pages[1]) + "☞")
		if !strings.Contains(pages[1], "☞") {
			want.Element = 0
		}
		if got := compare.Align(from, to).Place(target); got.Element != want.Element {
			t.Errorf("%s, %s: on element %d, want %d", name, opening, got.Element, want.Element)
		}
	}
	const bar, barEnd = `<div class=bar style="width:`, `%"></div>`
	for name, pages := range cases {
		check(name, bar, barEnd, pages)
	}
	// A bar's size is a value, which may pass to its neighbour. The others are known by their attributes.
	check("each bar grew", bar, barEnd, [2]string{"☞[35][60]", "☞[60][90]"})
	check("sizes swapped", bar, barEnd, [2]string{"☞[35][60]", "☞[60][35]"})
	cases["deleted, another added"] = [2]string{"☞[35][60]", "[60][90]"}
	cases["reordered"] = [2]string{"☞[35][60]", "[60]☞[35]"}
	for name, pages := range cases {
		check(name, "<img src=", ".png>", pages)
		check(name, "<input value=", ">", pages)
		check(name, "<progress value=", "></progress>", pages)
		check(name, "<svg><rect width=", " /></svg>", pages)
	}
	check("widths swapped", bar, barEnd, [2]string{flat, "<h3>Backend</h3>☞[60]<h3>Frontend</h3>[35]"})
	check("its width passed on", bar, barEnd, [2]string{flat, "<h3>Frontend</h3>[35]"})
	check("a shape", "<rect width=", " />", [2]string{
		"<svg><text>A</text>☞[35]<text>B</text>[60]</svg>", "<svg><text>A</text>☞[90]<text>B</text>[60]</svg>",
	})
}

func TestDeeplyNestedBoxesAreEachFollowedOnce(t *testing.T) {
	const depth = 100
	target, from := pick(strings.Repeat("<div><span>", depth) + "☞<div class=bar>")
	if got := compare.Align(from, parse("<p>Gone</p>")).Place(target); got.Line != 0 {
		t.Errorf("got %+v", got)
	}
}
