package agent_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/lavish-editor/lavish/internal/agent"
	"github.com/lavish-editor/lavish/internal/agent/next"
	"github.com/lavish-editor/lavish/internal/config"
	"github.com/lavish-editor/lavish/internal/protocol"
	"github.com/lavish-editor/lavish/internal/review"
	"github.com/lavish-editor/lavish/internal/tasks/process"
)

func TestOnlyACallThatIsSafeToRepeatIsRepeated(t *testing.T) {
	a := agentWith(t,
		expect("agent-reply", "").thenCrash(),
		expect("agent-end", "").thenCrash(),
		expect("agent-end", "", ok),
	)
	_, _, err := a.Reply(t.Context(), plan, protocol.ReplyRequest{Text: "Done"})
	expectFailure(t, err, review.CodeServer, next.TryAgain)
	must(t, a.End(t.Context(), plan))
}

func TestAFailureGetsStepsUnlessItHasHelp(t *testing.T) {
	target := agent.Target{File: filepath.Join(t.TempDir(), "plan.html"), Name: "plan.html"}
	// A file that is not there could not be opened.
	expectFailure(t, target.Advise(review.Failf(review.CodeNotFound, "no")), review.CodeNotFound, next.ListReviews)
	must(t, os.WriteFile(target.File, nil, 0o644))
	for code, want := range map[review.Code][]next.Action{
		review.CodeNotFound:     {next.OpenFirst, next.ListReviews},
		review.CodeSessionEnded: {next.ReplyInChat},
		review.CodeConflict:     {next.EndFirst},
		review.CodeServer:       {next.TryAgain},
		review.CodeValidation:   nil,
	} {
		expectFailure(t, target.Advise(review.Failf(code, "no")), code, want...)
		expectFailure(t, target.Advise(review.Failf(code, "no").WithHelp("Do this")), code)
	}
}

func TestTheStepsAfterOpening(t *testing.T) {
	opened := protocol.OpenResult{Status: protocol.StatusOpened}
	waking := protocol.OpenResult{Status: protocol.StatusOpened, Wake: true}
	userEnded := protocol.OpenResult{Status: protocol.StatusUserEnded}
	wait := []next.Action{next.WaitForNotes, next.KeepPollAlive}
	for name, c := range map[string]struct {
		target   agent.Target
		result   protocol.OpenResult
		hasAgent bool
		route    agent.Route
		want     []next.Action
	}{
		"in a browser":     {plan, opened, true, agent.ByBrowser, wait},
		"no browser":       {plan, opened, true, agent.ByAgent, []next.Action{next.GiveLink}},
		"over SSH":         {plan, opened, true, agent.ByAgentOverSSH, []next.Action{next.GiveLinkOverSSH}},
		"wake":             {plan, waking, true, agent.ByBrowser, []next.Action{next.LeaveToTask}},
		"wake, no browser": {plan, waking, true, agent.ByAgent, []next.Action{next.GiveLinkAndLeave}},
		"wake, no agent":   {plan, waking, false, agent.ByBrowser, wait},
		"in a task":        {planInTask, waking, true, agent.ByAgent, []next.Action{next.EndTurn}},
		"ended":            {plan, userEnded, true, agent.ByBrowser, []next.Action{next.LeaveEnded}},
	} {
		t.Run(name, func(t *testing.T) {
			a := agentWith(t, expect("sessions", "", c.result))
			a.Harness = "claude"
			if c.hasAgent {
				must(t, process.Agent{Command: []string{"my-agent"}}.Save(a.Settings.StateDir))
			}
			got, err := a.Open(t.Context(), c.target, agent.OpenOptions{})
			must(t, err)
			expectActions(t, got.Next(c.route), c.want...)
		})
	}
}

func TestTheNearestReviewsAreListedFirst(t *testing.T) {
	a := agent.Agent{
		Settings: config.Config{StateDir: config.StateDir(t.TempDir())},
		ReadReviews: func(string) (open []review.Summary, _ error) {
			for _, file := range []string{"/far.html", "/app/docs/deep.html", "/app/plan.html", "/other/far.html"} {
				open = append(open, review.Summary{File: file})
			}
			return open, nil
		},
	}
	for onlyWithin, want := range map[bool]string{
		false: "/app/plan.html /app/docs/deep.html /far.html /other/far.html",
		true:  "/app/plan.html /app/docs/deep.html",
	} {
		listed, err := a.List(t.Context(), agent.ListOptions{Folder: "/app", OnlyWithin: onlyWithin})
		must(t, err)
		var files []string
		for _, each := range listed {
			files = append(files, each.File)
		}
		if got := strings.Join(files, " "); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
