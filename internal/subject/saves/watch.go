// Package saves reports when files are saved.
package saves

import (
	"errors"
	"io/fs"
	"path/filepath"
	"sync"
	"time"

	"github.com/fsnotify/fsnotify"
)

// settleDelay is how long a file must stay unchanged before its save is reported,
// since one save is often several writes.
const settleDelay = 6 * time.Millisecond

// missingInterval is how often a folder that does not exist is looked for.
const missingInterval = 300 * time.Millisecond

// Watcher watches any number of files through one system resource, which it
// holds only while there is something to watch. The zero value is ready.
type Watcher struct {
	mu      sync.Mutex
	system  *fsnotify.Watcher
	folders map[string]*folder
}

// folder is watched in place of its files, because many programs save by renaming.
type folder struct {
	// listeners maps a file's name, or anyFile, to the listeners for it.
	listeners map[string]map[*listener]bool
	// missing is set while the folder does not exist.
	missing *time.Timer
}

const anyFile = ""

// A listener's notify is called with the watcher's lock held, and must not block.
type listener struct{ notify func(path string) }

// File calls saved, on a goroutine of its own, after each change to the file at
// path. Neither the file nor its folder need exist.
func (w *Watcher) File(path string, saved func()) (stop func(), err error) {
	timer := stoppedTimer(saved)
	unlisten, err := w.listen(filepath.Dir(path), filepath.Base(path), func(string) { timer.Reset(settleDelay) })
	if err != nil {
		return nil, err
	}
	return func() {
		unlisten()
		timer.Stop()
	}, nil
}

func stoppedTimer(fire func()) *time.Timer {
	timer := time.AfterFunc(time.Hour, fire)
	timer.Stop()
	return timer
}

func (w *Watcher) listen(dir, name string, notify func(path string)) (stop func(), err error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.system == nil {
		w.system, err = fsnotify.NewWatcher()
		if err != nil {
			return nil, err
		}
		w.folders = map[string]*folder{}
		go w.relay(w.system)
	}
	f := w.folders[dir]
	if f == nil {
		f = &folder{listeners: map[string]map[*listener]bool{}}
		err = w.system.Add(dir)
		switch {
		case errors.Is(err, fs.ErrNotExist):
			w.await(dir, f)
		case err != nil:
			w.closeIfUnused()
			return nil, err
		}
		w.folders[dir] = f
	}
	if f.listeners[name] == nil {
		f.listeners[name] = map[*listener]bool{}
	}
	l := &listener{notify}
	f.listeners[name][l] = true
	return sync.OnceFunc(func() { w.unlisten(dir, name, l) }), nil
}

func (w *Watcher) unlisten(dir, name string, l *listener) {
	w.mu.Lock()
	defer w.mu.Unlock()
	f := w.folders[dir]
	delete(f.listeners[name], l)
	if len(f.listeners[name]) == 0 {
		delete(f.listeners, name)
	}
	if len(f.listeners) == 0 {
		delete(w.folders, dir)
		_ = w.system.Remove(dir) // This fails only when the folder is gone.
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

// await looks for a folder until it is back, as after `rm -r` and `mkdir`.
func (w *Watcher) await(dir string, f *folder) {
	if f.missing != nil {
		return
	}
	f.missing = time.AfterFunc(missingInterval, func() {
		w.mu.Lock()
		defer w.mu.Unlock()
		if w.folders[dir] != f {
			return // Nobody listens to it any more.
		}
		if err := w.system.Add(dir); err != nil {
			f.missing.Reset(missingInterval)
			return
		}
		f.missing = nil
		f.notifyAll(dir)
	})
}

func (w *Watcher) relay(system *fsnotify.Watcher) {
	for {
		select {
		case event, open := <-system.Events:
			if !open {
				return
			}
			w.dispatch(event)
		case err := <-system.Errors:
			if errors.Is(err, fsnotify.ErrEventOverflow) {
				w.mu.Lock()
				for dir, f := range w.folders {
					f.notifyAll(dir)
				}
				w.mu.Unlock()
			}
		}
	}
}

func (w *Watcher) dispatch(event fsnotify.Event) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if f := w.folders[event.Name]; f != nil && event.Has(fsnotify.Remove|fsnotify.Rename) {
		w.await(event.Name, f)
		f.notifyAll(event.Name)
	}
	if f := w.folders[filepath.Dir(event.Name)]; f != nil {
		f.notify(filepath.Base(event.Name), event.Name)
		f.notify(anyFile, event.Name)
	}
}

func (f *folder) notify(name, path string) {
	for l := range f.listeners[name] {
		l.notify(path)
	}
}

func (f *folder) notifyAll(dir string) {
	for name := range f.listeners {
		f.notify(name, filepath.Join(dir, name))
	}
}
