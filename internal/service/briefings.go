package service

import (
	"crypto/rand"
	"strings"

	"github.com/lavish-editor/lavish/internal/review"
)

// This file holds how notes reach an agent that was not waiting for them.

// HandOff returns an id that collects the review's notes. The id can be short, since collecting takes the control
// token too.
func (s *Service) HandOff(key string) (string, error) {
	id, now := strings.ToLower(rand.Text()[:10]), s.options.Now()
	err := s.options.Store.Transact(func(tx review.Tx) error {
		return tx.AddHandoff(id, key, now, now.Add(review.HandoffLifetime))
	})
	return id, err
}

// Collect uses up a hand-off, and leases the unanswered notes as a poll does.
func (s *Service) Collect(id string) (review.Briefing, error) {
	var key *string
	err := s.options.Store.Transact(func(tx review.Tx) (err error) {
		key, err = tx.TakeHandoff(strings.ToLower(id), s.options.Now())
		return err
	})
	if err != nil {
		return review.Briefing{}, err
	}
	if key == nil {
		return review.Briefing{}, review.Failf(review.CodeNotFound, "this hand-off is used, expired or unknown").
			WithHelp("If notes still wait, ask the user to press Hand off in the review page again")
	}
	return s.brief(*key, (*review.Exchange).HandOff)
}

// brief leases the notes that an event hands out, and puts the conversation so far around them.
func (s *Service) brief(key string, event func(*review.Exchange) []review.Note) (review.Briefing, error) {
	var found pendingDelivery
	var recap []review.Entry
	err := s.withReview(key, func(r *room) (err error) {
		if found, err = s.lease(r, false, event); err != nil {
			return err
		}
		recap, err = s.recap(key, found.survey.notes)
		return err
	})
	if err != nil {
		return review.Briefing{}, err
	}
	delivery, err := found.complete()
	return review.Briefing{Review: delivery.Review, Notes: delivery.Notes, Recap: recap}, err
}

func (s *Service) recap(key string, leased []review.Located) ([]review.Entry, error) {
	given := make([]review.Note, len(leased))
	for i, note := range leased {
		given[i] = note.Note
	}
	return read(s.options.Store, func(reader review.Reader) ([]review.Entry, error) {
		notes, replies, _, err := reader.Conversation(key, review.RecapEntries+len(given))
		return review.Recap(review.Interleave(withPaths(s.blobs, key, notes), replies), given), err
	})
}
