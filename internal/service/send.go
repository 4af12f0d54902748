package service

import (
	"slices"

	"github.com/lavish-editor/lavish/internal/protocol"
	"github.com/lavish-editor/lavish/internal/review"
)

// sendStored sends the notes that a tab names. Those with nothing in them are removed instead.
func (c *change) sendStored(link review.Link, send protocol.Send) error {
	if err := review.CheckSendSize(len(send.PromptIDs)); err != nil {
		return err
	}
	var named []review.Note
	for i, promptID := range send.PromptIDs {
		note, err := ownNote(c.tx, link, promptID)
		if err != nil {
			return err
		}
		if note == nil || note.Sent() || slices.Contains(send.PromptIDs[:i], promptID) {
			continue
		}
		if note.Blank() {
			if err := c.removeNote(*note); err != nil {
				return err
			}
			continue
		}
		note.SentByPage = send.ByPage
		named = append(named, *note)
	}
	if send.Verdict != "" {
		if err := c.review.RequireOpen(); err != nil {
			return err
		}
	}
	if _, err := c.send(link, named, send.End); err != nil {
		return err
	}
	if send.End && send.Verdict == review.Approved {
		c.review.Verdict = review.Approved
	}
	return nil
}

// send takes notes into the conversation, and returns all that went with them, numbered.
func (c *change) send(link review.Link, named []review.Note, end bool) ([]review.Note, error) {
	if err := c.admitSend(link, len(named), end); err != nil {
		return nil, err
	}
	unsent, err := c.tx.Unsent(c.key, link.ID)
	if err != nil {
		return nil, err
	}
	batch := c.review.Batch(named, unsent)
	for i := range batch {
		if err := c.claimAttachments(&batch[i]); err != nil {
			return nil, err
		}
	}
	if err := c.review.Accept(batch, c.now); err != nil {
		return nil, err
	}
	for _, note := range batch {
		if err := c.saveNote(note); err != nil {
			return nil, err
		}
	}
	if review.StartsRound(named) {
		if err := c.startNextRound(link); err != nil {
			return nil, err
		}
	}
	if end && !c.review.Ended() {
		c.review.End(review.PartyUser)
	}
	if len(named) == 0 || link.IsGuest() {
		return batch, nil
	}
	return batch, c.wake()
}
