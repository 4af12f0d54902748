package service

import (
	"maps"
	"slices"

	"github.com/lavish-editor/lavish/internal/protocol"
	"github.com/lavish-editor/lavish/internal/review"
)

// Inbox follows every review for one open inbox page. It reads them all once, and then only those that change.
type Inbox struct {
	service *Service
	changed chan struct{}
	// stale is guarded by Service.mu. The key "" stands for every review.
	stale     map[string]bool
	standings map[string]review.Standing
}

// OpenInbox returns an Inbox, which must be closed.
func (s *Service) OpenInbox() *Inbox {
	inbox := &Inbox{service: s, changed: make(chan struct{}, 1), stale: map[string]bool{"": true}, standings: map[string]review.Standing{}}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.inboxes[inbox] = true
	return inbox
}

// Close stops following.
func (i *Inbox) Close() {
	i.service.mu.Lock()
	defer i.service.mu.Unlock()
	delete(i.service.inboxes, i)
}

// Changed has a value when Rows may be out of date.
func (i *Inbox) Changed() <-chan struct{} { return i.changed }

// Rows returns every review, in the inbox's order.
func (i *Inbox) Rows() ([]protocol.InboxRow, error) {
	s := i.service
	s.mu.Lock()
	stale, listeners := slices.Collect(maps.Keys(i.stale)), map[string]*review.Listener{}
	clear(i.stale)
	for key, r := range s.rooms {
		if r.listener != nil {
			listeners[key] = &r.listener.Listener
		}
	}
	s.mu.Unlock()
	err := s.options.Store.Transact(func(tx review.Tx) error {
		for _, key := range stale {
			found, err := tx.Standings(key)
			if err != nil {
				return err
			}
			delete(i.standings, key)
			for _, standing := range found {
				i.standings[standing.Key] = standing
			}
		}
		return nil
	})
	rows := []protocol.InboxRow{}
	for key, standing := range i.standings {
		rows = append(rows, standing.Row(listeners[key], s.options.Now()))
	}
	review.SortInbox(rows)
	return rows, err
}

func (r *room) tellInboxes() {
	r.mu.Lock()
	defer r.mu.Unlock()
	for inbox := range r.inboxes {
		inbox.stale[r.key] = true
		select {
		case inbox.changed <- struct{}{}:
		default:
		}
	}
}
