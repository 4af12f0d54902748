package hub

import (
	"maps"
	"slices"

	"github.com/lavish-editor/lavish/internal/protocol"
	"github.com/lavish-editor/lavish/internal/review"
	"github.com/lavish-editor/lavish/internal/service"
)

// tabBacklog is how many updates a tab may fall behind before it is dropped.
const tabBacklog = 1024

// Tab is one connected review page.
type Tab struct {
	hub     *Hub
	link    review.Link
	updates chan protocol.Update
	// isLocal says that it is the owner's, on this machine.
	isLocal bool
	leave   func()
	// dropped is guarded by Hub.mu.
	dropped bool
}

// Join connects a tab. Its first update is the whole review.
func (h *Hub) Join(link review.Link, onThisMachine bool) (*Tab, error) {
	tab := &Tab{
		hub: h, link: link, updates: make(chan protocol.Update, tabBacklog), isLocal: onThisMachine && !link.IsGuest(),
	}
	var file string
	var tabs int
	leave, err := h.options.Service.Join(link, func(whole service.Whole) error {
		shown, err := h.show(whole.Changed)
		if err != nil {
			return err
		}
		update := shown.updateFor(link)
		update.Full, update.ImageLimits = true, &whole.ImageLimits
		h.with(link.Key, func(a *audience) {
			err = a.admit(tab, update)
			file, tabs = whole.Review.File, len(a.tabs)
		})
		return err
	})
	if err != nil {
		return nil, err
	}
	tab.leave = leave
	h.options.Log.Debug("tab joined", "file", file, "tabs", tabs)
	return tab, nil
}

func (a *audience) admit(tab *Tab, first protocol.Update) error {
	sharesLink := func(other review.Link) bool { return other.ID == tab.link.ID }
	if tab.link.IsGuest() && a.countTabs(sharesLink) >= review.MaxGuestTabs {
		return review.Failf(review.CodeRateLimited, "a guest is limited to %d tabs", review.MaxGuestTabs)
	}
	a.tabs[tab] = true
	tab.send(first)
	for waiting := range a.polls {
		waiting.cancelGrace()
		waiting.awaitsSleeper = false
	}
	return nil
}

func (a *audience) countTabs(counts func(review.Link) bool) int {
	count := 0
	for tab := range a.tabs {
		if counts(tab.link) {
			count++
		}
	}
	return count
}

// ownerTabs counts those that answer the agent's scripts and snapshots.
func (a *audience) ownerTabs() int {
	return a.countTabs(func(link review.Link) bool { return !link.IsGuest() })
}

// Updates is closed when the tab must connect again, as when it has fallen too far behind.
func (t *Tab) Updates() <-chan protocol.Update { return t.updates }

// Leave disconnects the tab. One that is only asleep is expected back, and so does not start the poll's grace period.
func (t *Tab) Leave(asleep bool) {
	h := t.hub
	var tabs int
	h.with(t.link.Key, func(a *audience) {
		delete(a.tabs, t)
		tabs = len(a.tabs)
		for waiting := range a.polls {
			waiting.awaitsSleeper = waiting.awaitsSleeper || asleep
			if tabs == 0 {
				h.startGrace(waiting)
			}
		}
	})
	t.leave()
	h.options.Log.Debug("tab left", "key", t.link.Key, "tabs", tabs, "asleep", asleep)
}

// send never blocks, so that one stalled tab cannot hold up a review. The caller holds Hub.mu.
func (t *Tab) send(update protocol.Update) {
	if !t.dropped && !offer(t.updates, update) {
		t.drop()
	}
}

func (t *Tab) drop() {
	if !t.dropped {
		t.dropped = true
		close(t.updates)
	}
}

// dropTabs makes the tabs of one link, or for 0 of all, connect again.
func (h *Hub) dropTabs(key string, linkID int64) {
	h.with(key, func(a *audience) {
		for tab := range a.tabs {
			if linkID == 0 || tab.link.ID == linkID {
				tab.drop()
			}
		}
	})
}

// tellTabs sends a change to the tabs of its review. The review's lock is held, so none can join meanwhile.
func (h *Hub) tellTabs(change service.Changed, snapshotCall string) {
	key := change.Review.Key
	var tabs []*Tab
	h.with(key, func(a *audience) { tabs = slices.Collect(maps.Keys(a.tabs)) })
	if len(tabs) == 0 {
		return
	}
	shown, err := h.show(change)
	if err != nil {
		// A tab that joins again is told everything, so it misses nothing.
		h.options.Log.Error("tell the tabs", "key", key, "error", err)
		h.dropTabs(key, 0)
		return
	}
	shown.snapshotCall = snapshotCall
	for _, tab := range tabs {
		update := shown.updateFor(tab.link)
		h.mu.Lock()
		tab.send(update)
		h.mu.Unlock()
	}
}

// LocalTabs returns the keys of the reviews that the owner has open on this machine.
func (h *Hub) LocalTabs() []string {
	h.mu.Lock()
	defer h.mu.Unlock()
	var keys []string
	for key, a := range h.audiences {
		for tab := range a.tabs {
			if tab.isLocal {
				keys = append(keys, key)
				break
			}
		}
	}
	return keys
}
