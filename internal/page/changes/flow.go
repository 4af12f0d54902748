package changes

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/lavish-editor/lavish/internal/page/document"
)

// This file reads the text of one box, with the white space that a reader would see.

// gap is what stands before a word.
type gap uint8

const (
	noGap gap = iota
	space
	noBreakSpace
	// An optional gap is a line break between two elements, or the edge of a box. Formatters add and remove those.
	optional
)

func (g gap) readsAs(other gap) bool { return g == other || g == optional || other == optional }

// flow is the text of one box, without that of the boxes in it.
type flow struct {
	// The offsets of the words count from the start of the box's squeezed text. gaps has one for each word.
	words []document.Word
	gaps  []gap
	// written is the text with all its white space.
	written strings.Builder
	// spans has the phrases in it, and the boxes directly in it, in order.
	spans []span

	// These say where reading has got to. afterElement says that only white space has followed an element's end.
	offset       int
	pending      gap
	afterElement bool
	isSeparate   bool
}

// span says that an element holds words[first:end]. A box holds none, and stands before words[first].
type span struct{ element, first, end int }

func (t *tree) flowOf(element int) *flow {
	f := &flow{}
	f.read(t, element)
	return f
}

func (f *flow) read(t *tree, element int) {
	hadLineBreak := false
	for piece := range t.Pieces(element) {
		switch piece.Kind {
		case document.TextPiece:
			f.addText(piece.Text)
			hadLineBreak = strings.Contains(piece.Text, "\n")
		case document.ChildPiece:
			f.isSeparate = f.isSeparate || f.afterElement
			if f.afterElement && hadLineBreak {
				f.pending = optional
			}
			f.addChild(t, piece.Child)
			hadLineBreak = false
		case document.CommentPiece, document.DoctypePiece:
		}
	}
}

func (f *flow) addChild(t *tree, child int) {
	switch t.roles[child] {
	case ignored:
	case implied:
		f.read(t, child)
	case box:
		f.spans = append(f.spans, span{child, len(f.words), len(f.words)})
		f.offset += len(t.TextOf(child))
		f.pending = optional
	case phrase:
		at := len(f.spans)
		f.spans = append(f.spans, span{element: child, first: len(f.words)})
		if t.tagOf(child) == "br" {
			f.pending = optional
			f.written.WriteByte('\n')
		}
		f.read(t, child)
		f.spans[at].end = len(f.words)
	}
	f.afterElement = true
}

func (f *flow) addText(text string) {
	f.written.WriteString(text)
	for word := range document.SplitWords(text, f.offset) {
		at := strings.Index(text, word.Text)
		f.addSpace(text[:at])
		text = text[at+len(word.Text):]
		// Two elements that touch are mostly set apart by their styles, so their words are shown apart.
		word.Spaced = f.pending != noGap || f.isSeparate && startsWord(word.Text)
		f.words, f.gaps = append(f.words, word), append(f.gaps, f.pending)
		f.offset, f.pending, f.afterElement, f.isSeparate = word.End(), noGap, false, false
	}
	f.addSpace(text)
}

func (f *flow) addSpace(white string) {
	switch {
	case strings.Contains(white, "\u00a0"):
		f.pending = noBreakSpace
	case white != "" && f.pending == noGap:
		f.pending = space
	}
}

func startsWord(text string) bool {
	first, _ := utf8.DecodeRuneInString(text)
	return unicode.IsLetter(first) || unicode.IsDigit(first)
}

// textOf returns the words that a span holds.
func (f *flow) textOf(s span) string { return document.Prose(f.words[s.first:s.end]) }

// around shows a word with the one before it, and exactly what stands between them.
func (f *flow) around(word int) string {
	between := map[gap]string{space: " ", noBreakSpace: "&nbsp;", optional: " "}
	return f.words[word-1].Text + between[f.gaps[word]] + f.words[word].Text
}
