package service

import (
	"fmt"
	"slices"

	"github.com/lavish-editor/lavish/internal/protocol"
	"github.com/lavish-editor/lavish/internal/review"
)

// changeIssues passes the review's layout issues through change, and stores and announces them if that alters any.
func (e *edit) changeIssues(change func([]review.Issue) ([]review.Issue, error)) ([]review.Issue, error) {
	before, err := e.tx.Issues(e.key)
	if err != nil {
		return nil, err
	}
	issues := slices.Clone(before)
	for i := range issues {
		issues[i].Track(e.options.Viewports)
	}
	if issues, err = change(issues); err != nil || slices.Equal(issues, before) {
		return issues, err
	}
	e.issues, e.newsworthy = issues, true
	return issues, e.tx.SaveIssues(e.key, issues)
}

// updateIssues applies a rule to the issues with these ids.
func (e *edit) updateIssues(ids []string, rule func(*review.Issue) error) ([]review.Issue, error) {
	return e.changeIssues(func(issues []review.Issue) (_ []review.Issue, err error) {
		for i := 0; i < len(issues) && err == nil; i++ {
			if slices.Contains(ids, issues[i].ID) {
				err = rule(&issues[i])
			}
		}
		return issues, err
	})
}

// followNote keeps the issues that a note asks to have fixed in step with it.
func (e *edit) followNote(note review.Note, removed bool) error {
	if note.Input == nil || len(note.Input.Issues) == 0 {
		return nil
	}
	_, err := e.updateIssues(note.Input.Issues, func(issue *review.Issue) error {
		if !removed && note.State == protocol.NoteQueued {
			return issue.Queue(note.PromptID)
		}
		issue.Release(note)
		return nil
	})
	return err
}

// ReportLayout files what a tab's check found. The agent hears nothing of it.
func (s *Service) ReportLayout(key string, report protocol.LayoutReport) error {
	return s.change(key, func(e *edit) error {
		latest, err := e.tx.LatestRevisions(key)
		viewport, loaded := review.ViewportOf(report.Width), report.Width > 0
		if err != nil || e.review.Ended() || loaded && (latest[report.Page].Number != report.Edition.Revision || !slices.Contains(e.options.Viewports, viewport)) {
			return err
		}
		_, err = e.changeIssues(func(issues []review.Issue) ([]review.Issue, error) {
			var concerned []int
			for i, issue := range issues {
				if issue.Page != report.Page || loaded && issue.Viewport != viewport {
					continue
				} else if loaded && review.CompareEditions(issue.Seen, report.Edition) > 0 && report.Edition.FilesAt > 0 {
					return issues, nil // another tab has seen a later edition
				}
				concerned = append(concerned, i)
			}
			return e.file(issues, concerned, report)
		})
		return err
	})
}

func (e *edit) file(issues []review.Issue, concerned []int, report protocol.LayoutReport) ([]review.Issue, error) {
	doc, err := e.document(report.Edition.Revision)
	if err != nil {
		return nil, err
	}
	elements := map[int]int{}
	for _, i := range concerned {
		at, err := e.place(anchorOf(issues[i]), report.Edition.Revision)
		if err != nil {
			return nil, err
		}
		elements[i] = at.Element
	}
	for _, finding := range report.Findings[:min(len(report.Findings), protocol.MaxFindings)] {
		at := slices.IndexFunc(concerned, func(i int) bool { return isSameIssue(issues[i], elements[i], finding) })
		i := len(issues)
		if at < 0 {
			id := protocol.Key(fmt.Sprint(finding.Rule, "|", finding.Target.Selector, "|", review.ViewportOf(report.Width)))
			for slices.ContainsFunc(issues, func(other review.Issue) bool { return other.ID == id }) {
				id = protocol.Key(id)
			}
			issues = append(issues, review.Issue{Issue: protocol.Issue{ID: id, Page: report.Page, Viewport: review.ViewportOf(report.Width)}})
		} else {
			i = concerned[at]
			concerned = slices.Delete(concerned, at, at+1)
		}
		issues[i].Found(finding, report, e.now)
		if issues[i].Line = 0; doc != nil && finding.Target.Element > 0 && finding.Target.Element < len(doc.Elements) {
			issues[i].Line = doc.Elements[finding.Target.Element].Line
		}
	}
	for _, i := range concerned {
		missed := report
		missed.Complete = report.Complete && !slices.ContainsFunc(report.Folded, func(fold int) bool {
			return doc != nil && fold > 0 && fold < elements[i] && fold < len(doc.Elements) && elements[i] <= doc.Elements[fold].Last
		})
		issues[i].Missed(missed)
	}
	return review.TrimIssues(issues), nil
}

func anchorOf(issue review.Issue) protocol.Anchor {
	return protocol.Anchor{Target: issue.Target, Page: issue.Page, Revision: issue.Seen.Revision}
}

// isSameIssue follows the culprit as a note's target is followed, to the element given. A selector
// counts only where that fails, since an edit above the culprit changes it.
func isSameIssue(issue review.Issue, element int, finding protocol.Finding) bool {
	was, is := issue.Target, finding.Target
	switch {
	case issue.Rule != finding.Rule || was.Tag != is.Tag:
		return false
	case element == 0:
		return was.Selector == is.Selector
	}
	return element == is.Element && (!is.Generated || was.Selector == is.Selector || was.Quote == is.Quote)
}

// askForFixes completes a note's prompt with its issues, placed in the file as it is now.
func (e *edit) askForFixes(prompt *protocol.Prompt, ids []string) error {
	issues, err := e.tx.Issues(e.key)
	issues = slices.DeleteFunc(issues, func(issue review.Issue) bool { return !slices.Contains(ids, issue.ID) })
	targets := make([]review.Note, len(issues))
	for i, issue := range issues {
		targets[i].Attach(anchorOf(issue))
	}
	if err != nil {
		return err
	}
	places, err := e.placeNow(targets)
	for i, at := range places {
		issues[i].Line = at.Line
	}
	e.review.AskForFixes(prompt, issues)
	return err
}

func pageIssues(issues []review.Issue) (shown []protocol.Issue) {
	for _, issue := range issues {
		shown = append(shown, issue.Issue)
	}
	return shown
}
