package review

import (
	"slices"
	"time"
)

// This file holds the life of a layout issue.

// MaxIssues is how many layout issues a review keeps. Those that are done with go first.
const MaxIssues = 200

// Viewports are all the classes, narrowest first.
var Viewports = []Viewport{Mobile, Compact, Desktop}

// ViewportOf returns the class of a width.
func ViewportOf(width int) Viewport {
	switch {
	case width <= MobileUpTo:
		return Mobile
	case width <= CompactUpTo:
		return Compact
	}
	return Desktop
}

// After reports whether the edition is newer than another.
func (e Edition) After(other Edition) bool {
	if e.Revision != other.Revision {
		return e.Revision > other.Revision
	}
	return e.FilesAt > other.FilesAt
}

// Anchor is the element that causes the issue, as the last check saw it.
func (i *Issue) Anchor() Anchor {
	return Anchor{Page: i.Page, Revision: i.Seen.Revision, Parts: []Target{i.Target}}
}

// Unresolved reports whether it counts in the inbox.
func (i *Issue) Unresolved() bool {
	return i.Status != IssueResolved && i.Status != IssueDismissed && i.Status != IssueObsolete
}

// IsRequested reports whether a fix has been asked for, and no save has answered that yet.
func (i *Issue) IsRequested() bool {
	return i.Status == IssueQueued || i.Status == IssueUnverified && i.Before == IssueQueued
}

// Found records that a check found it. A new Issue has no status yet.
func (i *Issue) Found(finding Finding, report LayoutReport, now time.Time) {
	i.verify()
	switch i.Status {
	case "", IssueObsolete:
		i.Status = IssueOpen
	case IssueDismissed:
		if report.Edition.After(i.Seen) {
			i.Status = IssueOpen
		}
	case IssueResolved:
		i.Status = IssueReopened
	case IssueQueued:
		if i.couldBeFixedIn(report.Edition) {
			i.Status = IssueRecurring
		}
	}
	i.Finding = finding.bounded()
	i.Seen, i.SeenAt, i.Width = report.Edition, now.UnixMilli(), report.Width
}

// couldBeFixedIn reports whether an edition was saved after the agent was sent the request for a fix.
func (i *Issue) couldBeFixedIn(edition Edition) bool {
	if i.Note != "" || !edition.After(i.Seen) {
		return false
	}
	return edition.Revision > i.AskedAt || edition.FilesAt > i.Seen.FilesAt
}

func (f Finding) bounded() Finding {
	f.Target = f.Target.bounded()
	f.Detail = Clip(f.Detail, MaxQuoteLength)
	f.Rule = Rule(Clip(string(f.Rule), MaxLabelLength))
	f.Axis = Clip(f.Axis, MaxLabelLength)
	return f
}

// Missed records that a check at its viewport did not find it. Only a complete check of a newer edition clears it.
func (i *Issue) Missed(report LayoutReport) {
	isNewer := report.Edition.After(i.Seen)
	switch {
	case report.Complete && !isNewer:
		i.verify()
	case report.Complete:
		if i.Unresolved() || i.Status == IssueDismissed {
			i.Status, i.Before, i.Note = IssueResolved, "", ""
		}
	case isNewer || !report.Loaded():
		i.doubt()
	}
}

// doubt records that the page has changed, and that no check can say whether the issue is still there.
func (i *Issue) doubt() {
	if i.Unresolved() && i.Status != IssueUnverified && i.Note == "" {
		i.Status, i.Before = IssueUnverified, i.Status
	}
}

func (i *Issue) verify() {
	if i.Status == IssueUnverified {
		i.Status, i.Before = i.Before, ""
	}
}

// Queue records that an unsent note asks for a fix.
func (i *Issue) Queue(promptID string) error {
	if i.Note == promptID || !i.Unresolved() {
		return nil
	}
	if i.IsRequested() {
		return Failf(CodeConflict, "a fix for one of those issues has been asked for already")
	}
	i.verify()
	i.Status, i.Before, i.Note = IssueQueued, i.Status, promptID
	return nil
}

// Release records that the note which asked for a fix has left the queue: sent, or else removed.
func (i *Issue) Release(note Note) {
	if i.Note != note.PromptID {
		return
	}
	if note.Sent() {
		i.Attempts++
		i.AskedAt = note.SentRevision
	} else {
		i.Status = i.Before
	}
	i.Note, i.Before = "", ""
}

// Dismiss puts it aside for the edition in which it was seen.
func (i *Issue) Dismiss() {
	if i.Unresolved() && !i.IsRequested() {
		i.Status, i.Before = IssueDismissed, ""
	}
}

// Track marks it obsolete if its viewport is no longer checked, so that it cannot pass for fixed.
func (i *Issue) Track(tracked []Viewport) {
	if i.Unresolved() && !slices.Contains(tracked, i.Viewport) {
		i.Status, i.Before, i.Note = IssueObsolete, "", ""
	}
}

// TrimIssues keeps MaxIssues, in their order.
func TrimIssues(issues []Issue) []Issue {
	over := len(issues) - MaxIssues
	issues = slices.DeleteFunc(issues, func(issue Issue) bool {
		if over <= 0 || issue.Unresolved() {
			return false
		}
		over--
		return true
	})
	return issues[:min(len(issues), MaxIssues)]
}
