package agent_test

import (
	"path/filepath"
	"testing"

	"github.com/lavish-editor/lavish/internal/agent"
	"github.com/lavish-editor/lavish/internal/agent/next"
	"github.com/lavish-editor/lavish/internal/config"
	"github.com/lavish-editor/lavish/internal/protocol"
	"github.com/lavish-editor/lavish/internal/review"
)

func TestEveryCallOfATaskSaysThatItIsOne(t *testing.T) {
	const reply = `{"text":"Done","from_task":true}`
	a := agentWith(t,
		expect("agent-reply", reply, ok),
		expect("ask", `{"question":"Which?","from_task":true}`, ok),
		expect("ack", `{"through":1,"from_task":true}`, ok),
		expect("run", `{"source":"go()","from_task":true}`, ok),
		expect("poll", `{"replay":true,"reply":`+reply+`,"from_task":true}`, notes(1)),
		expect("ack", `{"through":1,"from_task":true}`, ok),
	)
	done := protocol.ReplyRequest{Text: "Done"}
	_, steps, err := a.Reply(t.Context(), planInTask, done)
	must(t, err)
	expectActions(t, steps, next.EndTurn)
	steps, err = a.Ask(t.Context(), planInTask, protocol.AskRequest{Question: "Which?"})
	must(t, err)
	expectActions(t, steps, next.EndTurn)
	_, err = a.Acknowledge(t.Context(), planInTask, 1)
	must(t, err)
	_, _, err = a.Run(t.Context(), planInTask, protocol.RunRequest{Source: "go()"})
	must(t, err)
	feedback, err := a.Poll(t.Context(), planInTask, agent.PollOptions{Replay: true, Reply: done})
	must(t, err)
	must(t, feedback.Lease.Deliver(t.Context(), taken))
}

func TestATaskNeverWaitsOnItsOwnReview(t *testing.T) {
	a := agentWith(t, expect("agent-reply", `{"text":"Done","from_task":true}`, ok))
	feedback, err := a.Poll(t.Context(), planInTask, agent.PollOptions{Reply: protocol.ReplyRequest{Text: "Done"}})
	must(t, err)
	expectActions(t, feedback.Next, next.EndTurn)
	err = a.Watch(t.Context(), planInTask, agent.ListenOptions{}, &recorder{})
	expectFailure(t, err, review.CodeForbidden, next.EndTurn)
}

func TestATaskThatOpensItsPageChangesNoSettingAndGetsNoLink(t *testing.T) {
	var answer protocol.OpenResult
	answer.URL = "the link"
	a := agentWith(t, expect("sessions", `{"file":"/no-such-folder/plan.html"}`, answer))
	opened, err := a.Open(t.Context(), planInTask, agent.OpenOptions{Folder: "/elsewhere", Wake: new(true)})
	must(t, err)
	if link := opened.LinkForAgent(); link != "" {
		t.Errorf("the task was given %q", link)
	}
}

func TestATaskCannotChangeTheCommandOrStopTheServer(t *testing.T) {
	var a agent.Agent
	a.Settings.StateDir = config.StateDir(t.TempDir())
	a.Settings.Tasks.File = plan.File
	expectFailure(t, a.SetCommand([]string{"another-agent"}), review.CodeForbidden)
	expectFailure(t, a.SetCommand(nil), review.CodeForbidden)
	_, err := a.Stop(t.Context(), false)
	expectFailure(t, err, review.CodeForbidden)
}

func TestOnlyTheTasksOwnFileCountsAsInTheTask(t *testing.T) {
	folder, err := filepath.EvalSymlinks(t.TempDir())
	must(t, err)
	t.Chdir(folder)
	var a agent.Agent
	a.Settings.Tasks.File = filepath.Join(folder, "plan.html")
	for name, want := range map[string]bool{"plan.html": true, "./plan.html": true, "other.html": false} {
		target, err := a.Target(name)
		must(t, err)
		if target.InTask != want || target.Name != name {
			t.Errorf("%s: got %+v", name, target)
		}
	}
}
