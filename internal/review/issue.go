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
	i.Seen, i.SeenAt = report.Edition, now.UnixMilli()
	i.remember(Sighting{Width: report.Width, Checked: report.Edition, Detail: i.Detail, OverflowPx: i.OverflowPx})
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

// Missed records that a check did not find it. That counts only at a width where it was seen, and it is resolved once
// complete checks of a newer edition have missed it at all of those.
func (i *Issue) Missed(report LayoutReport) {
	if !report.Loaded() {
		i.doubt()
		return
	}
	sighting, wasSeenHere := i.sightingAt(report.Width)
	if !wasSeenHere || i.Status == IssueResolved || i.Status == IssueObsolete {
		return
	}
	isNewer := report.Edition.After(sighting.Checked)
	switch {
	case report.Complete && isNewer:
		sighting.Checked, sighting.Gone = report.Edition, true
		i.remember(sighting)
		if i.isGoneIn(report.Edition) {
			i.Status, i.Before, i.Note = IssueResolved, "", ""
		}
	case report.Complete && !sighting.Gone:
		i.verify()
	case isNewer && report.Edition.After(i.Seen):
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

// Dismiss puts it aside for the edition in which it was seen, even if a fix has been asked for.
func (i *Issue) Dismiss() {
	if i.Unresolved() {
		i.Status, i.Before, i.Note = IssueDismissed, "", ""
	}
}

// Track forgets the widths whose class is no longer checked. An issue that is broken at no other becomes obsolete, so
// that it cannot pass for fixed.
func (i *Issue) Track(tracked []Viewport) {
	isUntracked := func(each Sighting) bool { return !slices.Contains(tracked, ViewportOf(each.Width)) }
	if !i.Unresolved() || !slices.ContainsFunc(i.Widths, isUntracked) {
		return
	}
	kept := slices.DeleteFunc(slices.Clone(i.Widths), isUntracked)
	if slices.ContainsFunc(kept, func(each Sighting) bool { return !each.Gone }) {
		i.setWidths(kept)
	} else {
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
