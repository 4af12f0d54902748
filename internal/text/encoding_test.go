package text_test

import (
	"strings"
	"testing"

	"github.com/lavish-editor/lavish/internal/text"
)

func TestDecode(t *testing.T) {
	padding := strings.Repeat(" ", 2000)
	const declaresJapanese = "<meta charset=shift_jis>"
	const latinSheet = `@charset "iso-8859-2";`
	for name, each := range map[string]struct {
		content        string
		format         text.Format
		want, encoding string
	}{
		"UTF-8 with a mark":        {"\ufeffé", text.HTML, "é", "utf-8"},
		"UTF-8 after a long start": {padding + "é", text.HTML, padding + "é", "utf-8"},
		"UTF-16":                   {"\xff\xfe\xe9\x00", text.Plain, "é", "utf-16le"},
		"Windows-1252":             {"caf\xe9 \x80", text.Plain, "café €", "windows-1252"},
		"a page's declaration":     {declaresJapanese + "\x93\xfa", text.HTML, declaresJapanese + "日", "shift_jis"},
		"an example in Markdown":   {declaresJapanese + "é", text.Plain, declaresJapanese + "é", "utf-8"},
		"a script of an old page":  {"\x93\xfa", text.LoadedBy("shift_jis"), "日", "shift_jis"},
		"UTF-8 under an old page":  {"日", text.LoadedBy("shift_jis"), "日", "utf-8"},
		"a script of UTF-16 page":  {"é", text.LoadedBy("utf-16le"), "é", "utf-8"},
		"a stylesheet's own rule": {
			latinSheet + "\xb1", text.Stylesheet([]byte(latinSheet), text.UTF8), latinSheet + "ą", "iso-8859-2",
		},
	} {
		got, encoding := text.Decode([]byte(each.content), each.format)
		if got != each.want || encoding != each.encoding {
			t.Errorf("%s: got %q in %s, want %q in %s", name, got, encoding, each.want, each.encoding)
		}
	}
}

func TestEncodeWritesWhatAnEncodingLacksAsAReference(t *testing.T) {
	if got := string(text.Encode("é日", text.Windows1252)); got != "\xe9&#26085;" {
		t.Errorf("got %q", got)
	}
}
