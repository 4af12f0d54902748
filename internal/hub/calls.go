package hub

import (
	"context"
	"time"

	"github.com/lavish-editor/lavish/internal/protocol"
	"github.com/lavish-editor/lavish/internal/review"
	"github.com/lavish-editor/lavish/internal/service"
)

// This file holds what the agent asks of the open tabs.

const (
	// tabTimeout is how long a command waits for a tab's answer.
	tabTimeout = 6 * time.Second
	// lateTabTimeout is how long it waits for the rest once one has answered, since a tab may be asleep.
	lateTabTimeout = time.Second
)

// Run stores a script, hands it to the tabs and says how it went in them.
func (h *Hub) Run(ctx context.Context, key string, request protocol.RunRequest) (protocol.RunResult, error) {
	result := protocol.RunResult{Status: protocol.ScriptStored}
	var reports chan protocol.ScriptReport
	err := h.options.Service.AddScript(key, request, func(id int) {
		h.with(key, func(a *audience) {
			result.ID, result.Silent = id, a.ownerTabs()
			reports = make(chan protocol.ScriptReport, result.Silent)
			a.runs[id] = reports
		})
	})
	if err != nil {
		return result, err
	}
	awaitReports(ctx, reports, &result)
	h.with(key, func(a *audience) { delete(a.runs, result.ID) })
	// A report that came at the last moment counts as printed, so it has to be.
	for len(reports) > 0 {
		result.Add(<-reports)
	}
	if result.Tabs == 0 && result.Silent > 0 {
		result.Status = protocol.ScriptRunning
	}
	return result, nil
}

func awaitReports(ctx context.Context, reports <-chan protocol.ScriptReport, result *protocol.RunResult) {
	timeout := time.NewTimer(tabTimeout)
	for result.Silent > 0 {
		select {
		case report := <-reports:
			result.Add(report)
			if !report.Skipped {
				timeout.Reset(lateTabTimeout)
			}
		case <-timeout.C:
			return
		case <-ctx.Done():
			return
		}
	}
}

// ReportScript takes a tab's word for how a script went.
func (h *Hub) ReportScript(key string, report protocol.ScriptReport) error {
	report.Error = review.Clip(report.Error, review.MaxScriptOutput)
	report.Result = review.Clip(report.Result, review.MaxScriptOutput)
	return h.options.Service.ReportScript(key, report, func() (taken bool) {
		h.with(key, func(a *audience) { taken = offer(a.runs[report.ID], report) })
		return taken
	})
}

// Snapshot asks the tabs for an outline of the live page, and returns the first.
func (h *Hub) Snapshot(ctx context.Context, key string) (protocol.SnapshotResult, error) {
	call, reports := review.NewToken(), make(chan protocol.SnapshotReport, 1)
	defer h.with(key, func(a *audience) { delete(a.snapshots, call) })
	var tabs int
	err := h.options.Service.BetweenEvents(key, func(state service.Changed) {
		h.with(key, func(a *audience) { a.snapshots[call], tabs = reports, a.ownerTabs() })
		h.tellTabs(state, call)
	})
	if err != nil || tabs == 0 {
		return protocol.SnapshotResult{}, err
	}
	select {
	case report := <-reports:
		return h.outline(key, report, tabs)
	case <-time.After(tabTimeout):
	case <-ctx.Done():
	}
	return protocol.SnapshotResult{}, review.Failf(review.CodeServer,
		"a tab is open, but its page did not answer: it may be busy or asleep")
}

// outline gives each row of a snapshot its line.
func (h *Hub) outline(key string, report protocol.SnapshotReport, tabs int) (protocol.SnapshotResult, error) {
	rows := report.Rows[:min(len(report.Rows), 2*review.MaxSnapshotRows)]
	result := protocol.SnapshotResult{
		Tabs: tabs, Page: report.Shown.Page, Omitted: report.Omitted + len(report.Rows) - len(rows),
		Outline: make([]protocol.OutlineRow, len(rows)),
	}
	elements := make([]int, len(rows))
	for i, row := range rows {
		elements[i] = row.Element
	}
	lines, err := h.options.Service.LinesOf(key, report.Shown.Revision, elements)
	if err != nil {
		return result, err
	}
	for i, row := range rows {
		result.Outline[i] = protocol.OutlineRow{
			Depth: row.Depth,
			Tag:   review.Clip(row.Tag, review.MaxLabelLength),
			Text:  review.Clip(row.Text, review.MaxLabelLength),
			Value: review.Clip(row.Value, review.MaxScriptOutput),
		}
		if lines[i] > 0 {
			result.Outline[i].Line = &lines[i]
		}
	}
	return result, nil
}

// ReportSnapshot hands a tab's outline to the command that asked, if it is still waiting.
func (h *Hub) ReportSnapshot(key string, report protocol.SnapshotReport) {
	h.with(key, func(a *audience) { offer(a.snapshots[report.Call], report) })
}
