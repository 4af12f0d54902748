package service

import (
	"github.com/lavish-editor/lavish/internal/protocol"
	"github.com/lavish-editor/lavish/internal/review"
)

// Delivery is what a poll is given. Its notes and faults are only leased: the next poll gets them again unless they
// are acknowledged.
type Delivery struct {
	Review review.Review
	Notes  []review.Located
	Faults []review.Diagnosis
	// Unanswered counts the notes that were seen earlier and are not among Notes. Cursor is as in review.Exchange.
	Unanswered, Cursor int
	// Outline lists the elements of the page Entry. Both are set only if they were asked for, and there are notes.
	Entry, Outline string
}

// LastFault is the id of the last fault, or 0.
func (d Delivery) LastFault() int {
	if len(d.Faults) == 0 {
		return 0
	}
	return d.Faults[len(d.Faults)-1].ID
}

// pendingDelivery is a delivery whose notes have yet to be located.
type pendingDelivery struct {
	Delivery
	survey survey
}

// lease commits an event that hands out notes. The caller holds the review's lock.
func (s *Service) lease(r *room, outline bool, event func(*review.Exchange) []review.Note) (pendingDelivery, error) {
	var found pendingDelivery
	var leased []review.Note
	err := s.commit(r, func(c *change) error {
		return c.fire(func(x *review.Exchange) {
			leased = event(x)
			c.review.EndIsKnown = c.review.Ended()
			found.Unanswered, found.Cursor = x.CountUnanswered(leased), x.Cursor()
		})
	})
	if err != nil {
		return found, err
	}
	notes, err := s.withContext(r.key, leased)
	if err != nil {
		return found, err
	}
	var morePages []string
	if outline && len(leased) > 0 {
		found.Entry = r.entry()
		morePages = []string{found.Entry}
	}
	found.survey, err = s.survey(r, notes, morePages...)
	found.Review = r.review
	return found, err
}

// complete locates the notes. It needs no lock.
func (p pendingDelivery) complete() (Delivery, error) {
	delivery := p.Delivery
	var err error
	if delivery.Notes, err = p.survey.locate(); err != nil || p.Entry == "" {
		return delivery, err
	}
	source, err := mapOf(p.survey.subject, p.survey.history, p.survey.revisions[p.Entry])
	if source == nil {
		return delivery, err
	}
	var targets []int
	for _, note := range delivery.Notes {
		if at := note.Location(); at.Line > 0 && note.Page == p.Entry {
			targets = append(targets, at.Element)
		}
	}
	delivery.Outline = source.Outline(targets)
	return delivery, nil
}

// Replay leases again the unanswered notes that have been delivered before. It needs no seat.
func (s *Service) Replay(key string, request protocol.PollRequest) (Delivery, error) {
	if !request.Reply.IsZero() {
		return Delivery{}, review.Failf(review.CodeValidation,
			"a replay cannot carry a reply, which would answer the notes it asks for")
	}
	var found pendingDelivery
	err := s.withReview(key, func(r *room) (err error) {
		found, err = s.lease(r, request.Outline, func(x *review.Exchange) []review.Note {
			return x.Replay(x.AgentFor(request.FromTask))
		})
		return err
	})
	if err != nil {
		return Delivery{}, err
	}
	return found.complete()
}

// Acknowledge ends the lease of what was printed, and returns the cursor.
func (s *Service) Acknowledge(key string, printed protocol.AckRequest) (int, error) {
	var cursor int
	err := s.update(key, func(c *change) error {
		if err := c.acknowledgeFaults(printed.LastFailure); err != nil {
			return err
		}
		return c.exchange(func(x *review.Exchange) error {
			err := x.Acknowledge(x.AgentFor(printed.FromTask), printed.Through)
			cursor = x.Cursor()
			return err
		})
	})
	return cursor, err
}

// Conversation is the newest entries of what has been said in a review, and how many there are in all.
type Conversation struct {
	Review  review.Review
	Entries []review.Entry
	Total   int
}

// Conversation returns the newest limit entries, or all if limit is 0.
func (s *Service) Conversation(key string, limit int) (Conversation, error) {
	var found Conversation
	var replies []review.Reply
	var notes survey
	err := s.withReview(key, func(r *room) (err error) {
		var sent []review.Note
		err = s.options.Store.Read(func(reader review.Reader) (err error) {
			sent, replies, found.Total, err = reader.Conversation(key, limit)
			return err
		})
		if err != nil {
			return err
		}
		notes, err = s.survey(r, withPaths(s.blobs, key, sent))
		found.Review = r.review
		return err
	})
	if err != nil {
		return found, err
	}
	located, err := notes.locate()
	found.Entries = review.Interleave(located, replies)
	return found, err
}
