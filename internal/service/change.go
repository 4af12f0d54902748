package service

import (
	"errors"
	"slices"
	"time"

	"github.com/lavish-editor/lavish/internal/config"
	"github.com/lavish-editor/lavish/internal/review"
	"github.com/lavish-editor/lavish/internal/service/blob"
)

// change is one transaction on one review. It has no way to reach the subject, so nothing slow can get into it.
type change struct {
	tx  review.Tx
	key string
	now time.Time
	// entry is the subject's first page. listening and wakes are as in review.Exchange.
	entry            string
	listening, wakes bool

	blobs       blob.Folder
	attachments config.Attachments
	viewports   []review.Viewport
	guests      *allowances
	// stock is set if the change may start a round.
	stock *stock

	progress
}

// progress is what a change has done so far. Its slices only grow, so a copy is enough to go back to.
type progress struct {
	review review.Review
	news   News
	// notes has every state that a note was saved in or removed from, in order.
	notes []noteWrite
	// newsworthy asks for an announcement even if the review's version stays.
	newsworthy bool
	// isVersioned asks for a new version even if no note has changed.
	isVersioned bool
	// firstReturned is as in review.Effects.
	firstReturned int
	charge        charge
}

type noteWrite struct {
	note    review.Note
	removed bool
}

// update commits one change to a review, under its lock.
func (s *Service) update(key string, apply func(*change) error) error {
	return s.withReview(key, func(r *room) error { return s.commit(r, apply) })
}

// commit runs apply in a transaction, and then announces what it has changed. The caller holds the review's lock.
func (s *Service) commit(r *room, apply func(*change) error) error {
	c := &change{
		key: r.key, now: s.options.Now(),
		entry: r.entry(), listening: r.listener() != nil, wakes: s.wakes(r.review),
		blobs: s.blobs, attachments: s.options.Attachments, viewports: s.options.Viewports, guests: &s.guests,
	}
	err := s.options.Store.Transact(func(tx review.Tx) error {
		c.tx = tx
		return c.run(apply)
	})
	if err != nil {
		return err
	}
	r.review = c.review
	c.charge.settle(c.now)
	if seat := r.seat.Load(); seat != nil && c.firstReturned > 0 {
		seat.rewindTo(c.firstReturned)
	}
	if c.newsworthy {
		s.announce(r, c.summary())
	}
	return nil
}

func (c *change) run(apply func(*change) error) error {
	before, err := findReview(c.tx, c.key)
	if err != nil {
		return err
	}
	c.review = before
	if err := apply(c); err != nil {
		return err
	}
	if err := c.dropQuestion(); err != nil {
		return err
	}
	isVersioned := c.isVersioned || len(c.notes) > 0 || c.news.DrawnBy != ""
	if !isVersioned && c.review == before {
		return nil
	}
	c.newsworthy = true
	c.news.Listed = c.news.Listed || c.review.EndedBy != before.EndedBy
	c.review.Version, c.review.UpdatedAt = c.nextVersion(), c.now
	return c.tx.SaveReview(&c.review)
}

// attempt undoes a step that a rule refuses, and returns the refusal. Any other error ends the transaction.
func (c *change) attempt(step func() error) (*review.Failure, error) {
	before := c.progress
	err := c.tx.Attempt(step)
	if refusal, refused := errors.AsType[*review.Failure](err); refused {
		c.progress = before
		return refusal, nil
	}
	return nil, err
}

// summary returns the news, with only the last state of each note.
func (c *change) summary() News {
	type name struct {
		promptID string
		linkID   int64
	}
	news, told := c.news, map[name]bool{}
	for _, write := range slices.Backward(c.notes) {
		named := name{write.note.PromptID, write.note.LinkID}
		switch {
		case told[named]:
		case write.removed:
			news.Removed = append(news.Removed, write.note)
		default:
			news.Notes = append(news.Notes, write.note)
		}
		told[named] = true
	}
	slices.Reverse(news.Notes)
	return news
}

func (c *change) nextVersion() int { return c.review.Version + 1 }

func (c *change) saveNote(note review.Note) error {
	if err := c.followNote(note, false); err != nil {
		return err
	}
	note.Classify()
	note.Version = c.nextVersion()
	if note.Order == 0 {
		note.Order = c.review.NextOrder()
	}
	c.notes = append(c.notes, noteWrite{note: note})
	c.news.Listed = c.news.Listed || note.Sent()
	return c.tx.SaveNote(c.key, note)
}

func (c *change) removeNote(note review.Note) error {
	if err := c.followNote(note, true); err != nil {
		return err
	}
	c.notes = append(c.notes, noteWrite{note: note, removed: true})
	return c.tx.DeleteNote(c.key, note.PromptID)
}

func (c *change) saveReply(reply review.Reply) error {
	c.news.Replies = append(c.news.Replies, reply)
	c.news.Listed, c.isVersioned = true, true
	return c.tx.SaveReply(c.key, reply)
}
