package file

import (
	"path/filepath"
	"slices"
	"strconv"
	"time"

	"github.com/lavish-editor/lavish/internal/protocol"
	"github.com/lavish-editor/lavish/internal/subject"
)

// watchKey is what a watch is for. One file can be a page, something that another page loads, and a file whose changes
// are listed.
type watchKey struct {
	name             string
	asPage, asListed bool
}

var rootKey = watchKey{name: protocol.AnyFile}

// Watch implements subject.Subject.
func (f *File) Watch(interest subject.Interest) {
	f.mu.Lock()
	defer f.mu.Unlock()
	for _, page := range interest.Pages {
		f.watchPage(page)
	}
	if !interest.Served {
		return
	}
	f.watchesServed = true
	f.watchRoot()
	for name := range f.loaded {
		f.watchLoaded(name)
		// It may have been saved while nobody watched.
		f.restamp(name)
	}
}

// Unwatch implements subject.Subject.
func (f *File) Unwatch() {
	f.mu.Lock()
	defer f.mu.Unlock()
	for _, stop := range f.watches {
		stop()
	}
	clear(f.watches)
	f.watchesServed = false
}

// The callers of the four functions below hold f.mu.

func (f *File) watchPage(page string) {
	f.watch(watchKey{name: page, asPage: true}, func() { f.pageSaved(page) })
}

func (f *File) watchLoaded(name string) {
	f.watch(watchKey{name: name}, func() { f.loadedSaved(name) })
}

// watch calls saved after each change to a file, and to the one that it links to.
func (f *File) watch(key watchKey, saved func()) {
	if f.watches[key] != nil || !f.folder.MayServe(key.name) {
		return
	}
	paths := []string{f.folder.Path(key.name)}
	if target, err := filepath.EvalSymlinks(paths[0]); err == nil && target != paths[0] {
		paths = append(paths, target)
	}
	if key.asPage && f.storedRoot != f.root {
		// The link to the folder may be made to lead to another.
		paths = append(paths, filepath.Join(f.storedRoot, filepath.FromSlash(key.name)))
	}
	var stops []func()
	for _, path := range paths {
		stops = append(stops, f.kind.watcher.File(path, saved))
	}
	f.watches[key] = func() {
		for _, stop := range stops {
			stop()
		}
	}
}

// watchRoot starts or stops the watch on the whole folder, as the entry wishes.
func (f *File) watchRoot() {
	wanted := f.wantsRoot && f.watchesServed
	stop := f.watches[rootKey]
	switch {
	case wanted && stop == nil:
		f.watches[rootKey] = f.kind.watcher.Tree(f.root, f.treeChanged)
	case !wanted && stop != nil:
		stop()
		delete(f.watches, rootKey)
	}
}

// watchListed reports saves of the files whose changes a tab lists, and stops for those that are no longer among them.
func (f *File) watchListed(names []string) {
	listed := make(map[watchKey]bool, len(names))
	for _, name := range names {
		listed[watchKey{name: name, asListed: true}] = true
	}
	f.mu.Lock()
	defer f.mu.Unlock()
	if !f.watchesServed {
		return
	}
	for key, stop := range f.watches {
		if key.asListed && !listed[key] {
			stop()
			delete(f.watches, key)
		}
	}
	for key := range listed {
		f.watch(key, f.listedSaved)
	}
}

func (f *File) listedSaved() {
	f.report(func() { f.news.Any, f.news.FilesSaved = true, true })
}

func (f *File) pageSaved(page string) {
	f.mu.Lock()
	isWatched := f.watches[watchKey{name: page, asPage: true}] != nil
	f.mu.Unlock()
	if isWatched {
		f.host.PageSaved(page)
	}
}

func (f *File) loadedSaved(name string) {
	f.report(func() { f.restamp(name) })
}

func (f *File) treeChanged(paths []string) {
	f.report(func() {
		if f.watches[rootKey] != nil && slices.ContainsFunc(paths, f.isOtherFile) {
			stamp := strconv.FormatInt(time.Now().UnixNano(), 10)
			f.addNews(protocol.LoadedFile{Name: protocol.AnyFile, Stamp: stamp})
		}
	})
}

// isOtherFile reports whether a page could use the file at path, and no watch of its own reports it.
func (f *File) isOtherFile(path string) bool {
	name, err := filepath.Rel(f.root, path)
	if err != nil {
		return false
	}
	name = filepath.ToSlash(name)
	hasOwnWatch := f.watches[watchKey{name: name, asPage: true}] != nil || f.watches[watchKey{name: name}] != nil
	return f.folder.MayServe(name) && !hasOwnWatch
}
