package text

import (
	"fmt"
	"strings"
	"unicode"
)

// Inert writes each character that a terminal might obey as \uXXXX, which JSON and a quoted TOON string both read back
// as that character. Tabs and line ends stay.
func Inert(text string) string {
	var out strings.Builder
	out.Grow(len(text))
	for at, r := range text {
		isLayout := r == '\t' || r == '\n' || strings.HasPrefix(text[at:], "\r\n")
		if unicode.IsControl(r) && !isLayout {
			fmt.Fprintf(&out, `\u%04x`, r)
		} else {
			out.WriteRune(r)
		}
	}
	return out.String()
}
