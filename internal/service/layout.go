package service

import (
	"reflect"
	"slices"

	"github.com/lavish-editor/lavish/internal/review"
	"github.com/lavish-editor/lavish/internal/subject"
)

// ReportLayout files what a tab's check found. The agent hears nothing of it.
func (s *Service) ReportLayout(key string, report review.LayoutReport) error {
	report.Findings = report.Findings[:min(len(report.Findings), review.MaxFindings)]
	shown, err := s.subjectOf(key)
	if err != nil {
		return err
	}
	// Following the issues can be slow, so it is done with no lock held, and again if they have changed meanwhile.
	for {
		known, err := read(s.options.Store, func(reader review.Reader) ([]review.Issue, error) {
			return reader.Issues(key)
		})
		if err != nil {
			return err
		}
		inspection, err := inspect(shown, s.wholeHistory(key), report, known)
		if err != nil {
			return err
		}
		var filed bool
		err = s.update(key, func(c *change) (err error) {
			filed, err = c.file(inspection, known)
			return err
		})
		if filed || err != nil {
			return err
		}
	}
}

// inspect adds to a check what the source says of the revision that it saw.
func inspect(
	of subject.Subject, history subject.History, report review.LayoutReport, known []review.Issue,
) (review.Inspection, error) {
	inspection := review.Inspection{
		LayoutReport: report, Lines: make([]int, len(report.Findings)), Culprits: map[string]review.Culprit{},
	}
	source, err := mapOf(of, history, report.Edition.Revision)
	if source == nil {
		return inspection, err
	}
	for i, finding := range report.Findings {
		inspection.Lines[i] = source.LineOf(finding.Target.Element)
	}
	var ids []string
	var anchors []review.Anchor
	for _, issue := range known {
		if report.Concerns(issue) {
			ids = append(ids, issue.ID)
			anchors = append(anchors, issue.Anchor())
		}
	}
	locations, err := of.Locate(history, anchors, report.Edition.Revision)
	if err != nil {
		return inspection, err
	}
	for i, id := range ids {
		element := locations[i][0].Element
		hides := func(fold int) bool { return source.Holds(fold, element) }
		inspection.Culprits[id] = review.Culprit{Element: element, Folded: slices.ContainsFunc(report.Folded, hides)}
	}
	return inspection, nil
}

// file reports false, and does nothing, if the issues are no longer those that were inspected.
func (c *change) file(inspection review.Inspection, inspected []review.Issue) (bool, error) {
	latest, err := c.tx.LatestRevisions(c.key)
	if err != nil {
		return false, err
	}
	if c.review.Ended() || !inspection.Counts(latest[inspection.Page].Number, c.viewports) {
		return true, nil
	}
	stored, err := c.tx.Issues(c.key)
	if err != nil || !slices.EqualFunc(stored, inspected, haveOneCulprit) {
		return false, err
	}
	return true, c.changeIssues(func(issues []review.Issue) ([]review.Issue, error) {
		return inspection.File(issues, c.now), nil
	})
}

func haveOneCulprit(a, b review.Issue) bool {
	return a.ID == b.ID && a.Seen.Revision == b.Seen.Revision && a.Target.Element == b.Target.Element
}

func areEqual(a, b review.Issue) bool { return reflect.DeepEqual(a, b) }

// changeIssues passes the review's layout issues through a rule, and stores and announces them if that alters any.
func (c *change) changeIssues(rule func([]review.Issue) ([]review.Issue, error)) error {
	before, err := c.tx.Issues(c.key)
	if err != nil {
		return err
	}
	issues := slices.Clone(before)
	for i := range issues {
		issues[i].Track(c.viewports)
	}
	issues, err = rule(issues)
	if err != nil || slices.EqualFunc(issues, before, areEqual) {
		return err
	}
	c.news.Issues, c.newsworthy = issues, true
	return c.tx.SaveIssues(c.key, issues)
}

// updateIssues applies a rule to the issues with these ids.
func (c *change) updateIssues(ids []string, rule func(*review.Issue) error) error {
	return c.changeIssues(func(issues []review.Issue) ([]review.Issue, error) {
		for i := range issues {
			if !slices.Contains(ids, issues[i].ID) {
				continue
			}
			if err := rule(&issues[i]); err != nil {
				return nil, err
			}
		}
		return issues, nil
	})
}

func (c *change) dismiss(link review.Link, id string) error {
	if err := link.RequireOwner("dismiss layout issues"); err != nil {
		return err
	}
	return c.updateIssues([]string{id}, func(issue *review.Issue) error {
		issue.Dismiss()
		return nil
	})
}

// followNote keeps the issues that a note asks to have fixed in step with it.
func (c *change) followNote(note review.Note, removed bool) error {
	if note.Input == nil || len(note.Input.Issues) == 0 {
		return nil
	}
	return c.updateIssues(note.Input.Issues, func(issue *review.Issue) error {
		if !removed && note.State == review.NoteQueued {
			return issue.Queue(note.PromptID)
		}
		issue.Release(note)
		return nil
	})
}
