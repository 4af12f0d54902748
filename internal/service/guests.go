package service

import (
	"slices"
	"sync"
	"time"

	"golang.org/x/time/rate"

	"github.com/lavish-editor/lavish/internal/review"
)

// Guests returns the links of a review's guests that work.
func (s *Service) Guests(key string) ([]review.Link, error) {
	links, err := s.links(key)
	if err != nil {
		return nil, err
	}
	if len(links) == 0 {
		return nil, errNoReview()
	}
	now := s.options.Now()
	return slices.DeleteFunc(links, func(link review.Link) bool { return !link.IsGuest() || !link.Works(now) }), nil
}

// Invite makes or prolongs the link of a guest.
func (s *Service) Invite(key string, asked review.Invitation) error {
	return s.withReview(key, func(r *room) error {
		// A guest sees nothing older than the pages are now, so those must be on record.
		pages, err := s.servedPages(r)
		if err != nil {
			return err
		}
		if _, err := s.recordServed(r, pages); err != nil {
			return err
		}
		taken, err := s.takeStock(r)
		if err != nil {
			return err
		}
		return s.changeLink(r, func(c *change, links []review.Link) (review.Link, error) {
			c.stock = taken
			return c.review.Invite(links, asked, c.now)
		})
	})
}

// Revoke makes the link of a guest expire now.
func (s *Service) Revoke(key, name string) error {
	return s.withReview(key, func(r *room) error {
		return s.changeLink(r, func(c *change, links []review.Link) (review.Link, error) {
			return c.review.Revoke(links, name, c.now)
		})
	})
}

// changeLink stores the link that a rule returns, and makes its tabs show it again.
func (s *Service) changeLink(r *room, rule func(*change, []review.Link) (review.Link, error)) error {
	var link review.Link
	err := s.commit(r, func(c *change) error {
		links, err := c.tx.Links(c.key)
		if err != nil {
			return err
		}
		if link, err = rule(c, links); err != nil {
			return err
		}
		if err := c.tx.SaveLink(&link); err != nil {
			return err
		}
		// A link with a new token must not lead to what the files held before it was made.
		if slices.ContainsFunc(links, func(old review.Link) bool { return old.Token == link.Token }) {
			return nil
		}
		return c.startRound(link, 0)
	})
	if err != nil {
		return err
	}
	s.publish(Invalidated{Key: r.key, LinkID: link.ID})
	return nil
}

const (
	guestRequestsPerSecond = 40
	guestRequestBurst      = 600
	guestBytesPerHour      = 64 << 20
	guestNotesPerHour      = 200
)

// allowance is what one guest may still do. Each part fills up again over time.
type allowance struct{ requests, bytes, notes *rate.Limiter }

type allowances struct {
	mu      sync.Mutex
	byToken map[string]allowance
}

func (a *allowances) of(link review.Link) allowance {
	a.mu.Lock()
	defer a.mu.Unlock()
	if a.byToken == nil {
		a.byToken = map[string]allowance{}
	}
	if _, known := a.byToken[link.Token]; !known {
		a.byToken[link.Token] = allowance{
			requests: rate.NewLimiter(guestRequestsPerSecond, guestRequestBurst),
			bytes:    perHour(guestBytesPerHour),
			notes:    perHour(guestNotesPerHour),
		}
	}
	return a.byToken[link.Token]
}

func perHour(count int) *rate.Limiter {
	return rate.NewLimiter(rate.Limit(float64(count)/time.Hour.Seconds()), count)
}

// Admit counts a request, with the size of its body, against a guest's limits.
func (s *Service) Admit(link review.Link, bytes int64) error {
	if !link.IsGuest() {
		return nil
	}
	left, now := s.guests.of(link), s.options.Now()
	if !left.requests.AllowN(now, 1) {
		return review.Failf(review.CodeRateLimited,
			"a guest is limited to %d requests a second", guestRequestsPerSecond)
	}
	if !left.bytes.AllowN(now, int(min(bytes, guestBytesPerHour+1))) {
		return review.Failf(review.CodeRateLimited, "a guest is limited to %d MB an hour", guestBytesPerHour>>20)
	}
	return nil
}

// charge is what a change takes from a guest's allowance. One change has one author.
type charge struct {
	to    *rate.Limiter
	notes int
}

func (c charge) settle(now time.Time) {
	if c.notes > 0 {
		c.to.ReserveN(now, c.notes)
	}
}

// admitSend only counts a guest's notes. They are charged once the change is committed, so a refusal costs nothing.
func (c *change) admitSend(link review.Link, notes int, end bool) error {
	if end {
		return link.RequireOwner("end or approve the review")
	}
	if !link.IsGuest() {
		return nil
	}
	c.charge.to = c.guests.of(link).notes
	c.charge.notes += notes
	if c.charge.to.TokensAt(c.now) < float64(c.charge.notes) {
		return review.Failf(review.CodeRateLimited, "a guest is limited to %d notes an hour", guestNotesPerHour)
	}
	return nil
}
