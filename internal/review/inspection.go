package review

import (
	"fmt"
	"slices"
	"time"
)

// This file holds how one check of a page updates the review's layout issues.

// Loaded reports whether the page could be checked at all.
func (r LayoutReport) Loaded() bool { return r.Width > 0 }

// Concerns reports whether the check may say anything of an issue.
func (r LayoutReport) Concerns(issue Issue) bool { return issue.Page == r.Page }

// Counts reports whether the check is one to file: of the page's newest revision, at a viewport that is tracked.
func (r LayoutReport) Counts(newest int, tracked []Viewport) bool {
	return !r.Loaded() || r.Edition.Revision == newest && slices.Contains(tracked, ViewportOf(r.Width))
}

// isOvertakenAt reports whether another tab has found the issue in a later edition than this check saw.
func (r LayoutReport) isOvertakenAt(issue Issue) bool {
	return r.Loaded() && r.Edition.FilesAt > 0 && issue.Seen.After(r.Edition)
}

// Inspection is a check, with what the source says of the revision that it saw.
type Inspection struct {
	LayoutReport
	// Lines has the source line of each finding, or 0.
	Lines []int
	// Culprits says, by id, what has become of the element of each issue that the check concerns.
	Culprits map[string]Culprit
}

// Culprit is the element that causes an issue.
type Culprit struct {
	// Element is 0 if it could not be followed.
	Element int
	// Folded says that it lies inside something hidden, where the check did not look.
	Folded bool
}

// File returns the review's issues as they are after the check.
func (in Inspection) File(issues []Issue, now time.Time) []Issue {
	issues = in.joinTwins(issues)
	var unfound []int
	for i, issue := range issues {
		if !in.Concerns(issue) {
			continue
		}
		if in.isOvertakenAt(issue) {
			return issues
		}
		unfound = append(unfound, i)
	}
	for n, finding := range in.Findings {
		index := len(issues)
		at := slices.IndexFunc(unfound, func(i int) bool { return in.isSame(issues[i], finding) })
		if at < 0 {
			issues = append(issues, in.newIssue(finding, issues))
		} else {
			index = unfound[at]
			unfound = slices.Delete(unfound, at, at+1)
		}
		issues[index].Found(finding, in.LayoutReport, now)
		issues[index].Line = in.Lines[n]
	}
	for _, i := range unfound {
		missed := in.LayoutReport
		missed.Complete = in.Complete && !in.Culprits[issues[i].ID].Folded
		issues[i].Missed(missed)
	}
	return TrimIssues(issues)
}

func (in Inspection) newIssue(finding Finding, others []Issue) Issue {
	id := Digest(fmt.Sprint(finding.Rule, "|", finding.Target.Selector))
	for slices.ContainsFunc(others, func(other Issue) bool { return other.IsAmong([]string{id}) }) {
		id = Digest(id)
	}
	return Issue{ID: id, Page: in.Page}
}

// isSame follows the culprit as a note's target is followed. A selector counts only where that fails, since an edit
// above the culprit changes it.
func (in Inspection) isSame(issue Issue, finding Finding) bool {
	was, is := issue.Target, finding.Target
	element := in.Culprits[issue.ID].Element
	switch {
	case issue.Rule != finding.Rule || was.Tag != is.Tag:
		return false
	case element == 0:
		return was.Selector == is.Selector
	case element != is.Element:
		return false
	}
	return !is.Generated || was.Selector == is.Selector || was.Quote == is.Quote
}
