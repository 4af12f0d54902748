package service

import (
	"slices"

	"github.com/lavish-editor/lavish/internal/protocol"
	"github.com/lavish-editor/lavish/internal/review"
	"github.com/lavish-editor/lavish/internal/subject"
)

// ReportFaults keeps, for the agent, those of a tab's faults that the server can confirm, and returns their causes for
// the reviewer. The words are always the server's own, since a page's scripts can make any request fail.
func (s *Service) ReportFaults(key string, report protocol.FailureReport) ([]string, error) {
	causes := []string{}
	err := s.withReview(key, func(r *room) error {
		latest, err := s.latestRevisions(key)
		if err != nil {
			return err
		}
		var confirmed []review.Fault
		for _, name := range reportedNames(report) {
			fault := review.Fault{
				Name:     review.Clip(name, review.MaxSelectorLength),
				Page:     report.Page,
				Revision: latest[report.Page].Number,
			}
			// A page that does not load at all has a better explanation than its silence.
			fault.Silent = report.Silent && name == report.Page && diagnose(r.subject, fault).Cause == ""
			if cause := diagnose(r.subject, fault).Cause; cause != "" {
				causes = append(causes, cause)
				confirmed = append(confirmed, fault)
			}
		}
		return s.commit(r, func(c *change) error { return c.saveFaults(confirmed) })
	})
	return causes, err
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
	faults, err := read(s.options.Store, func(reader review.Reader) ([]review.Fault, error) {
		return reader.Faults(r.key)
	})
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
		if found.Cause != "" && revisions[fault.Page] <= fault.Revision {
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
