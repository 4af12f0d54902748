package service

import (
	"cmp"
	"crypto/rand"
	"strings"

	"github.com/lavish-editor/lavish/internal/protocol"
	"github.com/lavish-editor/lavish/internal/review"
)

// Handoff returns an id that collects the review's notes. It can be short, since collecting takes the control token too.
func (s *Service) Handoff(key string) (protocol.Handoff, error) {
	id, now := strings.ToLower(rand.Text()[:10]), s.options.Now()
	return protocol.Handoff{ID: id}, s.options.Store.Transact(func(tx review.Tx) error {
		return tx.AddHandoff(id, key, now, now.Add(review.HandoffLifetime))
	})
}

// Collect uses up a hand-off, and leases the unanswered notes as a poll does.
func (s *Service) Collect(id string) (brief protocol.Brief, err error) {
	var key *string
	err = s.options.Store.Transact(func(tx review.Tx) (err error) {
		key, err = tx.TakeHandoff(strings.ToLower(id), s.options.Now())
		return err
	})
	if key == nil || err != nil {
		return brief, cmp.Or(err, error(protocol.Failf(protocol.CodeNotFound, "this hand-off is used, expired or unknown").
			WithHelp("If notes still wait, ask the user to press Hand off in the review page again")))
	}
	err = s.change(*key, func(e *edit) error {
		yieldErr := e.yieldTask()
		task, err := e.task()
		if err = cmp.Or(yieldErr, err); err == nil {
			brief, err = e.brief(func(note *review.Note) bool { return task.State != protocol.TaskRunning || !task.Has(note) }, false)
		}
		return err
	})
	return brief, err
}

// brief leases the unanswered notes that are wanted, and puts the conversation so far around them.
func (e *edit) brief(wanted func(*review.Note) bool, forTask bool) (protocol.Brief, error) {
	notes, notesErr := e.unanswered(wanted)
	history, historyErr := e.history(review.RecapEntries + len(notes))
	delivered, err := e.deliver(wanted)
	if err = cmp.Or(notesErr, historyErr, err); err != nil {
		return protocol.Brief{}, err
	}
	return e.review.Brief(review.Briefing{Notes: notes, Prompts: delivered.Prompts, History: history.Entries, ForTask: forTask}), nil
}
