package compare

import (
	"strings"

	"github.com/lavish-editor/lavish/internal/page/document"
)

// inlineMarkup describes a block's links and formatting. Spans only style it.
func (s *side) inlineMarkup(i int) string {
	var markup strings.Builder
	element := s.blocks[i].Element
	for inner := element + 1; inner <= s.Elements[element].Last; inner++ {
		if s.BlockOf(inner) != element {
			inner = s.Elements[inner].Last
		} else if tag := s.Elements[inner].Tag; tag != "span" && tag != "br" {
			meaning, _ := s.Attributes(inner)
			markup.WriteString("<" + tag + " " + meaning + ">" + s.TextOf(inner))
		}
	}
	return markup.String()
}

// markup is a page's tags and attributes, by what they are for.
type markup struct{ styles, scripts, others []string }

func markupOf(doc *document.Document) (m markup) {
	for i := 1; i < len(doc.Elements); i++ {
		meaning, styling := doc.Attributes(i)
		if styling != "" {
			m.styles = append(m.styles, doc.TextOf(i), styling)
		}
		switch tag := doc.Elements[i].Tag; tag {
		case "link", "style":
			m.styles = append(m.styles, meaning)
		case "script":
			m.scripts = append(m.scripts, meaning)
		case "html", "head", "body", "tbody": // A formatter may write out the ones that were implied.
		default:
			m.others = append(m.others, tag, meaning)
		}
	}
	return m
}
