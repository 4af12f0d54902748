package saves

import (
	"os"
	"path/filepath"
	"slices"
	"sync/atomic"
	"syscall"
	"testing"

	"github.com/fsnotify/fsnotify"
)

// fakeSystem behaves as the systems do that these tests cannot run on. It sends only the events that a test gives it.
type fakeSystem struct {
	events chan fsnotify.Event
	// onChange runs inside each Add and Remove.
	onChange func(dir string) error
}

func (s *fakeSystem) Add(dir string) error    { return s.onChange(dir) }
func (s *fakeSystem) Remove(dir string) error { return s.onChange(dir) }
func (s *fakeSystem) Close() error {
	close(s.events)
	return nil
}

func withFakeSystem() (*Watcher, *fakeSystem) {
	w, fake := new(Watcher), &fakeSystem{make(chan fsnotify.Event), func(string) error { return nil }}
	w.subscriptions.open = func() (system, <-chan fsnotify.Event, error) { return fake, fake.events, nil }
	return w, fake
}

func TestSavesShowWithNoEvents(t *testing.T) {
	for name, breakSystem := range map[string]func(*Watcher, *fakeSystem){
		"a network drive is silent": func(*Watcher, *fakeSystem) {},
		"the folder is refused": func(_ *Watcher, fake *fakeSystem) {
			fake.onChange = func(string) error { return syscall.ENOSPC }
		},
		"there is no system": func(w *Watcher, _ *fakeSystem) {
			w.subscriptions.open = func() (system, <-chan fsnotify.Event, error) { return nil, nil, syscall.EMFILE }
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			w, fake := withFakeSystem()
			breakSystem(w, fake)
			page := filepath.Join(t.TempDir(), "plan.html")
			saved := watchFile(t, w, page)
			for _, content := range []string{"made", "changed"} {
				write(t, page, content)
				saved.await(t, content)
			}
		})
	}
}

// Windows adds and removes on the thread that sends the events, which waits once its buffer is full.
func TestEventsAreReceivedDuringAnAddOrRemove(t *testing.T) {
	w, fake := withFakeSystem()
	fake.onChange = func(dir string) error {
		for range 200 {
			fake.events <- fsnotify.Event{Name: filepath.Join(dir, "plan.html"), Op: fsnotify.Write}
		}
		return nil
	}
	page := filepath.Join(t.TempDir(), "plan.html")
	var isDone atomic.Bool
	go func() {
		stop := w.File(page, func() {})
		stop()
		isDone.Store(true)
	}()
	eventually(t, "the add and the remove", isDone.Load)
}

// kqueue lists a folder that has changed, announces a dangling link as new each time, and stops there.
func TestADanglingLinkHidesNoFileAndIsNoChange(t *testing.T) {
	t.Parallel()
	w, fake := withFakeSystem()
	dir, changed := t.TempDir(), new(reports)
	link, page := filepath.Join(dir, ".#plan.html"), filepath.Join(dir, "plan.html")
	must(t, os.Symlink("nowhere", link))
	t.Cleanup(w.listen(dir, anyFile, func(path string) { changed.add([]string{path}) }))

	made := filepath.Join(t.TempDir(), "made")
	write(t, made, "made")
	must(t, os.Rename(made, page))
	fake.events <- fsnotify.Event{Name: link, Op: fsnotify.Create}
	changed.await(t, "made")
	if slices.Contains(changed.contents, "") {
		t.Error("the link was reported")
	}
}

func TestAPollDoesNotRepeatAnEvent(t *testing.T) {
	w, _ := withFakeSystem()
	dir, reported := t.TempDir(), 0
	page := filepath.Join(dir, "plan.html")
	t.Cleanup(w.listen(dir, "plan.html", func(string) { reported++ }))
	f := w.folders[dir]
	write(t, page, "saved")
	w.dispatch(fsnotify.Event{Name: page, Op: fsnotify.Write})
	count := func() int {
		w.mu.Lock()
		defer w.mu.Unlock()
		return reported
	}
	before := count()
	w.poll(dir, f)
	if after := count(); before == 0 || after != before {
		t.Errorf("%d reports before the poll, and %d after it", before, after)
	}
}
