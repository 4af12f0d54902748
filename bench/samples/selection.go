package samples

import (
	"strings"

	"github.com/lavish-editor/lavish/internal/page/document"
	"github.com/lavish-editor/lavish/internal/review"
)

// Selection returns the target of a person who selects the first place that has some words.
func Selection(doc *document.Document, quote string) review.Target {
	squeezed := document.Squeeze(quote)
	start := strings.Index(doc.Text, squeezed)
	element := doc.Enclosing(start, start+len(squeezed))
	return review.Target{
		Kind: review.AnchorText, Element: element, Quote: quote,
		Offset: start - doc.Elements[element].TextStart, Length: len(squeezed),
	}
}
