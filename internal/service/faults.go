package service

import (
	"slices"

	"github.com/lavish-editor/lavish/internal/protocol"
	"github.com/lavish-editor/lavish/internal/review"
	"github.com/lavish-editor/lavish/internal/subject"
)

// ReportFaults returns, for the reviewer, the causes of those of a tab's faults that the server can confirm, and keeps
// those that are the agent's to mend. The words are always the server's own, since a page's scripts can make any
// request fail.
func (s *Service) ReportFaults(key string, report protocol.FailureReport) (protocol.FailureResult, error) {
	result := protocol.FailureResult{Causes: []string{}}
	err := s.withReview(key, func(r *room) error {
		latest, err := s.latestRevisions(key)
		if err != nil {
			return err
		}
		onPage := review.Fault{
			Page: report.Page, Revision: latest[report.Page].Number, CodeHash: codeHash(r.subject, report.Page),
		}
		var kept []review.Fault
		for _, name := range reportedNames(report) {
			fault := onPage
			fault.Name = review.Clip(name, review.MaxSelectorLength)
			// A page that does not load at all has a better explanation than its silence.
			fault.Silent = report.Silent && name == report.Page && diagnose(r.subject, fault).Cause == ""
			cause := diagnose(r.subject, fault).Cause
			if cause == "" {
				continue
			}
			result.Causes = append(result.Causes, cause)
			if _, wasShown := latest[name]; concernsAgent(r.subject, fault, wasShown) {
				kept = append(kept, fault)
			}
		}
		result.IsForAgent = len(kept) > 0
		return s.commit(r, func(c *change) error { return c.saveFaults(kept) })
	})
	return result, err
}

// concernsAgent leaves out a missing page that nothing links to. The person has mistyped its address, or has gone back
// to one that was shown once, and that the agent has taken out.
func concernsAgent(of subject.Subject, fault review.Fault, wasShown bool) bool {
	linker, links := of.(subject.Linker)
	isMissingPage := (wasShown || fault.Name == fault.Page) && !fault.Silent
	return !links || !isMissingPage || linker.IsLinked(fault.Name)
}

func codeHash(of subject.Subject, page string) string {
	if tracker, tracks := of.(subject.Tracker); tracks {
		return tracker.CodeHash(page)
	}
	return ""
}

// NoticeAnswer takes back a page's silence that the agent has not heard of, now that the owner has its SDK on the line.
// The page must load even on a full disk, so a failure is only logged.
func (s *Service) NoticeAnswer(link review.Link, load protocol.Load) {
	if link.IsGuest() {
		return
	}
	if err := s.dropSilence(link.Key, load.Page); err != nil {
		s.options.Log.Warn("take back a failure", "key", link.Key, "error", err)
	}
}

func (s *Service) dropSilence(key, page string) error {
	faults, err := s.faults(key)
	if err != nil {
		return err
	}
	at := slices.IndexFunc(faults, func(f review.Fault) bool { return f.Silent && !f.Delivered && f.Page == page })
	if at < 0 {
		return nil
	}
	return s.update(key, func(c *change) error { return c.tx.DeleteFault(key, faults[at].Name) })
}

func (s *Service) faults(key string) ([]review.Fault, error) {
	return read(s.options.Store, func(reader review.Reader) ([]review.Fault, error) { return reader.Faults(key) })
}

func reportedNames(report protocol.FailureReport) []string {
	names := report.Names[:min(len(report.Names), review.MaxFaults)]
	if report.Silent && !slices.Contains(names, report.Page) {
		return append([]string{report.Page}, names...)
	}
	return names
}

// diagnose gives no cause for a fault that does not hold.
func diagnose(of subject.Subject, fault review.Fault) review.Diagnosis {
	found := review.Diagnosis{Fault: fault}
	tracker, tracks := of.(subject.Tracker)
	switch {
	case fault.ScriptError != "":
		found.Cause = fault.Name + " threw " + fault.ScriptError
	case fault.Silent:
		found.Cause = fault.Page + " was served, but Lavish's script in it never answered, so it takes no notes. " +
			"Check that the page does not leave for another address as it loads, " +
			"and that the browser allows scripts in frames"
	case tracks:
		found.Cause, found.Root = tracker.Diagnose(fault.Name)
	}
	return found
}

func (c *change) saveFaults(faults []review.Fault) error {
	known, err := c.tx.Faults(c.key)
	if err != nil {
		return err
	}
	for _, fault := range faults {
		renewed := fault.Renew(known)
		renewed.Delivered = renewed.Delivered || fault.Delivered
		if err := c.tx.SaveFault(c.key, renewed); err != nil {
			return err
		}
		c.newsworthy = true
	}
	if known, err = c.tx.Faults(c.key); err != nil {
		return err
	}
	return c.deleteFaults(known[:max(len(known)-review.MaxFaults, 0)])
}

func (c *change) deleteFaults(faults []review.Fault) error {
	for _, fault := range faults {
		if err := c.tx.DeleteFault(c.key, fault.Name); err != nil {
			return err
		}
	}
	return nil
}

// undeliveredFaults returns those after an id that the agent has not had, and that still hold. A save since may have
// mended one. If it has not, the tab reports it again. The caller holds the review's lock.
func (s *Service) undeliveredFaults(r *room, after int) ([]review.Diagnosis, error) {
	faults, err := s.faults(r.key)
	if err != nil {
		return nil, err
	}
	faults = slices.DeleteFunc(faults, func(fault review.Fault) bool { return fault.Delivered || fault.ID <= after })
	var pages []string
	for _, fault := range faults {
		pages = append(pages, fault.Page)
	}
	revisions, err := s.recordServed(r, pages)
	if err != nil {
		return nil, err
	}
	var holding []review.Diagnosis
	var mended []review.Fault
	for _, fault := range faults {
		found := diagnose(r.subject, fault)
		mayBeMended := fault.MayBeMended(revisions[fault.Page], codeHash(r.subject, fault.Page))
		if found.Cause != "" && !mayBeMended && concernsAgent(r.subject, fault, false) {
			holding = append(holding, found)
		} else {
			mended = append(mended, fault)
		}
	}
	if len(mended) == 0 {
		return holding, nil
	}
	return holding, s.commit(r, func(c *change) error { return c.deleteFaults(mended) })
}

func (c *change) acknowledgeFaults(through int) error {
	faults, err := c.tx.Faults(c.key)
	if err != nil {
		return err
	}
	for _, fault := range faults {
		if fault.Delivered || fault.ID > through {
			continue
		}
		fault.Delivered = true
		if err := c.tx.SaveFault(c.key, fault); err != nil {
			return err
		}
	}
	return nil
}
