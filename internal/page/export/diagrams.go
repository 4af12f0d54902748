package export

import (
	"errors"
	"fmt"
	"html"
	"strings"
	"time"

	"github.com/lavish-editor/lavish/internal/page/diagram"
	"github.com/lavish-editor/lavish/internal/review"
)

const drawingTimeLimit = 10 * time.Second

// A picture has dark lines, and so brings its own paper to a dark page.
const (
	pictureMarkup = `<img src="%s" alt="%s" style="display:block;box-sizing:border-box;max-width:100%%;height:auto;` +
		`margin:auto;padding:8px;border-radius:10px;background:#fff">`
	noticeMarkup = `<span role="note" style="display:block;margin-bottom:.75em;white-space:normal;` +
		`font:italic 14px/1.5 system-ui,sans-serif">This diagram is shown as its Mermaid source, since %s.</span>`
)

var errNoRenderer = errors.New("the Lavish that exported it has no whiteboard to draw it with")

// mentionsMermaid reports whether a script, or its address, may be one that draws the page's diagrams.
func mentionsMermaid(script string) bool {
	return strings.Contains(script, "mermaid") || strings.Contains(script, "Mermaid")
}

// drawDiagrams puts a picture in the place of each Mermaid source, which in a review the whiteboard covered.
// Where it cannot, it says why to both the exporter and the reader.
func (p *page) drawDiagrams() {
	if p.drawsOwnDiagrams {
		return
	}
	for each := range p.doc.AllDiagrams() {
		tag := p.doc.StartTag(each.Element)
		content, start := p.doc.Inner(each.Element)
		picture, err := p.picture(p.rewritten(p.pinned(tag.Start), each.Source, nil))
		if err == nil {
			p.edits = append(p.edits, edit{start, start + len(content), picture})
			continue
		}
		why := review.Clip(strings.TrimSuffix(err.Error(), "."), review.MaxQuoteLength)
		p.edits = append(p.edits, edit{start, start, fmt.Sprintf(noticeMarkup, html.EscapeString(why))})
		if errors.Is(err, errNoRenderer) {
			why = "this Lavish has no whiteboard to draw it with: run `lavish setup whiteboard`"
		}
		ref := reference{written: fmt.Sprintf("diagram %d", each.Index+1), at: p.locate(tag.Start)}
		p.report(diagramSource, ref, "it is shown as its Mermaid source, since "+why)
	}
}

// picture returns an image of a diagram. As an image it runs no script, and the page's styles do not reach into it.
func (x *exporter) picture(source string) (string, error) {
	if x.DiagramScript == nil {
		return "", errNoRenderer
	}
	if x.renderer == nil {
		script, found := x.DiagramScript()
		if !found {
			return "", errNoRenderer
		}
		x.renderer = diagram.NewRenderer(script, drawingTimeLimit)
	}
	svg, err := x.renderer.Draw(source)
	if err != nil {
		return "", err
	}
	if kind, reason := x.charge(int64(len(svg))); kind != "" {
		return "", errors.New(reason)
	}
	address := base64URL("image/svg+xml", []byte(svg))
	return fmt.Sprintf(pictureMarkup, address, html.EscapeString("Diagram: "+source)), nil
}
