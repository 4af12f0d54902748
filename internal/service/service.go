// Package service holds the use cases. Each loads a review, applies a rule,
// commits, and only then tells the tabs and the listener.
package service

import (
	"log/slog"
	"sync"
	"time"

	"github.com/lavish-editor/lavish/internal/config"
	"github.com/lavish-editor/lavish/internal/protocol"
	"github.com/lavish-editor/lavish/internal/review"
	"github.com/lavish-editor/lavish/internal/service/blob"
	"github.com/lavish-editor/lavish/internal/subject/saves"
	"github.com/lavish-editor/lavish/internal/tasks/process"
)

// Options are what a Service needs.
type Options struct {
	Store review.Store
	Now   func() time.Time
	Log   *slog.Logger
	// StateDir is never served, wherever it lies.
	StateDir    config.StateDir
	Attachments config.Attachments
	Viewports   []protocol.Viewport
	// DisconnectGrace is how long a poll outlives the last tab; zero is for ever.
	DisconnectGrace time.Duration
	Runner          process.Runner
	Tasks           config.Tasks
}

// Service runs every review of one state folder.
type Service struct {
	options Options
	watcher saves.Watcher
	blobs   blob.Folder
	// storing spans a change to the stored files and to their rows. It is taken before a room's lock.
	storing sync.Mutex

	mu      sync.Mutex
	rooms   map[string]*room
	inboxes map[*Inbox]bool
	// allowances are by link token.
	allowances map[string]allowance
	// runs are by task id.
	runs         map[int]*run
	tasksChanged chan struct{}
	stateFile    stateFile
}

// New returns a Service.
func New(options Options) *Service {
	s := &Service{
		options: options, blobs: blob.Folder(options.StateDir.Attachments()),
		rooms: map[string]*room{}, inboxes: map[*Inbox]bool{}, allowances: map[string]allowance{},
		runs: map[int]*run{}, tasksChanged: make(chan struct{}, 1), stateFile: stateFile{stale: map[string]bool{}},
	}
	if err := s.blobs.ClearIncoming(); err != nil {
		options.Log.Warn("clear half-received files", "error", err)
	}
	return s
}

// room is the live side of one review. It exists only while a request, a tab
// or a poll is using it. Its lock spans a commit and the announcement, so that
// everyone hears of changes in order.
type room struct {
	*Service
	key string
	// These are guarded by Service.mu, and the rest by lock.
	users, localTabs int

	lock      sync.Mutex
	tabs      map[*Tab]bool
	listener  *listener
	documents documentCache
	folder    folder
	// running and snapshots lead to the commands that wait for a tab's report.
	running   map[int]chan protocol.ScriptReport
	snapshots map[string]chan protocol.SnapshotReport
	// lingering holds the room while a page that was just opened connects.
	lingering *time.Timer
}

// hold keeps the review's room alive until release.
func (s *Service) hold(key string) *room {
	s.mu.Lock()
	defer s.mu.Unlock()
	r := s.rooms[key]
	if r == nil {
		r = &room{
			Service: s, key: key, tabs: map[*Tab]bool{}, folder: newFolder(),
			running: map[int]chan protocol.ScriptReport{}, snapshots: map[string]chan protocol.SnapshotReport{},
		}
		s.rooms[key] = r
	}
	r.users++
	return r
}

func (r *room) release() {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.users--; r.users == 0 {
		delete(r.rooms, r.key)
	}
}

// linger keeps what the room has learnt for the requests that are about to follow.
func (r *room) linger() {
	const while = 10 * time.Second
	if r.lingering == nil {
		r.lingering = time.AfterFunc(while, r.hold(r.key).release)
	} else if !r.lingering.Reset(while) {
		r.hold(r.key)
	}
}

func (r *room) locked(do func()) {
	r.lock.Lock()
	defer r.lock.Unlock()
	do()
}

// change commits one edit to a review.
func (s *Service) change(key string, apply func(*edit) error) (err error) {
	r := s.hold(key)
	defer r.release()
	r.locked(func() { err = r.commit(apply) })
	return err
}

// AnyOpen reports whether some review has not ended.
func (s *Service) AnyOpen() (open bool, err error) {
	err = s.options.Store.Transact(func(tx review.Tx) error {
		open, err = tx.AnyOpen()
		return err
	})
	return open, err
}

// Listeners returns the polls that are waiting.
func (s *Service) Listeners() []protocol.Listener {
	s.mu.Lock()
	defer s.mu.Unlock()
	var listeners []protocol.Listener
	for key, r := range s.rooms {
		if r.listener != nil {
			listeners = append(listeners, protocol.Listener{Key: key, Label: r.listener.Label()})
		}
	}
	return listeners
}

// LocalTabs returns the keys of the reviews that the owner has open on this machine.
func (s *Service) LocalTabs() (keys []string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for key, r := range s.rooms {
		if r.localTabs > 0 {
			keys = append(keys, key)
		}
	}
	return keys
}
