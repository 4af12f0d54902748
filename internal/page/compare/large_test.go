package compare_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/lavish-editor/lavish/bench/samples"
	"github.com/lavish-editor/lavish/internal/page/changes"
	"github.com/lavish-editor/lavish/internal/page/compare"
	"github.com/lavish-editor/lavish/internal/page/document"
	"github.com/lavish-editor/lavish/internal/review"
)

func parse(page string) *document.Document { return document.Parse("page.html", []byte(page)) }

func versionsOf(sample samples.Sample, count int) (from, to *document.Document) {
	return document.Parse(sample.File, sample.Make(count, 1)), document.Parse(sample.File, sample.Make(count, 2))
}

func TestSelectionsFollowTheirLinesThroughALongBlock(t *testing.T) {
	const lines = 2000
	from := document.Parse("page.html", samples.Log.Make(lines, 1))
	to := parse(strings.Replace(string(samples.Log.Make(lines, 2)), "<pre>", "<pre>A new first line\n", 1))
	alignment := compare.Align(from, to)
	for line := 0; line < lines; line += 25 {
		got := alignment.Place(samples.Selection(from, samples.LogEntry(line)))
		start, end := compare.SpanOf(got, to)
		if got.Line != line+2 || to.Text[start:end] != document.Squeeze(samples.LogEntry(line)) {
			t.Errorf("line %d: got %+v", line+1, got)
		}
	}
}

func TestASelectionInALongBlockThatRepeatsItself(t *testing.T) {
	const lines, middle = 3000, 1501
	page := func(every int) *document.Document {
		var text strings.Builder
		for line := 1; line <= lines; line++ {
			if every > 0 && line%every == 0 {
				text.WriteString("failed ")
			}
			text.WriteString("the check ran\n")
		}
		return parse("<pre id=log>" + text.String() + "</pre>")
	}
	target := samples.Selection(page(0), "check")
	target.Offset += (middle - 1) * len("thecheckran")

	if got := compare.Align(page(0), page(200)).Place(target); got.Line != middle {
		t.Errorf("after a few edits: got %+v", got)
	}
	if got := compare.Align(page(0), page(3)).Place(target); got.Status != review.PlacedAmbiguous {
		t.Errorf("after too many edits to follow: got %+v", got)
	}
}

func TestInlinedImagesAreComparedByAllOfTheirData(t *testing.T) {
	page := string(samples.Gallery.Make(3, 1))
	inLastImage := len(page) - 1000
	for name, c := range map[string]struct{ after, want string }{
		"a word beside them": {string(samples.Gallery.Make(3, 2)), "[changed Paragraph]"},
		"one byte of one":    {page[:inLastImage] + "-" + page[inLastImage+1:], "[changed Image]"},
		"only their quotes":  {strings.ReplaceAll(page, `"`, "'"), "[]"},
	} {
		var got []string
		for _, change := range changes.OfPage(compare.Align(parse(page), parse(c.after)), nil).Changes {
			got = append(got, string(change.Kind), strings.Fields(change.Name)[0])
		}
		if fmt.Sprint(got) != c.want {
			t.Errorf("%s: got %v, want %s", name, got, c.want)
		}
	}
}

func TestAPageBeyondComparingSaysSoAndClaimsNothingUntrue(t *testing.T) {
	const kept = "<p>This sentence is long enough to be known anywhere.</p>\n"
	const twins = "<div><p>None yet</p></div>\n<p>None yet</p>\n"
	from := parse(kept + twins + string(samples.RewordedList.Make(200, 1)))
	to := parse(twins + string(samples.RewordedList.Make(200, 2)) + kept)
	if changes.OfPage(compare.Align(from, to), nil).Rewritten {
		t.Fatal("a small page was not compared in detail")
	}

	compare.LimitWork(t, 100_000)
	alignment := compare.Align(from, to)
	list := changes.OfPage(alignment, nil)
	if !list.Rewritten || len(list.Changes) == 0 {
		t.Fatalf("got rewritten: %t, with %d changes", list.Rewritten, len(list.Changes))
	}
	for _, change := range list.Changes {
		if strings.HasPrefix(change.Name, "Paragraph") && change.Kind != review.Moved {
			t.Errorf("a paragraph that is on both pages is listed: %+v", change)
		}
	}
	for element, want := range map[int]review.PlacementStatus{
		1: review.PlacedMoved, 2: review.PlacedAmbiguous, 3: review.PlacedAmbiguous, 7: review.PlacedGone,
	} {
		if got := alignment.Place(review.Target{Kind: review.AnchorElement, Element: element}); got.Status != want {
			t.Errorf("%q: got %s, want %s", from.TextOf(element), got.Status, want)
		}
	}
}

func TestEveryCellOfALargeTableIsFollowed(t *testing.T) {
	from, to := versionsOf(samples.Table, 1000)
	alignment := compare.Align(from, to)
	if changes.OfPage(alignment, nil).Rewritten {
		t.Error("it was not compared in detail")
	}
	for element, e := range from.Elements {
		if e.Tag != "td" {
			continue
		}
		got := alignment.Place(review.Target{Kind: review.AnchorElement, Element: element})
		if got.Element != element {
			t.Fatalf("element %d: got %+v", element, got)
		}
	}
}
