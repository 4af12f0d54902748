// Package watch reports when files are saved.
package watch

import (
	"errors"
	"path/filepath"
	"sync"
	"time"

	"github.com/fsnotify/fsnotify"
)

// settle is how long a file must stay unchanged before its save is reported,
// since one save is often several writes.
const settle = 15 * time.Millisecond

// Watcher watches any number of files through one system resource, which it
// holds only while there is something to watch. The zero value is ready.
type Watcher struct {
	mu     sync.Mutex
	system *fsnotify.Watcher
	// files holds each path's timers, and folders how many watches need each folder.
	files   map[string]map[*time.Timer]bool
	folders map[string]int
}

// Watch calls saved, on a goroutine of its own, after each change to the file
// at path. It watches the folder, because many programs save by renaming.
func (w *Watcher) Watch(path string, saved func()) (stop func(), err error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.system == nil {
		if w.system, err = fsnotify.NewWatcher(); err != nil {
			return nil, err
		}
		w.files, w.folders = map[string]map[*time.Timer]bool{}, map[string]int{}
		go w.relay(w.system)
	}
	folder := filepath.Dir(path)
	if err := w.system.Add(folder); err != nil {
		w.closeIfUnused()
		return nil, err
	}
	timer := time.AfterFunc(time.Hour, saved)
	timer.Stop()
	if w.files[path] == nil {
		w.files[path] = map[*time.Timer]bool{}
	}
	w.files[path][timer] = true
	w.folders[folder]++
	return sync.OnceFunc(func() { w.unwatch(path, timer) }), nil
}

func (w *Watcher) unwatch(path string, timer *time.Timer) {
	w.mu.Lock()
	defer w.mu.Unlock()
	timer.Stop()
	if delete(w.files[path], timer); len(w.files[path]) == 0 {
		delete(w.files, path)
	}
	folder := filepath.Dir(path)
	if w.folders[folder]--; w.folders[folder] == 0 {
		delete(w.folders, folder)
		_ = w.system.Remove(folder) // fails only when the folder is gone
	}
	w.closeIfUnused()
}

func (w *Watcher) closeIfUnused() {
	if len(w.folders) == 0 {
		// Closing waits for the kernel, which no request should do.
		go func(system *fsnotify.Watcher) { _ = system.Close() }(w.system)
		w.system = nil
	}
}

func (w *Watcher) relay(system *fsnotify.Watcher) {
	for {
		select {
		case event, open := <-system.Events:
			if !open {
				return
			}
			w.mu.Lock()
			restart(w.files[event.Name])
			w.mu.Unlock()
		case err := <-system.Errors:
			if errors.Is(err, fsnotify.ErrEventOverflow) {
				w.reportAll()
			}
		}
	}
}

func (w *Watcher) reportAll() {
	w.mu.Lock()
	defer w.mu.Unlock()
	for _, timers := range w.files {
		restart(timers)
	}
}

func restart(timers map[*time.Timer]bool) {
	for timer := range timers {
		timer.Reset(settle)
	}
}
