package service

import (
	"github.com/lavish-editor/lavish/internal/protocol"
	"github.com/lavish-editor/lavish/internal/review"
)

// Reply posts an agent's outcomes and message, all or none.
func (s *Service) Reply(key string, reply protocol.ReplyRequest) error {
	return s.withReview(key, func(r *room) error {
		if err := r.review.RequireOpen(); err != nil {
			return err
		}
		return s.postReply(r, reply, func(_ *change, x *review.Exchange) error {
			return x.Reply(x.AgentFor(reply.FromTask), reply.Text, reply.Answers)
		})
	})
}

// replyOnce posts the reply that a poll carries. The caller holds the review's lock.
func (s *Service) replyOnce(r *room, reply protocol.ReplyRequest) error {
	return s.postReply(r, reply, func(c *change, x *review.Exchange) error {
		author := x.AgentFor(reply.FromTask)
		last, err := c.tx.LastMessage(c.key, author)
		if err != nil {
			return err
		}
		return x.ReplyOnce(author, reply.Text, reply.Answers, last)
	})
}

func (s *Service) postReply(r *room, reply protocol.ReplyRequest, event func(*change, *review.Exchange) error) error {
	// A save just before the reply must earn its Working receipt first.
	if err := s.recordEntry(r); err != nil {
		return err
	}
	named := make([]int, len(reply.Answers))
	for i, answer := range reply.Answers {
		named[i] = answer.ID
	}
	return s.commit(r, func(c *change) error {
		return c.exchange(func(x *review.Exchange) error { return event(c, x) }, named...)
	})
}

// Ask puts a question in the conversation.
func (s *Service) Ask(key string, ask protocol.AskRequest) error {
	return s.update(key, func(c *change) error {
		return c.exchange(func(x *review.Exchange) error {
			return x.Ask(x.AgentFor(ask.FromTask), ask.Question, ask.Options)
		})
	})
}
