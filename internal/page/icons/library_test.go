package icons

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestFilesPastALimitAreSkippedAndLaterOnesStillRead(t *testing.T) {
	dir := t.TempDir()
	for name, size := range map[string]struct{ items, megabytes int }{
		"a": {1, 10}, "b": {1, 9}, "c": {1, 9}, "d": {1, 9}, "e": {maxItems - 1, 0}, "f": {maxItems - 2, 0},
	} {
		items := strings.TrimSuffix(strings.Repeat(`[{"type":"ellipse"}],`, size.items), ",")
		content := fmt.Sprintf(`{"type":"excalidrawlib","version":1,"library":[%s]}`, items)
		content += strings.Repeat(" ", size.megabytes<<20)
		if err := os.WriteFile(filepath.Join(dir, name+extension), []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	catalog, err := Read(dir)
	want := []Skipped{
		{"a.excalidrawlib", "it is over the limit of 10 MB for a file", "a"},
		{"d.excalidrawlib", "it would pass the limit of 25 MB in all", "d"},
		{"e.excalidrawlib", "its 4999 items would pass the limit of 5000 in all", "e"},
	}
	if diff := cmp.Diff(want, catalog.Skipped); diff != "" || err != nil || len(catalog.Libraries) != 3 {
		t.Errorf("%d libraries, %v\n%s", len(catalog.Libraries), err, diff)
	}
}

func FuzzALibraryIsReadOrSkipped(f *testing.F) {
	f.Add([]byte(`{"type":"excalidrawlib","version":2,` +
		`"libraryItems":[{"name":"a","elements":[{"type":"text","text":"b"}]}],"library":[[{}]]}`))
	dir := f.TempDir()
	f.Fuzz(func(t *testing.T, content []byte) {
		if err := os.WriteFile(filepath.Join(dir, "a"+extension), content, 0o600); err != nil {
			t.Fatal(err)
		}
		if catalog, err := Read(dir); err != nil || len(catalog.Libraries)+len(catalog.Skipped) != 1 {
			t.Errorf("got %+v, %v", catalog, err)
		}
	})
}
