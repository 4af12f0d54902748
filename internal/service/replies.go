package service

import (
	"github.com/lavish-editor/lavish/internal/protocol"
	"github.com/lavish-editor/lavish/internal/review"
)

// Reply posts an agent's outcomes and message, all or none.
func (s *Service) Reply(key string, reply protocol.ReplyRequest) (protocol.Closed, error) {
	var closed protocol.Closed
	err := s.withReview(key, func(r *room) (err error) {
		if err := r.review.RequireOpen(); err != nil {
			return err
		}
		closed, err = s.postReply(r, reply, func(_ *change, x *review.Exchange) error {
			return x.Reply(x.AgentFor(reply.FromTask), reply.Text, reply.Answers)
		})
		return err
	})
	return closed, err
}

// replyOnce posts the reply that a poll carries. The caller holds the review's lock.
func (s *Service) replyOnce(r *room, reply protocol.ReplyRequest) (protocol.Closed, error) {
	return s.postReply(r, reply, func(c *change, x *review.Exchange) error {
		author := x.AgentFor(reply.FromTask)
		last, err := c.tx.LastMessage(c.key, author)
		if err != nil {
			return err
		}
		return x.ReplyOnce(author, reply.Text, reply.Answers, last)
	})
}

func (s *Service) postReply(
	r *room, reply protocol.ReplyRequest, event func(*change, *review.Exchange) error,
) (protocol.Closed, error) {
	// A save just before the reply must earn its Working receipt first.
	if err := s.recordEntry(r); err != nil {
		return protocol.Closed{}, err
	}
	named := make([]int, len(reply.Answers))
	for i, answer := range reply.Answers {
		named[i] = answer.ID
	}
	evidence, err := s.evidenceFor(r, named, reply.Text != "")
	if err != nil {
		return protocol.Closed{}, err
	}
	var closed protocol.Closed
	err = s.commit(r, func(c *change) error {
		return c.exchange(func(x *review.Exchange) error {
			x.Evidence = evidence
			if err := event(c, x); err != nil {
				return err
			}
			closed = protocol.ClosedOf(x.Effects().Closed)
			return nil
		}, named...)
	})
	return closed, err
}

// Ask puts a question in the conversation.
func (s *Service) Ask(key string, ask protocol.AskRequest) error {
	return s.update(key, func(c *change) error {
		return c.exchange(func(x *review.Exchange) error {
			return x.Ask(x.AgentFor(ask.FromTask), ask.Question, ask.Options)
		})
	})
}
