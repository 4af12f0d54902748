package file

import (
	"maps"
	"slices"

	"github.com/lavish-editor/lavish/internal/protocol"
	"github.com/lavish-editor/lavish/internal/subject"
)

// This file holds what is known of the files that the pages have loaded. None of it is stored: a tab that reconnects
// says which files it had.

// maxLoadedFiles bounds what a page's scripts can make the server remember and watch.
const maxLoadedFiles = 2000

// State implements subject.Subject.
func (f *File) State() subject.News {
	f.mu.Lock()
	defer f.mu.Unlock()
	return subject.News{Any: true, Files: slices.Collect(maps.Values(f.loaded)), Unreadable: f.unreadablePages()}
}

// TakeNews implements subject.Subject.
func (f *File) TakeNews() subject.News {
	f.mu.Lock()
	defer f.mu.Unlock()
	news := f.news
	news.Unreadable = f.unreadablePages()
	f.news = subject.News{}
	return news
}

// Track implements subject.Tracker.
func (f *File) Track(visitor subject.Visitor, files []protocol.LoadedFile) error {
	for _, file := range files[:min(len(files), maxLoadedFiles)] {
		allowed, err := f.mayLoad(visitor, file.Name)
		if err != nil {
			return err
		}
		if allowed && f.folder.MayServe(file.Name) {
			f.track(file)
		}
	}
	return nil
}

func (f *File) track(file protocol.LoadedFile) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if _, known := f.loaded[file.Name]; known {
		return
	}
	file.Failed = false
	f.noteLoaded(file)
	f.restamp(file.Name)
}

// Diagnose implements subject.Tracker.
func (f *File) Diagnose(name string) (cause, root string) {
	if problem := f.folder.Diagnose(name); problem != nil {
		return problem.Cause, problem.Root
	}
	return "", ""
}

// CodeHash implements subject.Tracker.
func (f *File) CodeHash(page string) string { return f.folder.CodeHash(page) }

// report runs change under f.mu, and then tells the host if there is news.
func (f *File) report(change func()) {
	f.mu.Lock()
	change()
	hasNews := f.news.Any
	f.mu.Unlock()
	if hasNews {
		f.host.HasNews()
	}
}

// The callers of the functions below hold f.mu.

func (f *File) unreadablePages() []string { return slices.Sorted(maps.Keys(f.unreadable)) }

func (f *File) addNews(file protocol.LoadedFile) {
	f.news.Any = true
	f.news.Files = append(f.news.Files, file)
}

// noteLoaded records how a request for a file went.
func (f *File) noteLoaded(file protocol.LoadedFile) {
	before, known := f.loaded[file.Name]
	if !known && len(f.loaded) >= maxLoadedFiles {
		return
	}
	file.Stylesheet = file.Stylesheet && (before.Stylesheet || !known)
	f.loaded[file.Name] = file
	if file != before || file.Failed {
		f.addNews(file)
	}
	if f.watchesServed {
		f.watchLoaded(file.Name)
	}
}

// restamp looks at a loaded file again.
func (f *File) restamp(name string) {
	file, known := f.loaded[name]
	if !known || name == protocol.AnyFile {
		return
	}
	stamp := ""
	if opened, err := f.folder.Reopen(name); err == nil {
		stamp = opened.Stamp()
		_ = opened.Close()
	}
	if stamp != file.Stamp {
		// Only a request can fail. The page may have stopped using a file that is gone.
		file.Stamp, file.Failed = stamp, false
		f.noteLoaded(file)
	}
}
