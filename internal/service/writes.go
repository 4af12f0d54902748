package service

import (
	"slices"

	"github.com/lavish-editor/lavish/internal/protocol"
	"github.com/lavish-editor/lavish/internal/review"
)

// Write applies a tab's writes in order, skipping those that were applied before. A write that a rule refuses changes
// nothing, and does not hold up the ones behind it.
func (s *Service) Write(link review.Link, writes []protocol.Write) (protocol.WriteResult, error) {
	var result protocol.WriteResult
	err := s.withReview(link.Key, func(r *room) error {
		for len(writes) > 0 {
			done, refused, err := s.writeSome(r, link, writes)
			if err != nil {
				return err
			}
			result.Refused = append(result.Refused, refused...)
			writes = writes[done:]
		}
		result.Version = r.review.Version
		return nil
	})
	return result, err
}

// writeSome applies as many of the first writes as can share a transaction. One that changes the file needs its own.
func (s *Service) writeSome(r *room, link review.Link, writes []protocol.Write) (int, []review.Failure, error) {
	if changesFile(writes[0]) {
		refused, err := s.writeEdit(r, link, writes[0])
		return 1, refused, err
	}
	if end := slices.IndexFunc(writes, changesFile); end > 0 {
		writes = writes[:end]
	}
	var refused []review.Failure
	commit := s.commit
	if slices.ContainsFunc(writes, isSend) {
		commit = s.commitWithStock
	}
	err := commit(r, func(c *change) error {
		for _, write := range writes {
			refusal, err := c.writeOnce(link, write, func() error { return c.write(link, write) })
			if err != nil {
				return err
			}
			if refusal != nil {
				refused = append(refused, *refusal)
			}
		}
		return nil
	})
	return len(writes), refused, err
}

func isSend(write protocol.Write) bool { return write.Send != nil }

func changesFile(write protocol.Write) bool { return write.Apply != nil }

// sequenceOf names the sequence in which a write is numbered. No writer's name has a slash.
func sequenceOf(write protocol.Write) string {
	if write.Draw != nil || write.BoardFile != nil {
		return write.Writer + "/drawings"
	}
	return write.Writer
}

// writeOnce calls apply unless the write has been applied before. A refused write counts as applied.
func (c *change) writeOnce(link review.Link, write protocol.Write, apply func() error) (*review.Failure, error) {
	if err := review.CheckName("writer", write.Writer); err != nil {
		return review.AsFailure(err, review.CodeValidation), nil
	}
	isNew, err := c.tx.Advance(link, sequenceOf(write), write.Seq)
	if !isNew || err != nil {
		return nil, err
	}
	return c.attempt(apply)
}

func (c *change) write(link review.Link, write protocol.Write) error {
	switch {
	case write.Put != nil:
		return c.put(link, write.Writer, *write.Put)
	case write.Remove != nil:
		return c.remove(link, write.Writer, *write.Remove)
	case write.Draw != nil:
		return c.draw(link, write.Writer, *write.Draw)
	case write.BoardFile != nil:
		return c.keepBoardFile(link, *write.BoardFile)
	case write.Dismiss != nil:
		return c.dismiss(link, write.Dismiss.IssueID)
	case write.Send != nil:
		return c.sendStored(link, *write.Send)
	case write.Read != nil:
		return c.markRead(link, *write.Read)
	case write.Resolve != nil:
		return c.resolve(link, *write.Resolve)
	case write.Recall != nil:
		return c.recall(link, write.Writer, write.Recall.PromptID)
	case write.Reopen:
		return c.review.Reopen(link)
	}
	return review.Failf(review.CodeValidation, "a write must say what to do, such as put or send")
}
