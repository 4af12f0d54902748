package service

import (
	"cmp"
	"encoding/json"

	"github.com/lavish-editor/lavish/internal/protocol"
	"github.com/lavish-editor/lavish/internal/review"
)

// Post sends notes that a script wrote, all or none, and returns their ids. A prompt id that was sent before keeps
// the id that it got then.
func (s *Service) Post(link review.Link, request protocol.PromptsRequest) ([]int, error) {
	if err := review.CheckSendSize(len(request.Prompts)); err != nil {
		return nil, err
	}
	end := request.EndSession || request.EndSessionToo
	if len(request.Prompts) == 0 && !end {
		return nil, review.Failf(review.CodeValidation, "prompts is empty: there is nothing to send")
	}
	var ids []int
	err := s.withReview(link.Key, func(r *room) error {
		// The notes are about the page as it is now.
		if err := s.recordEntry(r); err != nil {
			return err
		}
		return s.commitWithStock(r, func(c *change) (err error) {
			ids, err = c.post(link, request.Prompts, end)
			return err
		})
	})
	return ids, err
}

func (c *change) post(link review.Link, prompts []protocol.PostedPrompt, end bool) ([]int, error) {
	var fresh []review.Note
	names := make([]string, len(prompts))
	idOf := map[string]int{}
	for i, posted := range prompts {
		posted.PromptID = cmp.Or(posted.PromptID, review.NewToken())
		names[i] = posted.PromptID
		if _, repeated := idOf[posted.PromptID]; repeated {
			continue
		}
		note, err := c.postedNote(link, posted)
		if err != nil {
			return nil, err
		}
		idOf[note.PromptID] = note.ID
		if !note.Sent() {
			fresh = append(fresh, note)
		}
	}
	sent, err := c.send(link, fresh, end)
	if err != nil {
		return nil, err
	}
	for _, note := range sent {
		idOf[note.PromptID] = note.ID
	}
	ids := make([]int, len(names))
	for i, name := range names {
		ids[i] = idOf[name]
	}
	return ids, nil
}

// postedNote returns the note that was sent under that prompt id already, or a new one.
func (c *change) postedNote(link review.Link, posted protocol.PostedPrompt) (review.Note, error) {
	stored, err := ownNote(c.tx, link, posted.PromptID)
	switch {
	case err != nil:
		return review.Note{}, err
	case stored != nil && stored.Sent():
		return *stored, nil
	case stored != nil:
		return review.Note{}, review.Failf(review.CodeValidation,
			"prompt_id %s names a note that is still being written", posted.PromptID)
	}
	note, err := c.newNote(link, posted.PromptID, posted.Prompt)
	if err != nil {
		return note, err
	}
	note.Tag = review.Clip(cmp.Or(posted.Tag, review.TagMessage), review.MaxLabelLength)
	note.UID = review.Clip(posted.UID, review.MaxLabelLength)
	note.PostedTarget, note.Data = presentJSON(posted.Target), presentJSON(posted.Data)
	if err := note.SetAttachments(posted.Attachments); err != nil {
		return note, err
	}
	if note.Blank() {
		return note, review.Failf(review.CodeValidation, "a note of this send has no prompt")
	}
	if posted.Text == "" && posted.Selector == "" {
		return note, nil
	}
	target := review.Target{Kind: review.AnchorElement, Tag: note.Tag, Quote: posted.Text, Selector: posted.Selector}
	if note.Tag == string(review.AnchorText) {
		target.Kind = review.AnchorText
	}
	note.Attach(review.Anchor{Page: note.Page, Revision: note.Revision, Parts: []review.Target{target}})
	return note, nil
}

func presentJSON(value json.RawMessage) json.RawMessage {
	if string(value) == "null" {
		return nil
	}
	return value
}
