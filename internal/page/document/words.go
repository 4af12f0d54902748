package document

import (
	"iter"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Word is a word, a mark of punctuation, or one character of a script written without spaces.
type Word struct {
	Text string
	// Offset is its place in Document.Text, and Spaced says that a space comes before it.
	Offset int
	Spaced bool
}

// End is where the word ends in Document.Text.
func (w Word) End() int { return w.Offset + len(w.Text) }

// WordsOf yields a block's words in reading order. Those of a wordless block are its tag and attributes.
func (d *Document) WordsOf(block BlockText) iter.Seq[Word] {
	return func(yield func(Word) bool) {
		if block.Wordless {
			splitWords(d.describe(block.Element), 0, true, yield)
		}
		for n, index := range block.lines {
			line := d.textLines[index]
			followsOtherBlock := n == 0 || block.lines[n-1] != index-1
			if !splitWords(d.unescaped(line), int(line.offset), line.spaced || followsOtherBlock, yield) {
				return
			}
		}
	}
}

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

// splitWords yields each word of a text that starts at an offset, and reports whether yield wants more.
func splitWords(text string, offset int, spaced bool, yield func(Word) bool) bool {
	for text != "" {
		r, length := utf8.DecodeRuneInString(text)
		if isSpace(r) {
			spaced, text = true, text[length:]
			continue
		}
		length = max(length, wordLength(text))
		if !yield(Word{Text: text[:length], Offset: offset, Spaced: spaced}) {
			return false
		}
		offset, spaced, text = offset+length, false, text[length:]
	}
	return true
}

// wordLength returns how many bytes at the start of a text join into one word.
func wordLength(text string) int {
	for at, r := range text {
		if !joinsWord(r) {
			return at
		}
	}
	return len(text)
}

func joinsWord(r rune) bool {
	const firstUnspacedScript = 0x2e80 // Chinese, Japanese and Korean start here.
	if 'a' <= r && r <= 'z' {
		return true
	}
	return r < firstUnspacedScript && (unicode.IsLetter(r) || unicode.IsDigit(r) || isMark(r))
}

func isMark(r rune) bool { return r > unicode.MaxLatin1 && unicode.IsMark(r) }
