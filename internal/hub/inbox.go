package hub

import (
	"cmp"
	"maps"
	"slices"

	"github.com/lavish-editor/lavish/internal/protocol"
	"github.com/lavish-editor/lavish/internal/review"
)

// Inbox follows every review for one open inbox page. It reads them all once, and then only those that change.
type Inbox struct {
	hub     *Hub
	changed chan struct{}
	// stale is guarded by Hub.mu. The key "" stands for every review.
	stale     map[string]bool
	standings map[string]review.Standing
}

// OpenInbox returns an Inbox, which must be closed.
func (h *Hub) OpenInbox() *Inbox {
	inbox := &Inbox{
		hub:       h,
		changed:   make(chan struct{}, 1),
		stale:     map[string]bool{"": true},
		standings: map[string]review.Standing{},
	}
	h.mu.Lock()
	defer h.mu.Unlock()
	h.inboxes[inbox] = true
	return inbox
}

// Close stops following.
func (i *Inbox) Close() {
	i.hub.mu.Lock()
	defer i.hub.mu.Unlock()
	delete(i.hub.inboxes, i)
}

// Changed has a value when Rows may be out of date.
func (i *Inbox) Changed() <-chan struct{} { return i.changed }

// Rows returns every review, the most urgent first.
func (i *Inbox) Rows() ([]protocol.InboxRow, error) {
	if err := i.refresh(); err != nil {
		return nil, err
	}
	listeners, now := i.hub.options.Service.Listeners(), i.hub.options.Service.Now()
	rows := []protocol.InboxRow{}
	for key, standing := range i.standings {
		rows = append(rows, protocol.InboxRowOf(standing, listeners[key], now))
	}
	slices.SortFunc(rows, func(a, b protocol.InboxRow) int {
		byUrgency := review.CompareUrgency(a.Status, b.Status)
		return cmp.Or(byUrgency, cmp.Compare(b.ActiveAt, a.ActiveAt), cmp.Compare(a.Key, b.Key))
	})
	return rows, nil
}

func (i *Inbox) refresh() error {
	i.hub.mu.Lock()
	stale := slices.Collect(maps.Keys(i.stale))
	clear(i.stale)
	i.hub.mu.Unlock()

	for _, key := range stale {
		found, err := i.hub.options.Service.Standings(key)
		if err != nil {
			return err
		}
		delete(i.standings, key)
		for _, standing := range found {
			i.standings[standing.Key] = standing
		}
	}
	return nil
}
