package service

import (
	"slices"
	"time"

	"golang.org/x/time/rate"

	"github.com/lavish-editor/lavish/internal/protocol"
	"github.com/lavish-editor/lavish/internal/review"
)

// Invite makes, prolongs or revokes the link that is named, if any, and returns the guests' links that work.
func (s *Service) Invite(key string, request protocol.InviteRequest) (guests []review.Link, err error) {
	err = s.change(key, func(e *edit) error {
		links, err := e.tx.Links(key)
		switch {
		case err != nil:
		case request.Revoke:
			err = e.revoke(links, request.Name)
		case request.Name != "":
			err = e.invite(links, request)
		}
		if err == nil {
			guests, err = e.tx.Links(key)
		}
		guests = slices.DeleteFunc(guests, func(link review.Link) bool { return !link.IsGuest() || !link.Works(e.now) })
		return err
	})
	return guests, err
}

func (e *edit) invite(links []review.Link, request protocol.InviteRequest) error {
	if e.review.Ended() {
		return protocol.Failf(protocol.CodeSessionEnded, "the %s ended this review", e.review.EndedBy).
			WithHelp("Run `lavish " + protocol.ShellWord(e.review.File) + " --reopen` first, if the user wants more review")
	}
	// A guest sees nothing older than the pages are now, so those must be on record.
	defer e.unwatchIfIdle()
	if err := e.catchUp(); err != nil {
		return err
	}
	link, err := e.review.Invite(links, request.Name, time.Duration(min(request.ExpiresMS, 1<<42))*time.Millisecond, e.now)
	if err != nil {
		return err
	}
	if at := review.FindGuest(links, request.Name); at >= 0 && request.AtLeast && links[at].ExpiresAt.After(link.ExpiresAt) {
		link.ExpiresAt = links[at].ExpiresAt
	}
	link.Base = request.BaseURL
	return e.saveGuest(link)
}

func (e *edit) revoke(links []review.Link, name string) error {
	at := review.FindGuest(links, name)
	if at < 0 {
		return protocol.Failf(protocol.CodeNotFound, "this review has no guest named %q", name).
			WithHelp("Run `lavish invite " + protocol.ShellWord(e.review.File) + " --list`")
	}
	links[at].ExpiresAt = e.now
	return e.saveGuest(links[at])
}

// saveGuest also makes the guest's tabs show their link again.
func (e *edit) saveGuest(link review.Link) error {
	for tab := range e.tabs {
		if tab.link.ID == link.ID {
			tab.drop()
		}
	}
	return e.tx.SaveLink(&link)
}

// GuestBases returns the addresses that guests have been given.
func (s *Service) GuestBases() (bases []string, err error) {
	err = s.options.Store.Transact(func(tx review.Tx) error {
		bases, err = tx.GuestBases(s.options.Now())
		return err
	})
	return bases, err
}

// view is change for a use case that shows a link's holder pages or files.
func (s *Service) view(link review.Link, apply func(*edit) error) error {
	return s.change(link.Key, func(e *edit) error {
		if link.IsGuest() {
			e.guest = &link
		}
		return apply(e)
	})
}

// mayLoad keeps a guest to the files that the artifact refers to or the owner's view has loaded.
func (e *edit) mayLoad(name string) (bool, error) {
	if e.guest == nil {
		return true, nil
	}
	site := e.folder.site
	file := site.FileOf(name)
	if shown, err := e.tx.WasShown(e.key, site.Path(file)); shown || err != nil {
		return shown && site.MayServe(file), err
	}
	return site.IsNamed(name), nil
}

// mayRead keeps from a guest what was taken out of a page before they were invited.
func (e *edit) mayRead(number int) (bool, error) {
	if e.guest == nil || number >= e.guest.Since {
		return true, nil
	}
	revision, err := e.tx.Revision(e.key, number)
	if revision == nil {
		return false, err
	}
	current, err := e.tx.RevisionAsOf(e.key, revision.Page, e.guest.Since)
	return current == number, err
}

// allowance is what one guest may still do. Each fills up again over time.
type allowance struct{ requests, bytes, notes *rate.Limiter }

const (
	guestRequestsPerSecond = 40
	guestRequestBurst      = 600
	guestBytesPerHour      = 64 << 20
	guestNotesPerHour      = 200
)

func (s *Service) allowanceOf(link review.Link) allowance {
	s.mu.Lock()
	defer s.mu.Unlock()
	perHour := func(n int) *rate.Limiter { return rate.NewLimiter(rate.Limit(n)/3600, n) }
	if _, known := s.allowances[link.Token]; !known {
		s.allowances[link.Token] = allowance{rate.NewLimiter(guestRequestsPerSecond, guestRequestBurst), perHour(guestBytesPerHour), perHour(guestNotesPerHour)}
	}
	return s.allowances[link.Token]
}

// Admit counts a request, with the size of its body, against a guest's limits.
func (s *Service) Admit(link review.Link, bytes int64) error {
	if !link.IsGuest() {
		return nil
	}
	switch left, now := s.allowanceOf(link), s.options.Now(); {
	case !left.requests.AllowN(now, 1):
		return protocol.Failf(protocol.CodeRateLimited, "a guest is limited to %d requests a second", guestRequestsPerSecond)
	case !left.bytes.AllowN(now, int(min(bytes, guestBytesPerHour+1))):
		return protocol.Failf(protocol.CodeRateLimited, "a guest is limited to %d MB an hour", guestBytesPerHour>>20)
	}
	return nil
}

func (e *edit) admitSend(link review.Link, notes int, end bool) error {
	if end {
		return link.RequireOwner("end or approve the review")
	} else if link.IsGuest() && !e.allowanceOf(link).notes.AllowN(e.now, notes) {
		return protocol.Failf(protocol.CodeRateLimited, "a guest is limited to %d notes an hour", guestNotesPerHour)
	}
	return nil
}
