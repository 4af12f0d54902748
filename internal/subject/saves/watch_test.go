package saves

import (
	"os"
	"path/filepath"
	"slices"
	"sync"
	"testing"
	"time"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func write(t *testing.T, path, content string) {
	t.Helper()
	must(t, os.MkdirAll(filepath.Dir(path), 0o700))
	must(t, os.WriteFile(path, []byte(content), 0o600))
}

func eventually(t *testing.T, what string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(20 * time.Second); !holds(); time.Sleep(5 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("this never happened: %s", what)
		}
	}
}

// reports remembers what the files held when they were reported.
type reports struct {
	mu       sync.Mutex
	contents []string
}

func (r *reports) add(paths []string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	for _, path := range paths {
		content, _ := os.ReadFile(path)
		r.contents = append(r.contents, string(content))
	}
}

func (r *reports) await(t *testing.T, content string) {
	t.Helper()
	eventually(t, "a report of "+content, func() bool {
		r.mu.Lock()
		defer r.mu.Unlock()
		return slices.Contains(r.contents, content)
	})
}

func watchFile(t *testing.T, w *Watcher, path string) *reports {
	saved := new(reports)
	t.Cleanup(w.File(path, func() { saved.add([]string{path}) }))
	return saved
}

func TestSavesShowAfterAFolderIsReplaced(t *testing.T) {
	moveAside := func(dir string) error { return os.Rename(dir, dir+".prev") }
	for name, c := range map[string]struct {
		folder  string
		replace func(dir string) error
	}{
		"its folder is moved":    {"app/dist/pages", moveAside},
		"its parent is moved":    {"app/dist", moveAside},
		"an ancestor is moved":   {"app", moveAside},
		"an ancestor is removed": {"app", os.RemoveAll},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			dir := t.TempDir()
			page := filepath.Join(dir, "app/dist/pages/plan.html")
			write(t, page, "first")
			saved := watchFile(t, new(Watcher), page)
			must(t, c.replace(filepath.Join(dir, c.folder)))
			for _, content := range []string{"built again", "saved later"} {
				write(t, page, content)
				saved.await(t, content)
			}
		})
	}
}

func TestATreeFollowsItsReplacement(t *testing.T) {
	t.Parallel()
	w, root, changed := new(Watcher), filepath.Join(t.TempDir(), "app/dist"), new(reports)
	isWatched := func(name string) bool {
		w.mu.Lock()
		defer w.mu.Unlock()
		return w.folders[filepath.Join(root, name)] != nil
	}
	write(t, filepath.Join(root, "old/deep/a.js"), "first")
	t.Cleanup(w.Tree(root, changed.add))
	eventually(t, "the watch of the deepest folder", func() bool { return isWatched("old/deep") })

	must(t, os.Rename(filepath.Dir(root), filepath.Dir(root)+".prev"))
	for _, content := range []string{"built again", "saved later"} {
		write(t, filepath.Join(root, "new/deep/a.js"), content)
		changed.await(t, content)
	}
	eventually(t, "the end of the old folder's watch", func() bool { return !isWatched("old/deep") })
}
