package review

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/lavish-editor/lavish/internal/protocol"
)

// MaxIssues is how many layout issues a review keeps. Those that are done with go first.
const MaxIssues = 200

// Viewports are all the classes, narrowest first.
var Viewports = []protocol.Viewport{protocol.Mobile, protocol.Compact, protocol.Desktop}

// ViewportOf returns the class of a width.
func ViewportOf(width int) protocol.Viewport {
	switch {
	case width <= protocol.MobileUpTo:
		return protocol.Mobile
	case width <= protocol.CompactUpTo:
		return protocol.Compact
	}
	return protocol.Desktop
}

// Issue is a layout issue with the rules of its life.
type Issue struct{ protocol.Issue }

// CompareEditions is positive if a is the newer.
func CompareEditions(a, b protocol.Edition) int {
	return cmp.Or(cmp.Compare(a.Revision, b.Revision), cmp.Compare(a.FilesAt, b.FilesAt))
}

// Unresolved reports whether it counts in the inbox.
func (i *Issue) Unresolved() bool {
	return !slices.Contains([]protocol.IssueStatus{protocol.IssueResolved, protocol.IssueDismissed, protocol.IssueObsolete}, i.Status)
}

func (i *Issue) verify() {
	if i.Status == protocol.IssueUnverified {
		i.Status, i.Before = i.Before, ""
	}
}

// Found records that a check found it. A new Issue has no status yet.
func (i *Issue) Found(finding protocol.Finding, report protocol.LayoutReport, now time.Time) {
	isNewer := CompareEditions(report.Edition, i.Seen) > 0
	switch i.verify(); {
	case i.Status == "", i.Status == protocol.IssueObsolete, i.Status == protocol.IssueDismissed && isNewer:
		i.Status = protocol.IssueOpen
	case i.Status == protocol.IssueResolved:
		i.Status = protocol.IssueReopened
	case i.Status == protocol.IssueQueued && isNewer && i.Note == "" && (report.Edition.Revision > i.AskedAt || report.Edition.FilesAt > i.Seen.FilesAt):
		// A save cannot have been an attempt at what the agent has not been sent.
		i.Status = protocol.IssueRecurring
	}
	var bounded Note
	bounded.Attach(protocol.Anchor{Target: finding.Target})
	finding.Target, finding.Detail = *bounded.Target, Clip(finding.Detail, protocol.MaxQuoteLength)
	finding.Rule, finding.Axis = protocol.Rule(Clip(string(finding.Rule), protocol.MaxLabelLength)), Clip(finding.Axis, protocol.MaxLabelLength)
	i.Finding, i.Seen, i.SeenAt, i.Width = finding, report.Edition, now.UnixMilli(), report.Width
}

// Missed records that a check at its viewport did not find it. Only a complete check of a newer edition clears it.
func (i *Issue) Missed(report protocol.LayoutReport) {
	isNewer := CompareEditions(report.Edition, i.Seen) > 0
	switch {
	case !isNewer && report.Complete:
		i.verify()
	case report.Complete && (i.Unresolved() || i.Status == protocol.IssueDismissed):
		i.Status, i.Before, i.Note = protocol.IssueResolved, "", ""
	case (isNewer || report.Width == 0) && i.Unresolved() && i.Status != protocol.IssueUnverified && i.Note == "":
		i.Status, i.Before = protocol.IssueUnverified, i.Status
	}
}

// IsRequested reports whether a fix has been asked for, and no save has answered that yet.
func (i *Issue) IsRequested() bool {
	return i.Status == protocol.IssueQueued || i.Status == protocol.IssueUnverified && i.Before == protocol.IssueQueued
}

// Queue records that an unsent note asks for a fix.
func (i *Issue) Queue(promptID string) error {
	if i.Note == promptID || !i.Unresolved() {
		return nil
	} else if i.IsRequested() {
		return protocol.Failf(protocol.CodeConflict, "a fix for one of those issues has been asked for already")
	}
	i.verify()
	i.Status, i.Before, i.Note = protocol.IssueQueued, i.Status, promptID
	return nil
}

// Release records that the note which asked for a fix has left the queue: sent, or else removed.
func (i *Issue) Release(note Note) {
	if i.Note != note.PromptID {
		return
	}
	if note.Sent() {
		i.Attempts, i.AskedAt = i.Attempts+1, note.SentRevision
	} else {
		i.Status = i.Before
	}
	i.Note, i.Before = "", ""
}

// Dismiss puts it aside for the edition in which it was seen.
func (i *Issue) Dismiss() {
	if i.Unresolved() && !i.IsRequested() {
		i.Status, i.Before = protocol.IssueDismissed, ""
	}
}

// Track marks it obsolete if its viewport is no longer checked, so that it cannot pass for fixed.
func (i *Issue) Track(tracked []protocol.Viewport) {
	if i.Unresolved() && !slices.Contains(tracked, i.Viewport) {
		i.Status, i.Before, i.Note = protocol.IssueObsolete, "", ""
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

// AskForFixes words a note that asks for issues to be fixed. Each Line is as the file is now.
func (r *Review) AskForFixes(prompt *protocol.Prompt, issues []Issue) {
	lines, warnings := []string{joinPresent("\n", prompt.Prompt, "Fix these layout issues:")}, []map[string]any{}
	for n, issue := range issues {
		where := issue.Target.Selector
		if issue.Line > 0 {
			where = fmt.Sprintf("line %d %s", issue.Line, where)
		}
		if issue.Page != r.Page() {
			where = issue.Page + " " + where
		}
		aside := map[bool]string{true: "; no longer found"}[issue.Status == protocol.IssueResolved]
		if issue.Attempts > 1 {
			aside += "; the last fix did not work"
		}
		lines = append(lines, fmt.Sprintf("%d. [%s] %s: %s (at %dpx%s)", n+1, issue.ID, where, issue.Detail, issue.Width, aside))
		warnings = append(warnings, map[string]any{
			"id": issue.ID, "rule": issue.Rule, "line": map[bool]any{true: issue.Line}[issue.Line > 0], "selector": issue.Target.Selector, "component": issue.Target.Label,
			"axis": issue.Axis, "overflow_px": issue.OverflowPx, "viewport_class": issue.Viewport, "viewport_width": issue.Width,
			"status": issue.Status, "last_seen_at": time.UnixMilli(issue.SeenAt).UTC().Format(time.RFC3339),
		})
	}
	if len(issues) == 1 && issues[0].Line > 0 && issues[0].Page == r.Page() {
		prompt.Line = &issues[0].Line
	}
	prompt.Prompt = strings.Join(lines, "\n")
	prompt.Target, _ = json.Marshal(map[string]any{"type": protocol.TagLayout, "warnings": warnings, "artifact_revision": r.LastRevision}) // plain values always encode
}
