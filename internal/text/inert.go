package text

import (
	"fmt"
	"strings"
	"unicode"
)

// IsControl reports whether a terminal might obey a character: by running a command, breaking the line, or turning the
// text after it around. The marks that only give a direction to their neighbours are part of ordinary writing.
func IsControl(r rune) bool {
	isBreakOrOverride := '\u2028' <= r && r <= '\u202e'
	isIsolate := '\u2066' <= r && r <= '\u2069'
	return unicode.IsControl(r) || isBreakOrOverride || isIsolate
}

// Inert writes each character that a terminal might obey as \uXXXX, which JSON and a quoted TOON string both read back
// as that character. Tabs and line ends stay.
func Inert(text string) string {
	var out strings.Builder
	out.Grow(len(text))
	for at, r := range text {
		isLayout := r == '\t' || r == '\n' || strings.HasPrefix(text[at:], "\r\n")
		if IsControl(r) && !isLayout {
			fmt.Fprintf(&out, `\u%04x`, r)
		} else {
			out.WriteRune(r)
		}
	}
	return out.String()
}
