package changes_test

import (
	"fmt"
	"strings"
	"testing"
)

func expectList(t *testing.T, name, before, after string, want ...string) {
	t.Helper()
	if got := describeAll(listOf(name, before, after)); got != strings.Join(want, "\n") {
		t.Errorf("%q:\n got %s\nwant %s", after, got, strings.Join(want, "\n"))
	}
}

// table takes rows whose cells are parted by spaces.
func table(rows ...string) string {
	rule := strings.TrimSpace(strings.Repeat("- ", len(strings.Fields(rows[0]))))
	lines := append([]string{rows[0], rule}, rows[1:]...)
	return "|" + strings.ReplaceAll(strings.Join(lines, "|\n|"), " ", "|") + "|\n"
}

func TestCellsArePairedByColumn(t *testing.T) {
	before := table("Feature Free Pro", "SSO Yes No", "Audit No No")
	expect := func(after string, want ...string) {
		t.Helper()
		expectList(t, "plan.md", before, after, want...)
	}
	expect(table("Feature Free Pro", "SSO No Yes", "Audit No No"),
		"3 changed Cell [-Yes] [+No]", "3 changed Cell [-No] [+Yes]")
	expect(table("Feature Free Team Pro", "SSO Yes No Soon", "Audit No Yes No"),
		"1 added Column “Team” [+Team · No · Yes]", "3 changed Cell [-No] [+Soon]")
	expect(table("Feature Pro", "SSO Yes", "Audit No"),
		"1 removed Column “Free” [-Free · Yes · No]", "3 changed Cell [-No] [+Yes]")
	expect(table("Feature Pro Free", "SSO No Yes", "Audit No No"),
		"1 moved Column “Pro” (place: after header cell “Free” > after header cell “Feature”)")
	expect(table("Feature Basic Team Pro", "SSO Yes Yes No", "Audit No Yes No"),
		"1 changed Header cell [-Free] [+Basic]", "1 added Column “Team” [+Team · Yes · Yes]")
}

func TestEachFlippedValueIsOneEntry(t *testing.T) {
	for n := range 200 {
		random, flips := seeded(n), 0
		before, after := []string{"Feature A B C D"}, []string{"Feature A B C D"}
		for _, name := range []string{"SSO", "Audit", "Export", "Backup"} {
			was, is := name, name
			for range 4 {
				values, old, fresh := []string{" Yes", " No"}, random.IntN(2), random.IntN(2)
				was, is, flips = was+values[old], is+values[fresh], flips+(old^fresh)
			}
			before, after = append(before, was), append(after, is)
		}
		list := listOf("plan.md", table(before...), table(after...))
		if got := describeAll(list); list.Total != flips || strings.Count(got, "changed Cell") != flips {
			t.Fatalf("%q to %q:\n%s", before, after, got)
		}
	}
}

func TestWhatMovesTogetherIsOneThing(t *testing.T) {
	const title, a, b = "# T\n\n", "## A\n\naa one\n\naa two\n\n", "## B\n\nbb one\n\nbb two\n\nbb three\n\n"
	const moved = "11 moved Section “A” (place: after heading “T” > after section “B”)"
	expectList(t, "plan.md", title+a+b, title+b+a, moved)
	expectList(t, "plan.md", title+a+b, title+b+strings.Replace(a, "two", "two more", 1),
		moved, "15 changed Paragraph [+more]")
	expectList(t, "plan.md", "- a\n- b\n- c\n- d\n- e\n", "- c\n- d\n- e\n- a\n- b\n",
		"4 moved List item “a” and 1 more (place: first > after list item “e”)")
}

func TestASplitOrAJoinIsOneThing(t *testing.T) {
	const whole = "# T\n\nWe ship in *May*. The rest of the team follows in [June](a.md).\n\nEnd.\n"
	pieces := strings.Replace(whole, ". The", ".\n\nThe", 1)
	expectList(t, "plan.md", whole, pieces,
		"3 changed Paragraph “We ship in May.” (split: 1 paragraph > 2 paragraphs)")
	expectList(t, "plan.md", pieces, whole,
		"3 changed Paragraph “We ship in May. The …” (joined: 2 paragraphs > 1 paragraph)")
	expectList(t, "page.html", "<ul><li>Cut. Fold. Glue.</ul>", "<ul><li>Cut.<li>Fold.<li hidden>Glue.</ul>",
		"1 changed List item “Cut.” (split: 1 list item > 3 list items) (hidden: no > yes)")
	got := describeAll(listOf("plan.md", whole, strings.Replace(pieces, "a.md", "b.md", 1)))
	if strings.Contains(got, "split") {
		t.Errorf("a split hides another address: %s", got)
	}
}

func TestABarIsNamedByItsLabels(t *testing.T) {
	const chart = `<svg><rect x="0" y="60" width="56" height="80" fill="tan"/>
<rect x="80" y="100" width="56" height="40" fill="grey"/>
<text x="28" y="54">2</text><text x="108" y="94">1</text>
<g><text x="28" y="158">Tue</text><text x="108" y="158">Wed</text></g>
<text x="0" y="215">Web</text><rect x="60" y="200" width="90" height="20" fill="blue"/><text x="155" y="215">9</text>`
	check(t, "page.html", chart, []edit{
		{[]string{"tan", "red"}, "1 changed Rectangle “Tue: 2” (fill: tan > red)"},
		{[]string{"grey", "red"}, "2 changed Rectangle “Wed: 1” (fill: grey > red)"},
		{[]string{"blue", "red"}, "5 changed Rectangle “Web: 9” (fill: blue > red)"},
	})
}

func TestCodeInSomethingRemovedKeepsItsLines(t *testing.T) {
	expectList(t, "page.html", "<p>Hi</p><figure><figcaption>Loop</figcaption><pre>\nfor a:\n  b</pre></figure>",
		"<p>Hi</p>", "1 removed Figure “Loop” [-Loop] |-for a: |-  b")
}

func TestARenamedCardIsKnownByItsBody(t *testing.T) {
	card := func(name, body, risk string) string {
		return fmt.Sprintf("<div class=card><h3>Option %s</h3><p>%s</p><span>Risk: %s</span></div>\n", name, body, risk)
	}
	const a, b, c = "Use a queue in Postgres.", "Use a queue in Redis.", "Buy a hosted service."
	expectList(t, "page.html", card("A", a, "MED")+card("B", b, "MED")+card("C", c, "LOW"),
		card("A", b, "MED")+card("B", c, "HIGH"),
		"1 removed Card “Option A” [-Option A · "+a+" Risk: MED]", "1 changed Heading [-B] [+A]",
		"2 changed Label [-LOW] [+HIGH]", "2 changed Heading [-C] [+B]")
}
