package service

import (
	"cmp"
	"encoding/json"

	"github.com/lavish-editor/lavish/internal/protocol"
	"github.com/lavish-editor/lavish/internal/review"
)

// Post sends notes that a script wrote, all or none, and returns their ids. A
// prompt id that was sent before keeps the id that it got then.
func (s *Service) Post(link review.Link, request protocol.PromptsRequest) (ids []int, err error) {
	if err := review.CheckSendSize(len(request.Prompts)); err != nil {
		return nil, err
	}
	request.EndSession = request.EndSession || request.EndSessionToo
	if len(request.Prompts) == 0 && !request.EndSession {
		return nil, protocol.Failf(protocol.CodeValidation, "prompts is empty: there is nothing to send")
	}
	err = s.change(link.Key, func(e *edit) error {
		if _, err := e.syncIfReadable(e.review.Page()); err != nil {
			return err
		}
		var batch []review.Note
		var names []string
		idOf := map[string]int{}
		for _, posted := range request.Prompts {
			posted.PromptID = cmp.Or(posted.PromptID, protocol.NewToken())
			names = append(names, posted.PromptID)
			if _, repeated := idOf[posted.PromptID]; repeated {
				continue
			}
			note, err := e.postedNote(link, posted)
			if err != nil {
				return err
			}
			if idOf[note.PromptID] = note.ID; !note.Sent() {
				batch = append(batch, note)
			}
		}
		batch, err := e.accept(link, batch, request.EndSession)
		if err != nil {
			return err
		}
		for _, note := range batch {
			idOf[note.PromptID] = note.ID
		}
		ids = make([]int, len(names))
		for i, name := range names {
			ids[i] = idOf[name]
		}
		return nil
	})
	return ids, err
}

// postedNote returns the note already sent under that prompt id, or a new one.
func (e *edit) postedNote(link review.Link, posted protocol.PostedPrompt) (review.Note, error) {
	stored, err := e.ownNote(link, posted.PromptID)
	switch {
	case err != nil:
		return review.Note{}, err
	case stored != nil && stored.Sent():
		return *stored, nil
	case stored != nil:
		return review.Note{}, protocol.Failf(protocol.CodeValidation, "prompt_id %s names a note that is still being written", posted.PromptID)
	}
	note, err := e.newNote(link, posted.PromptID, posted.Prompt)
	if err != nil {
		return note, err
	}
	note.Tag = review.Clip(cmp.Or(posted.Tag, review.TagMessage), protocol.MaxLabelLength)
	note.UID = review.Clip(posted.UID, protocol.MaxLabelLength)
	note.PostedTarget, note.Data = presentJSON(posted.Target), presentJSON(posted.Data)
	if err := note.SetAttachments(posted.Attachments); err != nil {
		return note, err
	} else if note.Blank() {
		return note, protocol.Failf(protocol.CodeValidation, "a note of this send has no prompt")
	}
	if posted.Text == "" && posted.Selector == "" {
		return note, nil
	}
	target := protocol.Target{Kind: protocol.AnchorElement, Tag: note.Tag, Quote: posted.Text, Selector: posted.Selector}
	if note.Tag == string(protocol.AnchorText) {
		target.Kind = protocol.AnchorText
	}
	note.Attach(protocol.Anchor{Target: target, Page: note.Page, Revision: note.Revision})
	return note, nil
}

func presentJSON(value json.RawMessage) json.RawMessage {
	if string(value) == "null" {
		return nil
	}
	return value
}
