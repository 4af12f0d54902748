package service

import (
	"context"
	"fmt"
	"time"

	"github.com/lavish-editor/lavish/internal/protocol"
	"github.com/lavish-editor/lavish/internal/review"
)

// This file holds what the agent asks of the open tabs.

const (
	// tabPatience is how long a command waits for a tab's answer.
	tabPatience = 6 * time.Second
	// stragglerPatience is how long it waits for the rest once one has answered: a tab may be asleep.
	stragglerPatience = time.Second
)

// Run stores a script, hands it to the tabs and says how it went in them.
func (s *Service) Run(ctx context.Context, key string, request protocol.RunRequest) (result protocol.RunResult, err error) {
	r := s.hold(key)
	defer r.release()
	var reports chan protocol.ScriptReport
	r.locked(func() {
		if err = r.commit(func(e *edit) (err error) {
			result.ID, err = e.addScript(request)
			return err
		}); err == nil {
			reports = make(chan protocol.ScriptReport, r.ownerTabs())
			r.running[result.ID] = reports
		}
	})
	if err != nil {
		return result, err
	}
	result.Status = protocol.ScriptStored
	timeout := time.NewTimer(tabPatience)
	for result.Silent = cap(reports); result.Silent > 0 && ctx.Err() == nil; {
		select {
		case report := <-reports:
			if result.Add(report); !report.Skipped {
				timeout.Reset(stragglerPatience)
			}
			continue
		case <-timeout.C:
		case <-ctx.Done():
		}
		break
	}
	r.locked(func() { delete(r.running, result.ID) })
	for len(reports) > 0 {
		result.Add(<-reports)
	}
	if result.Tabs == 0 && result.Silent > 0 {
		result.Status = protocol.ScriptRunning
	}
	return result, nil
}

func (e *edit) addScript(request protocol.RunRequest) (id int, err error) {
	if err := e.review.RequireOpen(); err != nil {
		return 0, err
	}
	if err := e.acknowledgeThrough(request.Through); err != nil {
		return 0, err
	}
	revision, err := e.syncIfReadable(e.review.Page())
	if err != nil {
		return 0, err
	} else if revision == 0 {
		return 0, protocol.Failf(protocol.CodeUnreadable, "%s is missing or cannot be read", e.review.File)
	}
	history, err := e.tx.Scripts(e.key)
	if err != nil {
		return 0, err
	}
	if err := review.CheckScript(request.Source, history); err != nil {
		return 0, err
	}
	e.review.LastScript++
	e.scripts = []protocol.Script{{ID: e.review.LastScript, Revision: revision, Source: request.Source}}
	return e.review.LastScript, e.tx.AddScript(e.key, e.scripts[0])
}

// ReportScript takes a tab's word for how a script went. A failure that `run` is no longer there to print waits for a poll.
func (s *Service) ReportScript(key string, report protocol.ScriptReport) error {
	return s.change(key, func(e *edit) error {
		report.Error, report.Result = review.Clip(report.Error, protocol.MaxScriptOutput), review.Clip(report.Result, protocol.MaxScriptOutput)
		printed := false
		select {
		case e.running[report.ID] <- report:
			printed = true
		default:
		}
		if report.Error == "" {
			return nil
		}
		return e.recordScriptFailure(report, printed)
	})
}

func (e *edit) recordScriptFailure(report protocol.ScriptReport, printed bool) error {
	history, err := e.tx.Scripts(e.key)
	if err != nil || len(history) == 0 || report.ID < history[0].ID || report.ID > e.review.LastScript {
		return err
	}
	known, err := e.tx.Failures(e.key)
	if err != nil {
		return err
	}
	failure := review.Failure{Subject: fmt.Sprintf("script %d", report.ID), Page: e.review.Page(), Revision: history[0].Revision, ScriptError: report.Error}.Renew(known)
	failure.Delivered = failure.Delivered || printed
	e.newsworthy = true
	if err := e.tx.SaveFailure(e.key, failure); err != nil {
		return err
	}
	return e.trimFailures()
}

// Snapshot asks the tabs for an outline of the live page, and returns the first.
func (s *Service) Snapshot(ctx context.Context, key string) (result protocol.SnapshotResult, err error) {
	r := s.hold(key)
	defer r.release()
	call, reports := protocol.NewToken(), make(chan protocol.SnapshotReport, 1)
	defer r.locked(func() { delete(r.snapshots, call) })
	err = s.change(key, func(e *edit) error {
		e.snapshots[call], e.snapshotCall, e.newsworthy, result.Tabs = reports, call, true, e.ownerTabs()
		return nil
	})
	if err != nil || result.Tabs == 0 {
		return result, err
	}
	select {
	case report := <-reports:
		return result, s.change(key, func(e *edit) error { return e.outline(report, &result) })
	case <-time.After(tabPatience):
	case <-ctx.Done():
	}
	return result, protocol.Failf(protocol.CodeServer, "a tab is open, but its page did not answer: it may be busy or asleep")
}

// outline gives each row of a snapshot its line.
func (e *edit) outline(report protocol.SnapshotReport, result *protocol.SnapshotResult) error {
	doc, err := e.document(report.Shown.Revision)
	rows := report.Rows[:min(len(report.Rows), 2*protocol.MaxSnapshotRows)]
	result.Page, result.Omitted, result.Outline = report.Shown.Page, report.Omitted+len(report.Rows)-len(rows), []protocol.OutlineRow{}
	for _, row := range rows {
		shown := protocol.OutlineRow{
			Depth: row.Depth, Tag: review.Clip(row.Tag, protocol.MaxLabelLength),
			Text: review.Clip(row.Text, protocol.MaxLabelLength), Value: review.Clip(row.Value, protocol.MaxScriptOutput),
		}
		if doc != nil && row.Element > 0 && row.Element < len(doc.Elements) {
			shown.Line = &doc.Elements[row.Element].Line
		}
		result.Outline = append(result.Outline, shown)
	}
	return err
}

// ReportSnapshot hands a tab's outline to the command that asked, if it is still waiting.
func (s *Service) ReportSnapshot(key string, report protocol.SnapshotReport) {
	r := s.hold(key)
	defer r.release()
	r.locked(func() {
		select {
		case r.snapshots[report.Call] <- report:
		default:
		}
	})
}
