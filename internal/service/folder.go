package service

import (
	"path/filepath"
	"slices"
	"strconv"

	"github.com/lavish-editor/lavish/internal/page/served"
	"github.com/lavish-editor/lavish/internal/protocol"
	"github.com/lavish-editor/lavish/internal/review"
)

// maxLoadedFiles bounds what a page's scripts can make the server remember and watch.
const maxLoadedFiles = 2000

// folder is what a room knows about the files that its review serves. None of
// it is stored: a tab that reconnects says which files it had.
type folder struct {
	site   *served.Folder
	loaded map[string]protocol.LoadedFile
	// unreadable is true for the pages that were missing, or the like, when last looked at.
	unreadable map[string]bool
	// charset is the encoding of the page that was served last.
	charset string
	// watches holds how to stop each watch, by what it is for.
	watches map[watchKey]func()
}

type watchKey struct {
	name   string
	asPage bool
}

func newFolder() folder {
	return folder{loaded: map[string]protocol.LoadedFile{}, unreadable: map[string]bool{}, watches: map[watchKey]func(){}}
}

func (f *folder) unreadablePages() (pages []string) {
	for page, unreadable := range f.unreadable {
		if unreadable {
			pages = append(pages, page)
		}
	}
	return pages
}

// followRoot starts afresh when the review's root is not the one that the room knows.
func (e *edit) followRoot() {
	if e.folder.site != nil && e.folder.site.Serves(e.review.Root, e.review.Page()) {
		return
	}
	e.unwatch()
	e.folder = newFolder()
	e.folder.site = served.New(e.review.Root, e.review.Page(), string(e.options.StateDir))
}

// noteLoaded records how a request for a file went, and tells the tabs if that is news.
func (e *edit) noteLoaded(file protocol.LoadedFile) {
	before, known := e.folder.loaded[file.Name]
	if !known && len(e.folder.loaded) >= maxLoadedFiles {
		return
	}
	file.Stylesheet = file.Stylesheet && (before.Stylesheet || !known)
	e.folder.loaded[file.Name] = file
	if file != before || file.Failed {
		e.files = append(e.files, file)
	}
	if len(e.tabs) > 0 {
		e.watchFile(file.Name)
	}
}

// restamp looks at a loaded file again.
func (e *edit) restamp(name string) {
	file, known := e.folder.loaded[name]
	if !known || name == protocol.AnyFile {
		return
	}
	stamp := ""
	if opened, err := e.folder.site.Reopen(name); err == nil {
		stamp = opened.Stamp()
		_ = opened.Close()
	}
	if stamp != file.Stamp {
		// Only a request can fail: the page may have stopped using a file that is gone.
		file.Stamp, file.Failed = stamp, false
		e.noteLoaded(file)
	}
}

// WatchFiles takes a reconnected tab's word for the files that it has loaded,
// and announces those that changed meanwhile.
func (s *Service) WatchFiles(link review.Link, files []protocol.LoadedFile) error {
	return s.view(link, func(e *edit) error {
		for _, file := range files[:min(len(files), maxLoadedFiles)] {
			allowed, err := e.mayLoad(file.Name)
			if err != nil {
				return err
			}
			if _, known := e.folder.loaded[file.Name]; allowed && !known && e.folder.site.MayServe(file.Name) {
				file.Failed = false
				e.noteLoaded(file)
				e.restamp(file.Name)
			}
		}
		return nil
	})
}

func (r *room) watchFile(name string) {
	r.watch(watchKey{name: name}, func(e *edit) error {
		e.restamp(name)
		return nil
	})
}

func (r *room) watchPage(page string) {
	r.watch(watchKey{name: page, asPage: true}, syncing(page))
}

// watch runs saved after each change to a file, and to the one that it links to.
func (r *room) watch(key watchKey, saved func(*edit) error) {
	if r.folder.watches[key] != nil || !r.folder.site.MayServe(key.name) {
		return
	}
	paths := []string{r.folder.site.Path(key.name)}
	if target, err := filepath.EvalSymlinks(paths[0]); err == nil && target != paths[0] {
		paths = append(paths, target)
	}
	var stops []func()
	for _, path := range paths {
		if stop, err := r.watcher.File(path, func() { r.ifWatching(key, saved) }); err == nil {
			stops = append(stops, stop)
		} else {
			r.options.Log.Warn("saves will not show until the page is reloaded", "file", path, "error", err)
		}
	}
	r.folder.watches[key] = func() {
		for _, stop := range stops {
			stop()
		}
	}
}

func (r *room) ifWatching(key watchKey, saved func(*edit) error) {
	r.locked(func() {
		if r.folder.watches[key] == nil {
			return
		}
		if err := r.commit(saved); err != nil {
			r.options.Log.Error("record a save", "key", r.key, "error", err)
			// Each keeps trying to join again, which records the save or tells it why not.
			for tab := range r.tabs {
				tab.drop()
			}
		}
	})
}

// watchRoot follows a page's wish to reload on a change to any file beside it.
func (e *edit) watchRoot(wanted bool) {
	r, key, root := e.room, watchKey{name: protocol.AnyFile}, e.review.Root
	switch stop := r.folder.watches[key]; {
	case !wanted && stop != nil:
		stop()
		delete(r.folder.watches, key)
	case wanted && stop == nil && len(r.folder.watches) > 0:
		r.folder.watches[key] = r.watcher.Tree(root, func(paths []string) {
			r.ifWatching(key, func(e *edit) error {
				if slices.ContainsFunc(paths, func(path string) bool { return r.isOtherFile(root, path) }) {
					e.files = append(e.files, protocol.LoadedFile{Name: protocol.AnyFile, Stamp: strconv.FormatInt(e.now.UnixNano(), 10)})
				}
				return nil
			})
		})
	}
}

// isOtherFile reports whether a page could use the file at path, and no watch of its own reports it.
func (r *room) isOtherFile(root, path string) bool {
	name, err := filepath.Rel(root, path)
	name = filepath.ToSlash(name)
	return err == nil && r.folder.site.MayServe(name) && r.folder.watches[watchKey{name, true}] == nil && r.folder.watches[watchKey{name, false}] == nil
}

func (r *room) unwatchIfIdle() {
	if len(r.tabs) == 0 && r.listener == nil {
		r.unwatch()
	}
}

func (r *room) unwatch() {
	for _, stop := range r.folder.watches {
		stop()
	}
	clear(r.folder.watches)
}
