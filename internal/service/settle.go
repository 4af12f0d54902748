package service

import (
	"slices"

	"github.com/lavish-editor/lavish/internal/protocol"
	"github.com/lavish-editor/lavish/internal/review"
)

// This file holds what a person does with notes that have been sent, and with the agent's answers.

// changeSent saves each of some sent notes that a rule reports as changed. An id that there is none of is passed over.
func (c *change) changeSent(ids []int, rule func(*review.Note) (bool, error)) error {
	for _, id := range ids {
		note, err := c.tx.SentNote(c.key, id)
		if err != nil {
			return err
		}
		if note == nil {
			continue
		}
		isChanged, err := rule(note)
		if err != nil {
			return err
		}
		if !isChanged {
			continue
		}
		if err := c.saveNote(*note); err != nil {
			return err
		}
	}
	return nil
}

func (c *change) markRead(link review.Link, read protocol.Read) error {
	hasMoved, err := c.tx.MarkRead(link, min(read.Through, c.review.LastOrder))
	if err != nil {
		return err
	}
	c.isVersioned = c.isVersioned || hasMoved
	return c.changeSent(read.NoteIDs, func(note *review.Note) (bool, error) {
		return note.MarkRead(link, read.NewestReply, c.now), nil
	})
}

func (c *change) resolve(link review.Link, resolve protocol.Resolve) error {
	err := c.changeSent(resolve.NoteIDs, func(note *review.Note) (bool, error) {
		return note.Resolve(link, resolve.NewestReply, resolve.Undo, c.now)
	})
	if err != nil {
		return err
	}
	if err := c.dismissAsks(link, resolve.Asks, resolve.Undo); err != nil {
		return err
	}
	task, err := newestTask(c.tx, c.review)
	if err != nil || task.State != review.TaskAwaiting {
		return err
	}
	return c.fire((*review.Exchange).NoticeDismissal)
}

func (c *change) dismissAsks(link review.Link, orders []int, undo bool) error {
	if len(orders) == 0 {
		return nil
	}
	if err := link.RequireOwner("dismiss the agent's question"); err != nil {
		return err
	}
	asks, err := c.tx.Asks(c.key, 0)
	if err != nil {
		return err
	}
	for _, ask := range asks {
		if !slices.Contains(orders, ask.Order) {
			continue
		}
		ask.Dismissed = !undo
		if err := c.saveReply(ask); err != nil {
			return err
		}
	}
	return nil
}

// closeFollowed records which earlier notes and questions the notes of a send carry on from.
func (c *change) closeFollowed(batch []review.Note) error {
	earlier, err := c.tx.NotesWith(c.key, review.StatusAsked)
	if err != nil {
		return err
	}
	asks, err := c.tx.Asks(c.key, 0)
	if err != nil {
		return err
	}
	for _, note := range batch {
		ids := []int{note.ReplyTo}
		for _, asked := range earlier {
			ids = append(ids, asked.ID)
		}
		if err := c.follow(note, ids); err != nil {
			return err
		}
		if err := c.answerAsks(note, asks); err != nil {
			return err
		}
	}
	return nil
}

func (c *change) follow(note review.Note, ids []int) error {
	if !note.MayFollow() {
		return nil
	}
	return c.changeSent(ids, func(earlier *review.Note) (bool, error) {
		if earlier.ID >= note.ID || !note.Follows(*earlier) {
			return false, nil
		}
		earlier.FollowedBy = note.ID
		return true, nil
	})
}

func (c *change) answerAsks(note review.Note, asks []review.Reply) error {
	for i := range asks {
		if !asks[i].IsOpenAsk() || !note.Answers(asks[i]) {
			continue
		}
		asks[i].AnsweredBy = note.ID
		if err := c.saveReply(asks[i]); err != nil {
			return err
		}
	}
	return nil
}

// recall takes a sent note back into its author's queue, and opens again whatever it had closed.
func (c *change) recall(link review.Link, writer, promptID string) error {
	note, err := ownNote(c.tx, link, promptID)
	if note == nil || !note.Sent() {
		return err
	}
	sent := *note
	if err := c.review.Recall(note); err != nil {
		return err
	}
	note.Writer = writer
	c.news.Recalled, c.news.Listed = append(c.news.Recalled, *note), true
	if err := c.saveNote(*note); err != nil {
		return err
	}
	return c.reopenFollowed(sent)
}

func (c *change) reopenFollowed(recalled review.Note) error {
	notes, err := c.tx.NotesFollowedBy(c.key, recalled.ID)
	if err != nil {
		return err
	}
	for _, note := range notes {
		note.FollowedBy = 0
		if err := c.saveNote(note); err != nil {
			return err
		}
	}
	asks, err := c.tx.Asks(c.key, recalled.ID)
	if err != nil {
		return err
	}
	for _, ask := range asks {
		ask.AnsweredBy = 0
		if err := c.saveReply(ask); err != nil {
			return err
		}
	}
	return nil
}
