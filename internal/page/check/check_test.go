package check

import (
	"bytes"
	"cmp"
	"fmt"
	"image/png"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/lavish-editor/lavish/internal/page/served"
	"github.com/lavish-editor/lavish/internal/review"
)

const sentence = "Every event is written with its payment, and a relay delivers it later, however long that takes."

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func launch(t *testing.T) *Browser {
	if testing.Short() {
		t.Skip("this test drives a browser")
	}
	program, err := Find(os.Getenv("CHROMIUM"))
	must(t, err)
	browser, err := Launch(program, true)
	must(t, err)
	t.Cleanup(browser.Close)
	return browser
}

func serveFile(t *testing.T, file string) *Page {
	file, err := filepath.Abs(file)
	must(t, err)
	file, err = filepath.EvalSymlinks(file)
	must(t, err)
	page, err := Serve(served.New(filepath.Dir(file), filepath.Base(file), t.TempDir()), filepath.Base(file))
	must(t, err)
	return page
}

func (b *Browser) checkFile(t *testing.T, file string, viewport review.Viewport) Result {
	page := serveFile(t, file)
	defer page.Close()
	result, err := b.Check(t.Context(), page, viewport, false)
	must(t, err)
	return result
}

func TestSoundPagesHaveNoFindingAndEachBrokenOneNamesItsCulprit(t *testing.T) {
	cases, err := txtar.ParseFile("testdata/cases.txtar")
	must(t, err)
	browser, file := launch(t), filepath.Join(t.TempDir(), "page.html")
	for _, each := range cases.Files {
		source := `<!doctype html><meta charset="utf-8">` + strings.ReplaceAll(string(each.Data), "WORDS", sentence)
		must(t, os.WriteFile(file, []byte(source), 0o600))
		var got, want []string
		if before, _, broken := strings.Cut(source, "class=culprit"); broken {
			want = []string{fmt.Sprint(path.Dir(each.Name), " on line ", strings.Count(before, "\n")+1)}
		}
		result := browser.checkFile(t, file, review.Mobile)
		for _, issue := range result.Issues {
			got = append(got, fmt.Sprint(issue.Rule, " on line ", *cmp.Or(issue.Line, new(0))))
		}
		if fmt.Sprint(got) != fmt.Sprint(want) || result.Errors != nil {
			t.Errorf("%s: got %v, want %v\n%+v", each.Name, got, want, result)
		}
	}
}

func TestAReportHasEachErrorOnceAndAPictureOfEachViewport(t *testing.T) {
	browser, folder := launch(t), t.TempDir()
	file := filepath.Join(folder, "plan.html")
	must(t, os.WriteFile(file, []byte("<!doctype html><p>Plan</p>\n<script>missing()</script>"), 0o600))
	page := serveFile(t, file)
	defer page.Close()

	report, err := browser.CheckAll(t.Context(), page, []review.Viewport{review.Mobile, review.Desktop}, folder)
	must(t, err)
	if report.Sound() || len(report.Errors) != 1 {
		t.Errorf("want one error, got %+v", report)
	}
	want := []string{filepath.Join(folder, "plan-mobile.png"), filepath.Join(folder, "plan-desktop.png")}
	if !slices.Equal(report.Screenshots, want) {
		t.Errorf("got the pictures %q, want %q", report.Screenshots, want)
	}
	for _, path := range want {
		picture, err := os.ReadFile(path)
		must(t, err)
		_, err = png.DecodeConfig(bytes.NewReader(picture))
		must(t, err)
	}
}

func TestRealPagesHaveNoFinding(t *testing.T) {
	browser := launch(t)
	patterns := []string{"../../../examples/*.html", "../../../examples/*.md", "../../../../shared/pages/*.html"}
	for _, pattern := range patterns {
		t.Run(pattern, func(t *testing.T) {
			files, _ := filepath.Glob(pattern)
			if len(files) == 0 {
				t.Skip("these pages are not beside this checkout")
			}
			for _, file := range files {
				result := browser.checkFile(t, file, review.Desktop)
				if result.Issues != nil || result.Errors != nil {
					t.Errorf("%s: %+v", file, result)
				}
			}
		})
	}
}
