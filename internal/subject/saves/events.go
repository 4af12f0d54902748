package saves

import (
	"path/filepath"
	"sync"

	"github.com/fsnotify/fsnotify"
)

// system is the source of events. On Windows its Add and Remove wait until earlier events have been received, so
// whoever receives them must need no lock that is held around those calls.
type system interface {
	Add(dir string) error
	Remove(dir string) error
	Close() error
}

// subscriptions are the folders for which the system has been asked to send events.
type subscriptions struct {
	// open stands in for the real system in tests.
	open func() (system, <-chan fsnotify.Event, error)

	// mu spans each call to the system, and guards the rest.
	mu     sync.Mutex
	system system
	// folders has what each path named when it was subscribed to.
	folders map[string]*stamp
}

func openSystem() (system, <-chan fsnotify.Event, error) {
	watcher, err := fsnotify.NewWatcher()
	if err != nil {
		return nil, nil, err
	}
	go func() {
		// An error means that events were lost, and polling makes up for those.
		for range watcher.Errors {
			continue
		}
	}()
	return watcher, watcher.Events, nil
}

// updateSubscription has events come from the folder that a path names now, or from none if nobody listens to it.
func (w *Watcher) updateSubscription(dir string) {
	now := stampOf(dir)
	s := &w.subscriptions
	s.mu.Lock()
	defer s.mu.Unlock()
	isListenedTo, wasRemoved := w.takeState(dir)
	if !isListenedTo {
		now = nil
	}
	// A folder that is made in place of a removed one may get the same identity.
	if now.matches(s.folders[dir]) && !wasRemoved {
		return
	}
	s.remove(dir)
	if now != nil {
		s.add(dir, now, w.dispatch)
	}
	s.closeIfUnused()
}

func (w *Watcher) takeState(dir string) (isListenedTo, wasRemoved bool) {
	w.mu.Lock()
	defer w.mu.Unlock()
	f := w.folders[dir]
	if f == nil {
		return false, false
	}
	wasRemoved, f.wasRemoved = f.wasRemoved, false
	return true, wasRemoved
}

// add leaves a folder to polling if the system refuses it, as it does past its limit of watches.
func (s *subscriptions) add(dir string, now *stamp, dispatch func(fsnotify.Event)) {
	if s.folders == nil {
		s.folders = map[string]*stamp{}
	}
	s.folders[dir] = now
	if s.system == nil {
		s.start(dispatch)
	}
	if s.system != nil {
		_ = s.system.Add(dir)
	}
}

func (s *subscriptions) start(dispatch func(fsnotify.Event)) {
	open := s.open
	if open == nil {
		open = openSystem
	}
	opened, events, err := open()
	if err != nil {
		return
	}
	s.system = opened
	go func() {
		for event := range events {
			dispatch(event)
		}
	}()
}

func (s *subscriptions) remove(dir string) {
	if s.folders[dir] != nil && s.system != nil {
		_ = s.system.Remove(dir) // This fails only if the system has dropped or refused it.
	}
	delete(s.folders, dir)
}

func (s *subscriptions) closeIfUnused() {
	if len(s.folders) == 0 && s.system != nil {
		// Closing waits for the kernel, which no request should do.
		go func(unused system) { _ = unused.Close() }(s.system)
		s.system = nil
	}
}

func (w *Watcher) dispatch(event fsnotify.Event) {
	dir, name := filepath.Dir(event.Name), filepath.Base(event.Name)
	w.mu.Lock()
	if f := w.folders[event.Name]; f != nil && event.Has(fsnotify.Remove|fsnotify.Rename) {
		f.wasRemoved = true
		f.nextPoll.Reset(0)
	}
	f := w.folders[dir]
	isWanted := f != nil && f.listensFor(name)
	w.mu.Unlock()
	if !isWanted {
		return
	}

	now := stampOf(event.Name)
	w.mu.Lock()
	defer w.mu.Unlock()
	// On macOS a dangling link is announced as new whenever anything beside it changes.
	if now != nil || f.seen[name] != nil {
		f.report(dir, name, now)
	}
}
