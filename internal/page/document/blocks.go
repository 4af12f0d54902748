package document

import (
	"slices"
	"strings"
	"unicode"

	"golang.org/x/net/html"
)

// Block is the unit in which revisions are compared: an element with words of
// its own, or a picture, shape or field, which is known by its attributes.
type Block struct {
	Element int
	Words   []Word
	// Wordless says that Words are attributes, and have no place in Text.
	Wordless bool
}

// Word is a word, a mark of punctuation, or one character of a script written without spaces.
type Word struct {
	Text string
	// Offset is its place in Document.Text, and Spaced says that a space comes before it.
	Offset int
	Spaced bool
}

// End is where the word ends in Document.Text.
func (w Word) End() int { return w.Offset + len(w.Text) }

// Prose joins words as they are read.
func Prose(words []Word) string {
	var prose strings.Builder
	for i, word := range words {
		if word.Spaced && i > 0 {
			prose.WriteByte(' ')
		}
		prose.WriteString(word.Text)
	}
	return prose.String()
}

// Blocks returns the document's blocks, in the order of their start tags.
func (d *Document) Blocks() []Block {
	words := make([][]Word, len(d.Elements))
	var scratch []Word // so that a block's words are allocated once, at their size
	last := -1
	for _, piece := range d.textLines {
		text := d.Source[piece.start:piece.end]
		if !piece.literal {
			text = html.UnescapeString(text)
		}
		owner := d.BlockOf(piece.element)
		scratch = appendWords(scratch[:0], text, piece.offset, piece.spaced || owner != last)
		words[owner], last = append(words[owner], scratch...), owner
	}
	blocks := make([]Block, 0, len(d.Elements))
	for i := range d.Elements {
		if own := words[i]; own != nil {
			blocks = append(blocks, Block{Element: i, Words: own})
		} else if e := &d.Elements[i]; !e.inert && e.isWordless() {
			meaning, _ := d.Attributes(i)
			blocks = append(blocks, Block{Element: i, Words: appendWords(nil, e.Tag+" "+meaning, 0, true), Wordless: true})
		}
	}
	return blocks
}

func appendWords(words []Word, text string, offset int, spaced bool) []Word {
	start := -1
	flush := func(end int) {
		if start >= 0 {
			words = append(words, Word{Text: text[start:end], Offset: offset, Spaced: spaced})
			offset, start, spaced = offset+end-start, -1, false
		}
	}
	alone := false
	for at, r := range text {
		joins := r < 0x2e80 && (unicode.IsLetter(r) || unicode.IsDigit(r) || r > unicode.MaxLatin1 && unicode.IsMark(r))
		if alone || !joins {
			flush(at)
		}
		if alone = !joins; isSpace(r) {
			spaced = true
		} else if start < 0 {
			start = at
		}
	}
	flush(len(text))
	return words
}

// BlockOf returns the element in whose lines an element's text flows.
func (d *Document) BlockOf(element int) int {
	for element > 0 && d.Elements[element].isInline() {
		element = d.Elements[element].Parent
	}
	return element
}

func (e *Element) isInline() bool {
	switch e.Tag {
	case "a", "abbr", "b", "bdi", "bdo", "br", "cite", "code", "data", "del", "dfn", "em", "font", "i", "ins", "kbd", "mark", "q", "s",
		"samp", "small", "span", "strong", "sub", "sup", "time", "tspan", "u", "var", "wbr":
		return true
	}
	return false
}

func (e *Element) isWordless() bool {
	if e.foreign {
		return slices.Contains([]string{"rect", "circle", "ellipse", "line", "polyline", "polygon", "path", "use", "image"}, e.Tag)
	}
	return slices.Contains([]string{"img", "input", "video", "audio", "canvas", "iframe", "hr", "textarea"}, e.Tag)
}

// Attributes returns an element's attributes in one form however they were
// written: those that only style it, and the others.
func (d *Document) Attributes(element int) (meaning, styling string) {
	tokens := html.NewTokenizer(strings.NewReader("<x" + d.AttributesOf(element)))
	tokens.Next()
	var meanings, styles []string
	for _, attribute := range tokens.Token().Attr {
		switch attribute.Key {
		case "class", "style", "fill", "stroke", "stroke-width":
			styles = append(styles, attribute.Key+"="+Squeeze(attribute.Val))
		default:
			meanings = append(meanings, attribute.Key+"="+strings.Join(strings.Fields(attribute.Val), " "))
		}
	}
	slices.Sort(meanings)
	slices.Sort(styles)
	return strings.Join(meanings, " "), strings.Join(styles, " ")
}
