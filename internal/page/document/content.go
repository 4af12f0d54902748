package document

import (
	"iter"
	"strings"

	"golang.org/x/net/html"

	"github.com/lavish-editor/lavish/internal/text"
)

// This file reads what an element holds as it was written, with the white space and the comments that Text leaves out.

// PieceKind says what a piece of an element's content is.
type PieceKind int

// The kinds of piece.
const (
	TextPiece PieceKind = iota
	CommentPiece
	DoctypePiece
	ChildPiece
)

// Piece is a run of an element's own text, a comment in it, or one of its children.
type Piece struct {
	Kind PieceKind
	// Text has its character references resolved, and its line ends as "\n".
	Text string
	// Child is an index into Elements, and Offset is where the piece starts in Source.
	Child, Offset int
}

// Inner returns the source between an element's tags, and the offset at which that starts.
func (d *Document) Inner(element int) (source string, offset int) {
	e := &d.Elements[element]
	return d.Source[e.tagEnd:e.contentEnd], int(e.tagEnd)
}

// Pieces yields what stands directly inside an element, in order.
func (d *Document) Pieces(element int) iter.Seq[Piece] {
	return func(yield func(Piece) bool) {
		e := &d.Elements[element]
		if e.holdsRawText() {
			yield(d.rawPiece(element))
			return
		}
		at := int(e.tagEnd)
		for child := element + 1; child <= e.Last; child = d.Elements[child].Last + 1 {
			c := &d.Elements[child]
			start := int(c.nameEnd) - len(c.Tag) - 1
			if !d.yieldBetween(at, start, e.foreign, yield) {
				return
			}
			if !yield(Piece{Kind: ChildPiece, Child: child, Offset: start}) {
				return
			}
			at = int(c.contentEnd)
		}
		d.yieldBetween(at, int(e.contentEnd), e.foreign, yield)
	}
}

func (e *Element) holdsRawText() bool {
	switch e.Tag {
	case "script", "style", "title", "textarea", "iframe", "noembed", "noframes", "noscript", "plaintext", "xmp":
		return !e.foreign
	}
	return false
}

var lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n")

// WithPlainLineEnds returns a text with each of its line ends as "\n".
func WithPlainLineEnds(text string) string {
	if !strings.Contains(text, "\r") {
		return text
	}
	return lineEnds.Replace(text)
}

func (d *Document) rawPiece(element int) Piece {
	content, offset := d.Inner(element)
	if tag := d.Elements[element].Tag; tag == "title" || tag == "textarea" {
		content = html.UnescapeString(content)
	}
	return Piece{Text: WithPlainLineEnds(content), Offset: offset}
}

// yieldBetween yields the pieces of a part of Source that has no start tag, and reports whether yield wants more.
func (d *Document) yieldBetween(from, to int, foreign bool, yield func(Piece) bool) bool {
	source := d.Source[from:max(from, to)]
	if rest, found := cutEndTag(source); found {
		from, source = from+len(source)-len(rest), rest
	}
	// Most have no markup, and a tokenizer for each would cost more than all the rest.
	if !strings.Contains(source, "<") {
		return source == "" || yield(Piece{Text: WithPlainLineEnds(html.UnescapeString(source)), Offset: from})
	}
	kinds := map[html.TokenType]PieceKind{
		html.TextToken: TextPiece, html.CommentToken: CommentPiece, html.DoctypeToken: DoctypePiece,
	}
	tokens := html.NewTokenizer(strings.NewReader(source))
	tokens.AllowCDATA(foreign)
	for token := tokens.Next(); token != html.ErrorToken; token = tokens.Next() {
		length := len(tokens.Raw())
		kind, isPiece := kinds[token]
		if isPiece && !yield(Piece{Kind: kind, Text: string(tokens.Text()), Offset: from}) {
			return false
		}
		from += length
	}
	return true
}

// cutEndTag removes a plain end tag from the start of some source.
func cutEndTag(source string) (rest string, found bool) {
	name, rest, isClosed := strings.Cut(source, ">")
	return rest, isClosed && len(name) > 2 && name[:2] == "</" && isLetter(name[2]) && !strings.ContainsAny(name, `"'`)
}

// LacksEndTag reports whether an element needs an end tag, and has none. A browser may then let it run on.
func (d *Document) LacksEndTag(element int) bool {
	e := &d.Elements[element]
	if mayOmitEndTag(e.Tag) || e.tagEnd == e.contentEnd {
		return false
	}
	name, isEndTag := strings.CutPrefix(d.Source[e.contentEnd:], "</")
	return !isEndTag || !strings.EqualFold(name[:skipUntil(name, 0, htmlSpace+"/>")], e.Tag)
}

// SplitWords yields the words of a text that starts at an offset of some squeezed text.
func SplitWords(text string, offset int) iter.Seq[Word] {
	return func(yield func(Word) bool) { splitWords(text, offset, false, yield) }
}

// IsInline reports whether an element's text flows in the lines of its parent.
func (d *Document) IsInline(element int) bool { return d.Elements[element].isInline() }

// IsForeign reports whether an element is SVG or MathML.
func (d *Document) IsForeign(element int) bool { return d.Elements[element].foreign }

// Line is one line of a file.
type Line struct {
	Number int
	Text   string
}

// definition matches the start of a link's or a footnote's definition, and gives the first word after its label.
var definition = text.Regexp(`^ {0,3}\[[^\]]+\]:\s*<?([^\s>]*)`)

// UnusedDefinitions returns the lines of a Markdown file that define a link or a footnote which the page does not
// show. People write comments that way.
func (d *Document) UnusedDefinitions() []Line {
	if !d.rendered || !strings.Contains(d.file, "]:") {
		return nil
	}
	shown, addresses := d.shownLines(), map[string]bool{}
	for i, e := range d.Elements {
		if e.Tag == "a" || e.Tag == "img" {
			tag := d.StartTag(i)
			addresses[tag.Get("href")+tag.Get("src")] = true
		}
	}
	var unused []Line
	for number, rest := 1, d.file; rest != ""; number++ {
		var line string
		line, rest = cutLine(rest)
		if !strings.Contains(line, "]:") || shown[number] {
			continue
		}
		if match := definition().FindStringSubmatch(line); match != nil && !addresses[match[1]] {
			unused = append(unused, Line{Number: number, Text: line})
		}
	}
	return unused
}
