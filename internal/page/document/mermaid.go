package document

import (
	"iter"
	"slices"
	"strings"

	"golang.org/x/net/html"

	"github.com/lavish-editor/lavish/internal/review"
)

// maxDiagrams bounds the whiteboards of one page.
const maxDiagrams = 200

// Diagrams returns the diagrams that can be whiteboards.
func (d *Document) Diagrams() (diagrams []review.Diagram) {
	for diagram := range d.AllDiagrams() {
		if len(diagrams) == maxDiagrams {
			break
		}
		diagrams = append(diagrams, diagram)
	}
	return diagrams
}

// AllDiagrams yields the Mermaid source of each element of that class, as the file has it.
func (d *Document) AllDiagrams() iter.Seq[review.Diagram] {
	return func(yield func(review.Diagram) bool) {
		index := 0
		for i := 1; i < len(d.Elements); i++ {
			if d.Elements[i].inert || !strings.Contains(d.AttributesOf(i), "mermaid") {
				continue
			}
			tag := d.StartTag(i)
			if tag.Foreign || !slices.Contains(strings.Fields(tag.Get("class")), "mermaid") {
				continue
			}
			if source := dedent(d.mermaidIn(tag, d.Elements[i].Last)); source != "" {
				diagram := review.Diagram{
					Index: index, Element: i, Name: tag.Get("id"), Source: source, Hash: review.Digest(source),
				}
				if !yield(diagram) {
					return
				}
				index++
			}
			i = d.Elements[i].Last
		}
	}
}

// DiagramAsWritten is the source of the diagram in an element, with its indentation.
func (d *Document) DiagramAsWritten(element int) string {
	return d.mermaidIn(d.StartTag(element), d.Elements[element].Last)
}

// mermaidIn keeps what looks like a tag, since <br> and <<interface>> are Mermaid too.
// A diagram that is already drawn has no source.
func (d *Document) mermaidIn(tag Tag, last int) string {
	end := len(d.Source)
	if last+1 < len(d.Elements) {
		end = int(d.Elements[last+1].nameEnd)
	}
	var source strings.Builder
	tokens := html.NewTokenizer(strings.NewReader(d.Source[tag.End:end]))
	for kind := tokens.Next(); kind != html.ErrorToken; kind = tokens.Next() {
		raw := string(tokens.Raw())
		name, _ := tokens.TagName()
		switch {
		case kind == html.TextToken:
			source.WriteString(html.UnescapeString(raw))
		case kind == html.EndTagToken && string(name) == tag.Name:
			return source.String()
		case string(name) == "svg":
			return ""
		case kind != html.CommentToken && string(name) != "code" && string(name) != "pre":
			source.WriteString(raw)
		}
	}
	return source.String()
}

func dedent(text string) string {
	lines := strings.Split(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text), "\n")
	indent := len(text)
	for _, line := range lines {
		if content := strings.TrimLeft(line, " \t"); content != "" {
			indent = min(indent, len(line)-len(content))
		}
	}
	for i, line := range lines {
		lines[i] = line[min(indent, len(line)):]
	}
	return strings.TrimSpace(strings.Join(lines, "\n"))
}
