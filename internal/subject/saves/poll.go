package saves

import (
	"maps"
	"os"
	"path/filepath"
	"slices"
	"time"
)

// A folder is polled at the first interval. One that is large or slow is polled less often, down to the second, so
// that looking takes about one part in restFactor of the time.
const (
	pollInterval        = 300 * time.Millisecond
	longestPollInterval = 3 * time.Second
	restFactor          = 100
)

// stamp is how a file or folder was at one moment. It is nil for one that did not exist.
type stamp struct{ info os.FileInfo }

func stampOf(path string) *stamp {
	info, err := os.Stat(path)
	if err != nil {
		return nil
	}
	// Windows reads a file's identity only when it is first compared, and by then the path may name another.
	os.SameFile(info, info)
	return &stamp{info}
}

// stampsOf returns those of the named files that exist. anyFile stands for all in the folder.
func stampsOf(dir string, names []string) map[string]*stamp {
	if slices.Contains(names, anyFile) {
		entries, _ := os.ReadDir(dir) // A folder that cannot be read has nothing to show.
		names = nil
		for _, entry := range entries {
			names = append(names, entry.Name())
		}
	}
	stamps := map[string]*stamp{}
	for _, name := range names {
		if found := stampOf(filepath.Join(dir, name)); found != nil {
			stamps[name] = found
		}
	}
	return stamps
}

// matches reports whether nothing has changed. A folder's own time is left out, since it moves with its files.
func (s *stamp) matches(other *stamp) bool {
	if s == nil || other == nil {
		return s == other
	}
	a, b := s.info, other.info
	if !os.SameFile(a, b) || a.Mode() != b.Mode() {
		return false
	}
	return a.IsDir() || a.Size() == b.Size() && a.ModTime().Equal(b.ModTime())
}

// poll reports the changes in a folder that no event has, and has the next poll run.
func (w *Watcher) poll(dir string, f *folder) {
	w.updateSubscription(dir)
	w.mu.Lock()
	names, before := slices.Collect(maps.Keys(f.listeners)), maps.Clone(f.seen)
	w.mu.Unlock()

	started := time.Now()
	present := stampsOf(dir, names)
	interval := min(max(restFactor*time.Since(started), pollInterval), longestPollInterval)
	if slices.Equal(names, []string{anyFile}) {
		// A tree has hundreds of such folders, and no page is known to use anything in them.
		interval = longestPollInterval
	}
	changed := differences(before, present)

	w.mu.Lock()
	defer w.mu.Unlock()
	if w.folders[dir] != f {
		return // Nobody listens to it any more.
	}
	for _, name := range changed {
		// An event that came meanwhile has been reported, and is newer.
		if f.seen[name] == before[name] {
			f.report(dir, name, present[name])
		}
	}
	f.nextPoll.Reset(interval)
}

// differences returns the names of the files that were added, changed or removed.
func differences(before, after map[string]*stamp) (names []string) {
	for name, now := range after {
		if !now.matches(before[name]) {
			names = append(names, name)
		}
	}
	for name := range before {
		if after[name] == nil {
			names = append(names, name)
		}
	}
	return names
}
