package review

import (
	"strings"
	"testing"
	"time"
)

func TestEveryTransitionOfALayoutIssue(t *testing.T) {
	// Each story starts with an issue that has just been found.
	for story, want := range map[string]IssueStatus{
		"":                                         IssueOpen,
		"found save found":                         IssueOpen,
		"missed":                                   IssueOpen,
		"incomplete":                               IssueOpen,
		"save missed":                              IssueResolved,
		"restyle missed":                           IssueResolved,
		"save missed save incomplete":              IssueResolved,
		"save missed queue dismiss untrack":        IssueResolved,
		"save missed save found":                   IssueReopened,
		"save missed save found save found":        IssueReopened,
		"save missed save found save missed":       IssueResolved,
		"save missed save found queue remove":      IssueReopened,
		"queue":                                    IssueQueued,
		"queue queue":                              "refused",
		"queue send queue":                         "refused",
		"queue dismiss":                            IssueDismissed,
		"queue dismiss remove":                     IssueDismissed,
		"queue send dismiss":                       IssueDismissed,
		"queue remove":                             IssueOpen,
		"queue save found":                         IssueQueued,
		"queue save missed remove":                 IssueResolved,
		"queue save send found":                    IssueQueued,
		"queue send restyle found":                 IssueRecurring,
		"queue send found":                         IssueQueued,
		"queue send save missed":                   IssueResolved,
		"queue send save found":                    IssueRecurring,
		"queue send save found save found":         IssueRecurring,
		"queue send save found save missed":        IssueResolved,
		"queue send save found queue":              IssueQueued,
		"queue send save found queue remove":       IssueRecurring,
		"queue send save incomplete":               IssueUnverified,
		"queue send save incomplete queue":         "refused",
		"queue send save incomplete found":         IssueRecurring,
		"unloaded":                                 IssueUnverified,
		"unloaded missed":                          IssueOpen,
		"save incomplete incomplete found":         IssueOpen,
		"save incomplete missed":                   IssueResolved,
		"save incomplete queue":                    IssueQueued,
		"save incomplete dismiss":                  IssueDismissed,
		"dismiss found":                            IssueDismissed,
		"dismiss save incomplete":                  IssueDismissed,
		"dismiss save found":                       IssueOpen,
		"dismiss save missed":                      IssueResolved,
		"untrack":                                  IssueObsolete,
		"queue untrack remove save missed dismiss": IssueObsolete,
		"untrack found":                            IssueOpen,
	} {
		issue, edition, note := Issue{}, Edition{Revision: 1}, "note"
		report := func(complete bool, width int) LayoutReport {
			return LayoutReport{Audit: Audit{Complete: complete, Width: width}, Edition: edition}
		}
		steps := map[string]func(){
			"save":       func() { edition.Revision++ },
			"restyle":    func() { edition.FilesAt++ },
			"found":      func() { issue.Found(Finding{}, report(true, 390), time.Now()) },
			"missed":     func() { issue.Missed(report(true, 390)) },
			"incomplete": func() { issue.Missed(report(false, 390)) },
			"unloaded":   func() { issue.Missed(report(false, 0)) },
			"queue": func() {
				if note += "+"; issue.Queue(note) != nil {
					issue.Status = "refused"
				}
			},
			"send":    func() { issue.Release(Note{PromptID: note, State: NoteSent, SentRevision: edition.Revision}) },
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
	issues[7].Status, issues[9].Status, issues[9].ID = IssueResolved, IssueResolved, "newer"
	if kept := TrimIssues(issues); len(kept) != MaxIssues || kept[8].ID != "newer" {
		t.Errorf("kept %d, with %+v", len(kept), kept[7:9])
	}
}
