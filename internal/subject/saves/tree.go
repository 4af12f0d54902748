package saves

import (
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"
)

// maxTreeFolders keeps a huge folder cheap: the nearest ones are watched, and the rest are not.
const maxTreeFolders = 256

// treeDelay gathers a burst of changes, such as a build's, into one report.
const treeDelay = 50 * time.Millisecond

type tree struct {
	watcher *Watcher
	root    string
	timer   *time.Timer

	// growing guards folders, which is nil once the tree is stopped.
	growing sync.Mutex
	folders map[string]func()

	mu      sync.Mutex
	changes map[string]bool
}

// Tree calls changed with the paths that change in root and the folders under
// it, other than hidden ones and node_modules. It finds them in the background.
func (w *Watcher) Tree(root string, changed func(paths []string)) (stop func()) {
	t := &tree{watcher: w, root: root, folders: map[string]func(){}, changes: map[string]bool{}}
	t.timer = stoppedTimer(func() {
		t.mu.Lock()
		paths := slices.Collect(maps.Keys(t.changes))
		clear(t.changes)
		t.mu.Unlock()
		t.prune(paths)
		inNewFolders := t.grow(slices.DeleteFunc(slices.Clone(paths), isSkipped))
		changed(append(paths, inNewFolders...))
	})
	go t.grow([]string{root})
	return func() { go t.stop() }
}

func (t *tree) record(path string) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if len(t.changes) == 0 {
		t.timer.Reset(treeDelay)
	}
	t.changes[path] = true
}

// grow watches those of the paths that are new folders, breadth first. It
// returns a sample of the files in them, which were written before anyone watched.
func (t *tree) grow(queue []string) (found []string) {
	const sampleSize = 1000
	t.growing.Lock()
	defer t.growing.Unlock()
	for ; len(queue) > 0 && t.folders != nil && len(t.folders) < maxTreeFolders; queue = queue[1:] {
		dir := queue[0]
		if t.folders[dir] != nil || dir != t.root && !isFolder(dir) {
			continue
		}
		t.folders[dir] = t.watcher.listen(dir, anyFile, t.record)
		entries, _ := os.ReadDir(dir) // An unreadable folder has nothing to watch.
		for _, entry := range entries {
			if path := filepath.Join(dir, entry.Name()); entry.IsDir() && !isSkipped(path) {
				queue = append(queue, path)
			} else if len(found) < sampleSize {
				found = append(found, path)
			}
		}
	}
	return found
}

// prune lets go of the folders that went with these paths, or enough builds would use up the limit.
func (t *tree) prune(paths []string) {
	t.growing.Lock()
	defer t.growing.Unlock()
	for _, path := range paths {
		if t.folders[path] == nil || isFolder(path) {
			continue
		}
		for dir, stop := range t.folders {
			if dir == path || strings.HasPrefix(dir, path+string(filepath.Separator)) {
				stop()
				delete(t.folders, dir)
			}
		}
	}
}

func isFolder(path string) bool {
	info, err := os.Lstat(path)
	return err == nil && info.IsDir()
}

func isSkipped(path string) bool {
	name := filepath.Base(path)
	return strings.HasPrefix(name, ".") || name == "node_modules"
}

func (t *tree) stop() {
	t.growing.Lock()
	defer t.growing.Unlock()
	for _, stop := range t.folders {
		stop()
	}
	t.folders = nil
	t.timer.Stop()
}
