package service

import (
	"slices"

	"github.com/lavish-editor/lavish/internal/page/served"
	"github.com/lavish-editor/lavish/internal/protocol"
	"github.com/lavish-editor/lavish/internal/review"
)

// ReportFailures keeps, for the agent, those of a tab's failures that the
// server can confirm, and returns their causes for the reviewer. The words are
// always the server's own, since a page's scripts can make any request fail.
func (s *Service) ReportFailures(key string, report protocol.FailureReport) (causes []string, err error) {
	causes = []string{}
	err = s.change(key, func(e *edit) error {
		latest, err := e.tx.LatestRevisions(key)
		if err != nil {
			return err
		}
		known, err := e.tx.Failures(key)
		if err != nil {
			return err
		}
		subjects := report.Names[:min(len(report.Names), review.MaxFailures)]
		if report.Silent && !slices.Contains(subjects, report.Page) {
			subjects = append([]string{report.Page}, subjects...)
		}
		for _, subject := range subjects {
			failure := review.Failure{Subject: review.Clip(subject, protocol.MaxSelectorLength), Page: report.Page, Revision: latest[report.Page].Number}
			failure.Silent = report.Silent && subject == report.Page && e.folder.site.Diagnose(subject) == nil
			problem := e.diagnose(failure)
			if problem == nil {
				continue
			}
			causes = append(causes, problem.Cause)
			e.newsworthy = true
			if err := e.tx.SaveFailure(key, failure.Renew(known)); err != nil {
				return err
			}
		}
		return e.trimFailures()
	})
	return causes, err
}

func (e *edit) diagnose(failure review.Failure) *served.Problem {
	if failure.ScriptError != "" {
		return &served.Problem{Cause: failure.Subject + " threw " + failure.ScriptError}
	} else if failure.Silent {
		return &served.Problem{Cause: failure.Page + " was served, but Lavish's script in it never answered, so it takes no notes. " +
			"Check that the page does not leave for another address as it loads, and that the browser allows scripts in frames"}
	}
	return e.folder.site.Diagnose(failure.Subject)
}

func (e *edit) trimFailures() error {
	failures, err := e.tx.Failures(e.key)
	for ; err == nil && len(failures) > review.MaxFailures; failures = failures[1:] {
		err = e.tx.DeleteFailure(e.key, failures[0].Subject)
	}
	return err
}

// deliverFailures adds those that the agent has not had and that still hold. A
// save since may have mended one; if not, the tab reports it again.
func (e *edit) deliverFailures(result *protocol.PollResult, after int) error {
	failures, err := e.tx.Failures(e.key)
	if err != nil {
		return err
	}
	for _, failure := range failures {
		if failure.Delivered || failure.ID <= after {
			continue
		}
		revision, err := e.syncIfServed(failure.Page)
		if err != nil {
			return err
		}
		if problem := e.diagnose(failure); problem != nil && revision <= failure.Revision {
			result.Status, result.LastFailure = protocol.StatusFeedback, failure.ID
			result.Failures = append(result.Failures, e.review.Explain(failure, problem.Cause, problem.Root))
		} else if err := e.tx.DeleteFailure(e.key, failure.Subject); err != nil {
			return err
		}
	}
	return nil
}

func (e *edit) acknowledgeFailures(through int) error {
	failures, err := e.tx.Failures(e.key)
	for _, failure := range failures {
		if err == nil && failure.ID <= through && !failure.Delivered {
			failure.Delivered = true
			err = e.tx.SaveFailure(e.key, failure)
		}
	}
	return err
}
