package process

import (
	"strings"
	"testing"
	"unicode/utf8"
)

func FuzzALogIsReadableText(f *testing.F) {
	f.Add("\x1b[1mbold\x1b[0m\r\n10%\r100%\n\x1b]0;title\a\xff\x00")
	f.Fuzz(func(t *testing.T, printed string) {
		if got := readable(printed); !utf8.ValidString(got) || strings.ContainsAny(got, "\x1b\r\x00\a") {
			t.Errorf("got %q", got)
		}
	})
}
