package compare_test

import (
	"testing"

	"github.com/lavish-editor/lavish/internal/page/changes"
	"github.com/lavish-editor/lavish/internal/page/compare"
	"github.com/lavish-editor/lavish/internal/page/document"
	"github.com/lavish-editor/lavish/internal/review"
)

func FuzzAPlacementLiesInThePage(f *testing.F) {
	f.Add(
		"<h1 id=a>One two</h1><ul><li>three four<li>five</ul>", "<ul><li>five<li>three, four</ul><h1 id=a>One</h1>", 3,
		0, 5, "three", "#a",
	)
	f.Fuzz(func(t *testing.T, before, after string, element, offset, length int, quote, selector string) {
		to := document.Parse("a.html", []byte(after))
		alignment := compare.Align(document.Parse("a.html", []byte(before)), to)
		changes.OfPage(alignment, nil)
		for _, kind := range []review.AnchorKind{review.AnchorElement, review.AnchorText} {
			// A page's script can make up any of these.
			placed := alignment.Place(review.Target{
				Kind: kind, Element: element, Offset: offset, Length: length, Quote: quote, Selector: selector,
			})
			if placed.Element < 0 || placed.Element >= len(to.Elements) {
				t.Fatalf("got %+v", placed)
			}
			if start, end := compare.SpanOf(placed, to); start < 0 || end > len(to.Text) {
				t.Errorf("got %+v", placed)
			}
		}
	})
}
