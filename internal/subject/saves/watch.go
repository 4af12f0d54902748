// Package saves reports when files are saved.
//
// It has two ways of knowing. The system's events are quick, but they follow a folder that is moved away, never come
// from some network drives, and on macOS leave out new files that sort after a dangling link. So each folder is also
// polled, which finds whatever the events have missed.
package saves

import (
	"path/filepath"
	"sync"
	"time"
)

// settleDelay is how long a file must stay unchanged before its save is reported,
// since one save is often several writes.
const settleDelay = 6 * time.Millisecond

// Watcher watches any number of files through one system resource, which it
// holds only while there is something to watch. The zero value is ready.
type Watcher struct {
	// subscriptions has a lock of its own, which is taken before mu.
	subscriptions subscriptions

	// mu guards the folders and all in them. Neither the disk nor the system is waited for under it.
	mu      sync.Mutex
	folders map[string]*folder
}

// folder is watched in place of its files, because many programs save by renaming.
type folder struct {
	// listeners maps a file's name, or anyFile, to the listeners for it.
	listeners map[string]map[*listener]bool
	// seen has each file that exists and is listened for, as it was when it was last looked at.
	seen     map[string]*stamp
	nextPoll *time.Timer
	// wasRemoved says that the system has dropped the folder's subscription.
	wasRemoved bool
}

const anyFile = ""

// A listener's notify is called with the watcher's lock held, and must not block.
type listener struct{ notify func(path string) }

// File calls saved, on a goroutine of its own, after each change to the file at
// path. Neither the file nor its folder need exist.
func (w *Watcher) File(path string, saved func()) (stop func()) {
	timer := stoppedTimer(saved)
	unlisten := w.listen(filepath.Dir(path), filepath.Base(path), func(string) { timer.Reset(settleDelay) })
	return func() {
		unlisten()
		timer.Stop()
	}
}

func stoppedTimer(fire func()) *time.Timer {
	timer := time.AfterFunc(time.Hour, fire)
	timer.Stop()
	return timer
}

func (w *Watcher) listen(dir, name string, notify func(path string)) (stop func()) {
	l := &listener{notify}
	if isNewFolder := w.addListener(dir, name, l, stampsOf(dir, []string{name})); isNewFolder {
		w.updateSubscription(dir)
	}
	return sync.OnceFunc(func() {
		if wasLast := w.removeListener(dir, name, l); wasLast {
			w.updateSubscription(dir)
		}
	})
}

func (w *Watcher) addListener(dir, name string, l *listener, present map[string]*stamp) (isNewFolder bool) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.folders == nil {
		w.folders = map[string]*folder{}
	}
	f := w.folders[dir]
	if f == nil {
		isNewFolder = true
		f = &folder{listeners: map[string]map[*listener]bool{}, seen: map[string]*stamp{}}
		f.nextPoll = time.AfterFunc(pollInterval, func() { w.poll(dir, f) })
		w.folders[dir] = f
	}
	for file, now := range present {
		// An earlier listener may not have been told yet that this file has changed.
		if !f.listensFor(file) {
			f.seen[file] = now
		}
	}
	if f.listeners[name] == nil {
		f.listeners[name] = map[*listener]bool{}
	}
	f.listeners[name][l] = true
	return isNewFolder
}

func (w *Watcher) removeListener(dir, name string, l *listener) (wasLast bool) {
	w.mu.Lock()
	defer w.mu.Unlock()
	f := w.folders[dir]
	delete(f.listeners[name], l)
	if len(f.listeners[name]) == 0 {
		delete(f.listeners, name)
	}
	if len(f.listeners) > 0 {
		return false
	}
	f.nextPoll.Stop()
	delete(w.folders, dir)
	return true
}

func (f *folder) listensFor(name string) bool {
	return f.listeners[name] != nil || f.listeners[anyFile] != nil
}

// report records how a file is now, and tells those who listen for it.
func (f *folder) report(dir, name string, now *stamp) {
	if now == nil {
		delete(f.seen, name)
	} else {
		f.seen[name] = now
	}
	for _, listenedFor := range []string{name, anyFile} {
		for l := range f.listeners[listenedFor] {
			l.notify(filepath.Join(dir, name))
		}
	}
}
