package compare_test

import (
	"strings"
	"testing"

	"github.com/lavish-editor/lavish/internal/page/compare"
	"github.com/lavish-editor/lavish/internal/page/document"
	"github.com/lavish-editor/lavish/internal/review"
)

// pick reads a page in which ☞ stands before an element's tag, or » and « around a selection.
func pick(marked string) (review.Target, *document.Document) {
	doc := parse(strings.NewReplacer("☞", "", "»", "", "«", "").Replace(marked))
	if before, _, found := strings.Cut(marked, "☞"); found {
		return review.Target{Kind: review.AnchorElement, Element: len(parse(before).Elements)}, doc
	}
	before, rest, _ := strings.Cut(marked, "»")
	quote, _, _ := strings.Cut(rest, "«")
	start, length := len(parse(before).Text), len(document.Squeeze(quote))
	element := doc.Enclosing(start, start+1)
	return review.Target{
		Kind: review.AnchorText, Element: element, Quote: quote,
		Offset: start - doc.Elements[element].TextStart, Length: length,
	}, doc
}

func TestPlace(t *testing.T) {
	const rows = "<table>\n<tr><th>A<td>2 days\n<tr><th>B☞<td>2 days\n</table>"
	for name, c := range map[string]struct {
		before, after string
		status        review.PlacementStatus
		line          int
	}{
		"untouched":           {"☞<p>a</p>", "<p>a</p><p>b</p>", review.PlacedExact, 1},
		"item inserted above": {"<li>a\n☞<li>b", "<li>new\n<li>a\n<li>b", review.PlacedMoved, 3},
		"reformatted": {
			"☞<p>one two</p>", "\n<p class=x>\n  one\n  two\n</p>", review.PlacedMoved, 2,
		},
		"reworded with an id": {
			"☞<p id=a>old</p>", "<p>old</p>\n<p id=a>new</p>", review.PlacedChanged, 2,
		},
		"id that is no longer unique": {"☞<p id=a>old</p>", "<p id=a>x</p>\n<p id=a>y</p>", review.PlacedGone, 0},
		"reworded with no id":         {"☞<p>old</p>", "<p>new</p>", review.PlacedChanged, 1},
		"copied":                      {"☞<p>a</p>", "<p>a</p>\n<p>a</p>", review.PlacedAmbiguous, 0},
		"its twin survives":           {"<p>a</p>\n☞<p>a</p>", "<p>a</p>\n<p>b</p>", review.PlacedChanged, 2},
		"twin in an unchanged parent": {
			"<ul><li>x<li>a</ul>\n<ul><li>y☞<li>a</ul>", "<ul><li>y<li>a</ul>\n<ul><li>x<li>a</ul>",
			review.PlacedMoved, 1,
		},
		"cell in reordered rows": {
			rows, "<table>\n<tr><th>B<td>2 days\n<tr><th>A<td>2 days\n</table>", review.PlacedMoved, 2,
		},
		"cell's value moves to next row": {
			"<tr><th>A☞<td>1\n<tr><th>B<td>2", "<tr><th>A<td>3\n<tr><th>B<td>1", review.PlacedChanged, 1,
		},
		"shape, by its attributes": {
			"<svg><rect x=1 />☞<rect x=2 /></svg>", "<svg>\n<rect x=2 />\n<rect x=1 /></svg>", review.PlacedMoved, 2,
		},
		"words on a later line": {"<p>one\ntwo »three«</p>", "<p>one\ntwo three</p>", review.PlacedExact, 2},
		"words rewrapped": {
			"<p>one »two three«</p>", "<p>zero one\ntwo\nthree</p>", review.PlacedChanged, 2,
		},
		"words written elsewhere too": {
			"<p>retry for »24 hours« at most</p><p>compare a week</p>",
			"<p>retry for 72 hours at most</p>\n<p>compare over 24 hours</p>", review.PlacedChanged, 1,
		},
		"stock phrase in a new section": {
			"<h2>A</h2>☞<p>Later</p><h2>B</h2><p>x</p>", "<h2>A</h2><p>Done</p><h2>B</h2>\n<p>Later</p>",
			review.PlacedChanged, 1,
		},
		"its section renamed": {
			"<h2>A</h2>☞<p>Later</p>", "<h2>B</h2>\n<p>Later</p>", review.PlacedMoved, 2,
		},
		"heading's number handed on": {
			"<h2>Phase 1</h2><p>Migrate</p>☞<h2>Phase 2</h2><p>Billing</p>",
			"<h2>Phase 1</h2><p>Billing</p>\n<h2>Phase 2</h2><p>Retire</p>", review.PlacedChanged, 1,
		},
		"cell changed as a row is added": {
			"<table><tr><td>EU<td>100<td>Pending<tr><td>US<td>200☞<td>Pending</table>",
			"<table><tr><td>US<td>200<td>Approved\n<tr><td>APAC<td>200<td>Pending\n" +
				"<tr><td>EU<td>100<td>Pending</table>",
			review.PlacedChanged, 1,
		},
		"words deleted": {
			"<p>retry for »at most« a day</p>", "<p>retry for a day</p>", review.PlacedGone, 0,
		},
		"ids handed on": {
			"<p id=s1>one</p>\n☞<p id=s2>two</p>", "<p id=s1>zero</p>\n<p id=s2>one</p>\n<p id=s3>two</p>",
			review.PlacedMoved, 3,
		},
		"another item in its place": {
			"<li>Alpha☞<li>Beta<li>Omega", "<li>Alpha<li>Gamma<li>Omega", review.PlacedChanged, 1,
		},
		"regenerated in other tags": {
			"<ul><li>Add the table☞<li>Build the relay that claims rows</ul>",
			"<div><p>Add the table</p>\n<p>Build a relay that claims rows</p></div>", review.PlacedChanged, 2,
		},
		"words replaced": {"<p>for »24« hours</p>", "<p>for 72 hours</p>", review.PlacedChanged, 1},
		"repeated words, same paragraph": {
			"<p>x 24</p>\n<p>y »24«</p>", "<p>y 24</p>\n<p>x 24</p>", review.PlacedMoved, 1,
		},
		"only the other words survive": {
			"<p>x 24</p>\n<p>y »24«</p>", "<p>x 24</p>\n<p>y 72</p>", review.PlacedChanged, 2,
		},
	} {
		target, from := pick(c.before)
		got := compare.Align(from, parse(c.after)).Place(target)
		if got.Status != c.status || got.Line != c.line {
			t.Errorf("%s: got %s on line %d, want %s on line %d", name, got.Status, got.Line, c.status, c.line)
		}
	}
}

func TestPlaceWithOnlyASelectorOrAQuote(t *testing.T) {
	doc := parse("<h1 id=top>Title</h1>\n<p>twice</p>\n<p>twice</p>\n<li>some\nwords here</li>")
	for _, c := range []struct {
		target review.Target
		line   int
	}{
		{review.Target{Selector: "h1#top"}, 1},
		{review.Target{Selector: "#top > b"}, 0},
		{review.Target{Tag: "li", Quote: "some wo…"}, 4},
		{review.Target{Tag: "text", Quote: "words"}, 5},
		{review.Target{Tag: "p", Quote: "twice"}, 0},
		{review.Target{Tag: "p", Element: 99, Offset: -5}, 0},
	} {
		if got := compare.Align(doc, doc).Place(c.target); got.Line != c.line {
			t.Errorf("%+v: got line %d, want %d", c.target, got.Line, c.line)
		}
	}
}
