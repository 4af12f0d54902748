package review

import (
	"strings"
	"testing"
	"time"

	"github.com/lavish-editor/lavish/internal/protocol"
)

func TestEveryTransitionOfALayoutIssue(t *testing.T) {
	// Each story starts with an issue that has just been found.
	for story, want := range map[string]protocol.IssueStatus{
		"":                                         protocol.IssueOpen,
		"found save found":                         protocol.IssueOpen,
		"missed":                                   protocol.IssueOpen,
		"incomplete":                               protocol.IssueOpen,
		"save missed":                              protocol.IssueResolved,
		"restyle missed":                           protocol.IssueResolved,
		"save missed save incomplete":              protocol.IssueResolved,
		"save missed queue dismiss untrack":        protocol.IssueResolved,
		"save missed save found":                   protocol.IssueReopened,
		"save missed save found save found":        protocol.IssueReopened,
		"save missed save found save missed":       protocol.IssueResolved,
		"save missed save found queue remove":      protocol.IssueReopened,
		"queue":                                    protocol.IssueQueued,
		"queue queue":                              "refused",
		"queue send queue":                         "refused",
		"queue dismiss":                            protocol.IssueQueued,
		"queue remove":                             protocol.IssueOpen,
		"queue save found":                         protocol.IssueQueued,
		"queue save missed remove":                 protocol.IssueResolved,
		"queue save send found":                    protocol.IssueQueued,
		"queue send restyle found":                 protocol.IssueRecurring,
		"queue send found":                         protocol.IssueQueued,
		"queue send save missed":                   protocol.IssueResolved,
		"queue send save found":                    protocol.IssueRecurring,
		"queue send save found save found":         protocol.IssueRecurring,
		"queue send save found save missed":        protocol.IssueResolved,
		"queue send save found queue":              protocol.IssueQueued,
		"queue send save found queue remove":       protocol.IssueRecurring,
		"queue send save incomplete":               protocol.IssueUnverified,
		"queue send save incomplete queue":         "refused",
		"queue send save incomplete found":         protocol.IssueRecurring,
		"unloaded":                                 protocol.IssueUnverified,
		"unloaded missed":                          protocol.IssueOpen,
		"save incomplete incomplete found":         protocol.IssueOpen,
		"save incomplete missed":                   protocol.IssueResolved,
		"save incomplete queue":                    protocol.IssueQueued,
		"save incomplete dismiss":                  protocol.IssueDismissed,
		"dismiss found":                            protocol.IssueDismissed,
		"dismiss save incomplete":                  protocol.IssueDismissed,
		"dismiss save found":                       protocol.IssueOpen,
		"dismiss save missed":                      protocol.IssueResolved,
		"untrack":                                  protocol.IssueObsolete,
		"queue untrack remove save missed dismiss": protocol.IssueObsolete,
		"untrack found":                            protocol.IssueOpen,
	} {
		issue, edition, note := Issue{}, protocol.Edition{Revision: 1}, "note"
		report := func(complete bool, width int) protocol.LayoutReport {
			return protocol.LayoutReport{Audit: protocol.Audit{Complete: complete, Width: width}, Edition: edition}
		}
		steps := map[string]func(){
			"save": func() { edition.Revision++ }, "restyle": func() { edition.FilesAt++ },
			"found":  func() { issue.Found(protocol.Finding{}, report(true, 390), time.Now()) },
			"missed": func() { issue.Missed(report(true, 390)) }, "incomplete": func() { issue.Missed(report(false, 390)) },
			"unloaded": func() { issue.Missed(report(false, 0)) },
			"queue": func() {
				if note += "+"; issue.Queue(note) != nil {
					issue.Status = "refused"
				}
			},
			"send":    func() { issue.Release(Note{PromptID: note, State: protocol.NoteSent, SentRevision: edition.Revision}) },
			"remove":  func() { issue.Release(Note{PromptID: note}) },
			"dismiss": issue.Dismiss, "untrack": func() { issue.Track(nil) },
		}
		for step := range strings.FieldsSeq("found " + story) {
			steps[step]()
		}
		if issue.Status != want {
			t.Errorf("%s: %s, want %s", story, issue.Status, want)
		}
	}
}

func TestIssuesThatAreDoneWithGoFirst(t *testing.T) {
	issues := make([]Issue, MaxIssues+1)
	issues[7].Status, issues[9].Status, issues[9].ID = protocol.IssueResolved, protocol.IssueResolved, "newer"
	if kept := TrimIssues(issues); len(kept) != MaxIssues || kept[8].ID != "newer" {
		t.Errorf("kept %d, with %+v", len(kept), kept[7:9])
	}
}
