// Package hub knows who is connected: tabs, polls and inboxes. It hears the service's events and passes each on in the
// form that its receiver may see. It stores nothing.
package hub

import (
	"log/slog"
	"sync"
	"time"

	"github.com/lavish-editor/lavish/internal/protocol"
	"github.com/lavish-editor/lavish/internal/service"
)

// Options are what a Hub needs.
type Options struct {
	Service *service.Service
	// ShowTask returns a task as the owner sees it, or nil if there is none with that id.
	ShowTask func(id int) (*protocol.Task, error)
	Log      *slog.Logger
	// DisconnectGrace is how long a poll outlives the last tab. Zero is for ever.
	DisconnectGrace time.Duration
}

// Hub is the connections of every review.
type Hub struct {
	options Options

	// mu guards the rest, and the fields of tabs, polls and inboxes that say so. It is never held across a call that
	// could wait.
	mu        sync.Mutex
	audiences map[string]*audience
	inboxes   map[*Inbox]bool
}

// audience is who is connected to one review.
type audience struct {
	tabs map[*Tab]bool
	// polls has more than one only while a poll is being refused or replaced.
	polls map[*poll]bool
	// runs and snapshots lead to the commands that wait for a tab's report.
	runs      map[int]chan protocol.ScriptReport
	snapshots map[string]chan protocol.SnapshotReport
}

// New returns a Hub that hears the service.
func New(options Options) *Hub {
	h := &Hub{options: options, audiences: map[string]*audience{}, inboxes: map[*Inbox]bool{}}
	options.Service.Subscribe(h.hear)
	return h
}

// with runs do on a review's audience, under the hub's lock.
func (h *Hub) with(key string, do func(*audience)) {
	h.mu.Lock()
	defer h.mu.Unlock()
	a := h.audiences[key]
	if a == nil {
		a = &audience{
			tabs:      map[*Tab]bool{},
			polls:     map[*poll]bool{},
			runs:      map[int]chan protocol.ScriptReport{},
			snapshots: map[string]chan protocol.SnapshotReport{},
		}
		h.audiences[key] = a
	}
	do(a)
	if len(a.tabs)+len(a.polls)+len(a.runs)+len(a.snapshots) == 0 {
		delete(h.audiences, key)
	}
}

func (h *Hub) hear(event service.Event) {
	switch event := event.(type) {
	case service.Changed:
		h.tellTabs(event, "")
		h.tellOthers(event.Review.Key)
	case service.Invalidated:
		h.dropTabs(event.Key, event.LinkID)
	case service.Forgotten:
		h.dropTabs(event.Key, 0)
		h.tellOthers(event.Key)
	}
}

// tellOthers makes the polls and the inboxes look at a review again.
func (h *Hub) tellOthers(key string) {
	h.with(key, func(a *audience) {
		for waiting := range a.polls {
			nudge(waiting.woken)
		}
		for inbox := range h.inboxes {
			inbox.stale[key] = true
			nudge(inbox.changed)
		}
	})
}

// nudge leaves a value in a channel with room for one, unless one is there already.
func nudge(signal chan struct{}) { offer(signal, struct{}{}) }

// offer reports whether a channel took a value at once. A nil channel takes none.
func offer[T any](to chan T, value T) bool {
	select {
	case to <- value:
		return true
	default:
		return false
	}
}
