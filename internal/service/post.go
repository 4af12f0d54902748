package service

import (
	"cmp"
	"encoding/json"
	"slices"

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
		targets, err := s.postedTargets(r, request.Prompts)
		if err != nil {
			return err
		}
		return s.commitWithStock(r, func(c *change) (err error) {
			ids, err = c.post(link, request.Prompts, targets, end)
			return err
		})
	})
	return ids, err
}

// postedTargets returns what each prompt points at, which is nothing for a message. Words or an id that match one place
// are tied to it as a click would be, so that the note follows that place from now on.
func (s *Service) postedTargets(r *room, prompts []protocol.PostedPrompt) ([][]review.Target, error) {
	latest, err := s.latestRevisions(r.key)
	if err != nil {
		return nil, err
	}
	revision := latest[r.entry()].Number
	anchors := make([]review.Anchor, len(prompts))
	for i, posted := range prompts {
		anchors[i] = review.Anchor{Page: r.entry(), Revision: revision, Parts: namedBy(posted)}
	}
	targets := make([][]review.Target, len(prompts))
	if !slices.ContainsFunc(anchors, func(anchor review.Anchor) bool { return anchor.Target() != nil }) {
		return targets, nil
	}
	locations, err := r.subject.Locate(s.wholeHistory(r.key), anchors, revision)
	if err != nil {
		return nil, err
	}
	for i, anchor := range anchors {
		for part, target := range anchor.Parts {
			targets[i] = append(targets[i], target.TiedTo(locations[i][part].Placement))
		}
	}
	return targets, nil
}

func namedBy(posted protocol.PostedPrompt) []review.Target {
	if posted.Text == "" && posted.Selector == "" {
		return nil
	}
	target := review.Target{
		Kind: review.AnchorElement, Tag: tagOf(posted), Quote: posted.Text, Selector: posted.Selector,
	}
	if target.Tag == string(review.AnchorText) {
		target.Kind = review.AnchorText
	}
	return []review.Target{target}
}

func tagOf(posted protocol.PostedPrompt) string {
	return review.Clip(cmp.Or(posted.Tag, review.TagMessage), review.MaxLabelLength)
}

func (c *change) post(
	link review.Link, prompts []protocol.PostedPrompt, targets [][]review.Target, end bool,
) ([]int, error) {
	var fresh []review.Note
	names := make([]string, len(prompts))
	idOf := map[string]int{}
	for i, posted := range prompts {
		posted.PromptID = cmp.Or(posted.PromptID, review.NewToken())
		names[i] = posted.PromptID
		if _, repeated := idOf[posted.PromptID]; repeated {
			continue
		}
		note, err := c.postedNote(link, posted, targets[i])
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
func (c *change) postedNote(
	link review.Link, posted protocol.PostedPrompt, parts []review.Target,
) (review.Note, error) {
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
	note.Tag = tagOf(posted)
	note.UID = review.Clip(posted.UID, review.MaxLabelLength)
	note.PostedTarget, note.Data = presentJSON(posted.Target), presentJSON(posted.Data)
	if err := note.SetIntent(posted.Intent, posted.Blocking); err != nil {
		return note, err
	}
	if err := note.SetAttachments(posted.Attachments); err != nil {
		return note, err
	}
	note.Attach(review.Anchor{Page: note.Page, Revision: note.Revision, Parts: parts})
	if note.Blank() {
		return note, review.Failf(review.CodeValidation, "a note of this send has no prompt")
	}
	return note, nil
}

func presentJSON(value json.RawMessage) json.RawMessage {
	if string(value) == "null" {
		return nil
	}
	return value
}
