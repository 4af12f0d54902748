package service

import (
	"fmt"

	"github.com/lavish-editor/lavish/internal/protocol"
	"github.com/lavish-editor/lavish/internal/review"
)

// This file holds the scripts that an agent runs in the open page.

// AddScript stores a script, which the tabs then hear of. stored is called with its id before any tab's report of it
// can be taken. The rules of Subscribe hold for it.
func (s *Service) AddScript(key string, request protocol.RunRequest, stored func(id int)) error {
	return s.withReview(key, func(r *room) error {
		if err := r.review.RequireOpen(); err != nil {
			return err
		}
		revision, err := s.recordIfReadable(r, r.entry())
		if err != nil {
			return err
		}
		if revision == 0 {
			return review.Failf(review.CodeUnreadable, "%s is missing or cannot be read", r.review.File)
		}
		if err := s.commit(r, func(c *change) error { return c.addScript(request, revision) }); err != nil {
			return err
		}
		stored(r.review.LastScript)
		return nil
	})
}

func (c *change) addScript(request protocol.RunRequest, revision int) error {
	err := c.exchange(func(x *review.Exchange) error {
		return x.Acknowledge(x.AgentFor(request.FromTask), request.Through)
	})
	if err != nil {
		return err
	}
	history, err := c.tx.Scripts(c.key)
	if err != nil {
		return err
	}
	if err := review.CheckScript(request.Source, history); err != nil {
		return err
	}
	c.review.LastScript++
	script := review.Script{ID: c.review.LastScript, Revision: revision, Source: request.Source}
	c.news.Scripts = append(c.news.Scripts, script)
	return c.tx.AddScript(c.key, script)
}

// ReportScript takes a tab's word for how a script went. forward hands it to the command that ran the script, and
// reports whether that is still there. If it is not, a failure waits for a poll. The rules of Subscribe hold for it.
func (s *Service) ReportScript(key string, report protocol.ScriptReport, forward func() bool) error {
	return s.withReview(key, func(r *room) error {
		printed := forward()
		if report.Error == "" {
			return nil
		}
		return s.commit(r, func(c *change) error { return c.saveScriptFault(report, printed) })
	})
}

func (c *change) saveScriptFault(report protocol.ScriptReport, printed bool) error {
	history, err := c.tx.Scripts(c.key)
	if err != nil {
		return err
	}
	isCurrent := len(history) > 0 && history[0].ID <= report.ID && report.ID <= c.review.LastScript
	if !isCurrent {
		return nil
	}
	return c.saveFaults([]review.Fault{{
		Name: fmt.Sprintf("script %d", report.ID), Page: c.entry, Revision: history[0].Revision,
		ScriptError: report.Error, Delivered: printed,
	}})
}
