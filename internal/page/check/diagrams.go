package check

import (
	"errors"
	"time"

	"github.com/lavish-editor/lavish/internal/page/diagram"
	"github.com/lavish-editor/lavish/internal/review"
)

const diagramTimeLimit = 10 * time.Second

// CheckDiagrams adds the Mermaid diagrams that a review would show as an error. script is the whiteboard's renderer.
func (r *Report) CheckDiagrams(page *Page, script string) {
	renderer := diagram.NewRenderer(script, diagramTimeLimit)
	for _, each := range page.doc.Diagrams() {
		_, err := renderer.Draw(each.Source)
		if err == nil {
			continue
		}
		if errors.Is(err, diagram.ErrTooSlow) {
			const detail = "the diagrams from here on were not checked, since they take too long to draw"
			r.Errors = append(r.Errors, Error{Kind: kindIncomplete, Line: page.lineOf(each.Element), Detail: detail})
			return
		}
		if len(r.Errors) >= maxErrors {
			return
		}
		detail := review.Clip(err.Error(), 2*review.MaxQuoteLength)
		r.Errors = append(r.Errors, Error{Kind: kindDiagram, Line: page.lineOf(each.Element), Detail: detail})
	}
}
