package review

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"
)

var wideTable = Finding{Rule: RulePageOverflow, Target: Target{Tag: "table", Selector: "table", Element: 4}}

// tell files a story of checks, such as "found:820 save missed:908", all about one table.
func tell(issues []Issue, story string) []Issue {
	edition := Edition{Revision: 1}
	for step := range strings.FieldsSeq(story) {
		verb, number, _ := strings.Cut(step, ":")
		width, _ := strconv.Atoi(number)
		switch verb {
		case "save":
			edition.Revision++
		case "ask":
			_ = issues[0].Queue("note")
			issues[0].Release(Note{PromptID: "note", State: NoteSent, SentRevision: edition.Revision})
		case "dismiss":
			issues[0].Dismiss()
		case "untrack":
			issues[0].Track([]Viewport{Compact, Desktop})
		default:
			issues = checkOfTable(issues, verb, width, edition).File(issues, time.Now())
		}
	}
	return issues
}

func checkOfTable(issues []Issue, verb string, width int, edition Edition) Inspection {
	in := Inspection{Culprits: map[string]Culprit{}}
	in.Edition, in.Audit = edition, Audit{Complete: verb != "incomplete", Width: width}
	if verb == "found" {
		finding := wideTable
		finding.Detail = fmt.Sprint("too wide for ", width)
		in.Findings, in.Lines = []Finding{finding}, []int{3}
	}
	for _, issue := range issues {
		in.Culprits[issue.ID] = Culprit{Element: issue.Target.Element, Folded: verb == "folded"}
	}
	return in
}

func TestAnIssueIsAboutOneCulpritAndIsResolvedOnlyWhereItWasSeen(t *testing.T) {
	for story, want := range map[string]string{
		"found:1280 found:390 found:820":                                 "open 390",
		"found:820 save missed:908":                                      "open 820",
		"found:820 save incomplete:908":                                  "open 820",
		"found:820 ask save missed:908":                                  "queued 820",
		"found:820 ask save missed:908 found:820":                        "recurring 820",
		"found:820 ask save missed:908 missed:820":                       "resolved 820",
		"found:820 save missed:821":                                      "resolved 820",
		"found:390 found:908 save missed:908":                            "open 390",
		"found:390 found:908 save missed:390":                            "open 908",
		"found:390 found:908 save found:908":                             "open 908",
		"found:390 found:908 save missed:908 missed:390":                 "resolved 390",
		"found:390 found:908 save found:908 missed:390":                  "open 908",
		"found:390 found:908 save found:908 folded:390":                  "open 908",
		"found:390 found:908 save missed:908 folded:390":                 "unverified 390",
		"found:390 found:908 save folded:390 missed:908":                 "unverified 390",
		"found:390 found:908 save missed:908 incomplete:908":             "open 390",
		"found:390 found:908 save missed:390 save missed:908":            "open 908",
		"found:390 found:908 save missed:390 save missed:908 missed:390": "resolved 908",
		"found:390 save missed:390 found:820":                            "reopened 820",
		"found:390 save missed:390 found:820 save missed:820 missed:390": "resolved 820",
		"found:390 dismiss found:820":                                    "dismissed 390",
		"found:390 ask dismiss":                                          "dismissed 390",
		"found:390 found:908 untrack":                                    "open 908",
		"found:390 found:908 untrack save missed:908":                    "resolved 908",
		"found:390 found:500 untrack":                                    "obsolete 390",
	} {
		var got []string
		for _, issue := range tell(nil, story) {
			got = append(got, fmt.Sprint(issue.Status, " ", issue.Width))
			if issue.Viewport != ViewportOf(issue.Width) || issue.Detail != fmt.Sprint("too wide for ", issue.Width) {
				t.Errorf("%s: its class or its words are of another width: %+v", story, issue)
			}
		}
		if !slices.Equal(got, []string{want}) {
			t.Errorf("%s: %q, want %q", story, got, want)
		}
	}
}

func TestDraggingTheWindowLeavesAFewWidthsThatAreSpreadOut(t *testing.T) {
	story := "found:390"
	for width := 1000; width >= 700; width -= 10 {
		story += fmt.Sprint(" found:", width)
	}
	widths := tell(nil, story)[0].BrokenWidths()
	if len(widths) != MaxWidths || widths[0] != 390 || widths[1] != 700 || widths[MaxWidths-1] != 1000 {
		t.Errorf("got %v", widths)
	}
}

func TestIssuesThatWereKeptForEachClassBecomeOne(t *testing.T) {
	kept := func(id string, width int, status IssueStatus, element int) Issue {
		issue := Issue{Finding: wideTable, ID: id, Status: status, Width: width, Seen: Edition{Revision: 1}}
		issue.Target.Element = element
		issue.Widths = []Sighting{issue.OnlySighting()}
		return issue
	}
	issues := tell([]Issue{
		kept("phone", 390, IssueOpen, 4), kept("tablet", 820, IssueQueued, 4), kept("full", 1280, IssueResolved, 4),
		kept("other table", 390, IssueOpen, 9),
	}, "missed:908")
	if len(issues) != 2 || issues[1].ID != "other table" {
		t.Fatalf("got %+v", issues)
	}
	one := issues[0]
	if one.ID != "tablet" || one.Status != IssueQueued || !slices.Equal(one.BrokenWidths(), []int{390, 820}) {
		t.Errorf("got %+v", one)
	}
	if !one.IsAmong([]string{"phone"}) || one.IsAmong([]string{"other table"}) {
		t.Errorf("a note that names its earlier id must still lead to it, and no other: %v", one.FormerIDs)
	}
}
