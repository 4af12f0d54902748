package served_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/lavish-editor/lavish/internal/page/served"
)

// folder writes files under a new folder. Content that starts with "-> " makes a link.
func folder(t testing.TB, files map[string]string) string {
	root, _ := filepath.EvalSymlinks(t.TempDir())
	for name, content := range files {
		path := filepath.Join(root, name)
		err := os.MkdirAll(filepath.Dir(path), 0o700)
		if err != nil {
			t.Fatal(err)
		}
		if target, isLink := strings.CutPrefix(content, "-> "); isLink {
			err = os.Symlink(strings.Replace(target, "$ROOT", root, 1), path)
		} else {
			err = os.WriteFile(path, []byte(content), 0o600)
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	return root
}

func checkServed(t testing.TB, s *served.Folder, want bool, names ...string) {
	t.Helper()
	for _, name := range names {
		file, err := s.Open(name)
		got := err == nil
		if got {
			_ = file.Close()
		}
		if got != want {
			t.Errorf("%s: served is %v (%v)", name, got, err)
		}
	}
}

func TestServesOnlyWhatPagesUse(t *testing.T) {
	root := folder(t, map[string]string{
		"secret.txt":            "",
		"app/.lavish/plan.html": "",
		"app/.lavish/style.css": "",
		"app/.lavish/.env":      "",
		"app/img/a.PNG":         "",
		"app/docs/index.html":   "",
		"app/.git/config.json":  "",
		"app/.hidden.json":      "",
		"app/main.go":           "",
		"app/state/x.json":      "",
		"app/dir.css/x":         "",
		"app/near.png":          "-> img/a.PNG",
		"app/absolute.png":      "-> $ROOT/app/img/a.PNG",
		"app/out.txt":           "-> ../secret.txt",
		"app/env.txt":           "-> .lavish/.env",
		"app/code.txt":          "-> main.go",
		"app/peek":              "-> state",
	})
	s := served.New(filepath.Join(root, "app"), ".lavish/plan.html", filepath.Join(root, "app/state"))
	checkServed(t, s, true, ".lavish/plan.html", ".lavish/style.css", "img/a.PNG", "docs/", "near.png", "absolute.png")
	checkServed(t, s, false, "../secret.txt", "img/../../secret.txt", "/etc/hosts.txt", `..\secret.txt`,
		".lavish/.env", ".git/config.json", ".hidden.json", "main.go", "state/x.json", "peek/x.json",
		"out.txt", "env.txt", "code.txt", "dir.css", "missing.css", "img/", "a\x00.css")
}

func TestInAHomeFolderServesOnlyWhatThePageNames(t *testing.T) {
	home := folder(t, map[string]string{
		"plan.html": `<link href=css/site.css><img srcset="a.png 1x, b%20c.png 2x">` +
			`<script>fetch('./data.json?v=2')</script> see taxes.csv`,
		"css/site.css": `@font-face { src: url(../f.woff2) }`,
		"a.png":        "", "b c.png": "", "data.json": "", "f.woff2": "", "taxes.csv": "", "other.html": "",
	})
	t.Setenv("HOME", home)
	s := served.New(home, "plan.html", filepath.Join(home, ".lavish-axi"))
	checkServed(t, s, true, "plan.html", "css/site.css", "a.png", "b c.png", "data.json", "f.woff2")
	checkServed(t, s, false, "taxes.csv", "other.html")
}
