package document_test

import (
	"testing"

	"github.com/lavish-editor/lavish/internal/page/document"
)

func TestWindowsSpellingsOfOnePathAgree(t *testing.T) {
	for want, spellings := range map[string][]string{
		`C:\x\a b.html`: {
			`C:\x\a b.html`, `c:/x/a b.html`, `/c/x/a b.html`, `/cygdrive/c/x/a b.html`, `/mnt/C/x/a b.html`,
			`\\?\c:\x\a b.html`,
		},
		`\\box\c\a.html`:  {`//box/c/a.html`, `\\?\UNC\box\c\a.html`},
		`c\a.html`:        {`c/a.html`},
		`\docs\a.html`:    {`/docs/a.html`},
		`\mnt\disk\a.htm`: {`/mnt/disk/a.htm`},
	} {
		for _, spelling := range spellings {
			if got := document.NativeWindowsPath(spelling); got != want {
				t.Errorf("%s became %s, want %s", spelling, got, want)
			}
		}
	}
}
