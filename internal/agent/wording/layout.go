package wording

import (
	"encoding/json"
	"fmt"
	"strings"
	"time"

	"github.com/lavish-editor/lavish/internal/protocol"
	"github.com/lavish-editor/lavish/internal/review"
)

// askForFixes words a note that asks for layout issues to be fixed. The Line of each is as the file is now.
func askForFixes(prompt *protocol.Prompt, of review.Review, issues []review.Issue) {
	lines := []string{review.JoinPresent("\n", prompt.Prompt, "Fix these layout issues:")}
	warnings := []map[string]any{}
	for n, issue := range issues {
		lines = append(lines, fmt.Sprintf("%d. %s", n+1, issueInWords(of, issue)))
		warnings = append(warnings, issueAsData(issue))
	}
	if len(issues) == 1 && issues[0].Line > 0 && issues[0].Page == of.Page() {
		prompt.Line = &issues[0].Line
	}
	prompt.Prompt = strings.Join(lines, "\n")
	target := map[string]any{"type": review.TagLayout, "warnings": warnings, "artifact_revision": of.LastRevision}
	prompt.Target, _ = json.Marshal(target) // Plain values always encode.
}

func issueInWords(of review.Review, issue review.Issue) string {
	where := issue.Target.Selector
	if issue.Line > 0 {
		where = fmt.Sprintf("line %d %s", issue.Line, where)
	}
	if issue.Page != of.Page() {
		where = issue.Page + " " + where
	}
	widths := []string{fmt.Sprintf("%dpx", issue.Width)}
	for _, width := range issue.BrokenWidths() {
		if width != issue.Width {
			widths = append(widths, fmt.Sprintf("%dpx", width))
		}
	}
	remarks := "at " + strings.Join(widths, ", ")
	switch issue.Status {
	case review.IssueResolved:
		remarks += "; no longer found"
	case review.IssueDismissed:
		remarks += "; dismissed since, so leave it"
	}
	if issue.Attempts > 1 {
		remarks += "; the last fix did not work"
	}
	return fmt.Sprintf("[%s] %s: %s (%s)", issue.ID, where, issue.Detail, remarks)
}

func issueAsData(issue review.Issue) map[string]any {
	return map[string]any{
		"id":             issue.ID,
		"rule":           issue.Rule,
		"line":           nilIfZero(issue.Line),
		"selector":       issue.Target.Selector,
		"component":      issue.Target.Label,
		"axis":           issue.Axis,
		"overflow_px":    issue.OverflowPx,
		"viewport_class": issue.Viewport,
		"viewport_width": issue.Width,
		"widths":         append([]int{}, issue.BrokenWidths()...),
		"status":         issue.Status,
		"last_seen_at":   timestamp(time.UnixMilli(issue.SeenAt)),
	}
}
