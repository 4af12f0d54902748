package service

import (
	"cmp"
	"slices"

	"github.com/lavish-editor/lavish/internal/protocol"
	"github.com/lavish-editor/lavish/internal/review"
)

// tabBacklog is how many updates a tab may fall behind before it is dropped.
const tabBacklog = 1024

// Tab is one connected review page.
type Tab struct {
	room    *room
	link    review.Link
	updates chan protocol.Update
	// isLocal says that it is the owner's, on this machine.
	dropped, isLocal bool
}

// Join connects a tab. Its first update is the whole review.
func (s *Service) Join(link review.Link, onThisMachine bool) (tab *Tab, err error) {
	r := s.hold(link.Key)
	r.locked(func() {
		var update protocol.Update
		var joined *review.Review
		err = r.commit(func(e *edit) (err error) {
			joined = e.review
			if err := e.admitTab(link); err != nil {
				return err
			} else if err := e.catchUp(); err != nil {
				return err
			}
			update, err = e.snapshot(link)
			return err
		})
		if err != nil {
			r.unwatchIfIdle()
			return
		}
		update.Version = joined.Version
		tab = &Tab{room: r, link: link, updates: make(chan protocol.Update, tabBacklog), isLocal: onThisMachine && !link.IsGuest()}
		tab.count(1)
		tab.offer(update)
		r.tabs[tab] = true
		if r.listener != nil {
			r.listener.cancelGrace()
			r.listener.awaitsSleeper = false
		}
		s.options.Log.Debug("tab joined", "file", joined.File, "tabs", len(r.tabs))
	})
	if err != nil {
		r.release()
	}
	return tab, err
}

// admitTab looks at a guest's link again, since it may have been revoked while the socket was opening.
func (e *edit) admitTab(link review.Link) error {
	links, err := e.tx.Links(e.key)
	if !slices.ContainsFunc(links, func(stored review.Link) bool { return stored.Token == link.Token && stored.Works(e.now) }) {
		return cmp.Or(err, error(protocol.Failf(protocol.CodeUnauthorized, "this link is no longer valid")))
	} else if link.IsGuest() && e.countTabs(func(other review.Link) bool { return other.ID == link.ID }) >= review.MaxGuestTabs {
		return protocol.Failf(protocol.CodeRateLimited, "a guest is limited to %d tabs", review.MaxGuestTabs)
	}
	return nil
}

func (r *room) countTabs(counts func(review.Link) bool) (count int) {
	for tab := range r.tabs {
		if counts(tab.link) {
			count++
		}
	}
	return count
}

// ownerTabs counts those that answer the agent's scripts and snapshots.
func (r *room) ownerTabs() int {
	return r.countTabs(func(link review.Link) bool { return !link.IsGuest() })
}

func (t *Tab) count(by int) {
	t.room.mu.Lock()
	defer t.room.mu.Unlock()
	if t.isLocal {
		t.room.localTabs += by
	}
}

func (e *edit) snapshot(link review.Link) (protocol.Update, error) {
	update := protocol.Update{Full: true, EndedBy: e.review.EndedBy, Verdict: e.review.Verdict, Revisions: map[string]int{}, Page: e.review.Page(), Unreadable: e.folder.unreadablePages()}
	for _, file := range e.folder.loaded {
		update.Files = append(update.Files, file)
	}
	sent, replies, _, err := e.tx.Conversation(e.key, 0)
	if err != nil {
		return update, err
	}
	unsent, err := e.tx.Unsent(e.key, link.ID)
	if err != nil {
		return update, err
	}
	for _, note := range append(sent, unsent...) {
		update.Notes = append(update.Notes, pageNote(note, link))
	}
	update.Replies = pageReplies(replies)
	latest, err := e.tx.LatestRevisions(e.key)
	if err != nil {
		return update, err
	}
	for page, revision := range latest {
		update.Revisions[page] = revision.Number
	}
	if update.Scripts, err = e.tx.Scripts(e.key); err != nil {
		return update, err
	}
	issues, err := e.updateIssues(nil, nil)
	if err != nil {
		return update, err
	}
	if drawn, err := e.tx.HasBoards(link); err != nil {
		return update, err
	} else if drawn {
		update.DrawnBy = link.Name
	}
	update.Issues, update.Wakes = pageIssues(issues), e.wakes()
	update.ImageLimits = &e.options.Attachments.Images
	if update.Task, err = e.shownTask(); err != nil {
		return update, err
	}
	update.Presence, err = e.presence()
	return update, err
}

// Updates is closed when the tab must reconnect, as when it fell too far behind.
func (t *Tab) Updates() <-chan protocol.Update { return t.updates }

// offer never blocks, so that one stalled tab cannot hold up a review.
func (t *Tab) offer(update protocol.Update) {
	if t.dropped {
		return
	}
	if t.link.IsGuest() {
		update.Issues, update.Task, update.SnapshotCall, update.Wakes = nil, nil, "", false
		update.Files = slices.DeleteFunc(slices.Clone(update.Files), func(file protocol.LoadedFile) bool { return file.Failed })
	}
	select {
	case t.updates <- update:
	default:
		t.drop()
	}
}

func (t *Tab) drop() {
	if !t.dropped {
		t.dropped = true
		close(t.updates)
	}
}

// Leave disconnects the tab. One that is only asleep is expected back, and so
// does not start the poll's grace period.
func (t *Tab) Leave(asleep bool) {
	r := t.room
	defer r.release()
	r.locked(func() {
		delete(r.tabs, t)
		t.count(-1)
		if r.listener != nil && asleep {
			r.listener.awaitsSleeper = true
		}
		if len(r.tabs) == 0 {
			r.startGrace()
		}
		r.unwatchIfIdle()
		r.options.Log.Debug("tab left", "key", r.key, "tabs", len(r.tabs), "asleep", asleep)
	})
}
