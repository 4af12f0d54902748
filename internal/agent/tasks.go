package agent

import (
	"context"
	"errors"
	"io/fs"
	"os"

	"github.com/lavish-editor/lavish/internal/agent/client"
	"github.com/lavish-editor/lavish/internal/agent/next"
	"github.com/lavish-editor/lavish/internal/protocol"
	"github.com/lavish-editor/lavish/internal/review"
	"github.com/lavish-editor/lavish/internal/tasks/process"
)

// Tasks lists the newest tasks.
func (a *Agent) Tasks(ctx context.Context) ([]protocol.Task, []next.Step, error) {
	list, err := retrying(ctx, a, "", func(server *client.Client) (protocol.TaskList, error) {
		return server.Tasks(ctx)
	})
	if err != nil {
		return nil, nil, err
	}
	if len(list.Tasks) == 0 {
		return nil, []next.Step{{Action: next.SetUpTasks}}, nil
	}
	return list.Tasks, []next.Step{{Action: next.InspectTask}}, nil
}

// Task shows or cancels one task.
func (a *Agent) Task(ctx context.Context, request protocol.TaskRequest) (protocol.Task, []next.Step, error) {
	task, err := retrying(ctx, a, "", func(server *client.Client) (protocol.Task, error) {
		return server.Task(ctx, request)
	})
	if err != nil {
		return protocol.Task{}, nil, err
	}
	return task, []next.Step{{Action: actionAfterTask(task.State), File: task.File, ID: task.ID}}, nil
}

func actionAfterTask(state review.TaskState) next.Action {
	switch {
	case (&review.Task{State: state}).Active():
		return next.CancelIfWanted
	case state == review.TaskCompleted:
		return next.ReadConversation
	}
	return next.TakeOverNotes
}

// SetCommand stores the command that starts a task's agent. Given none, it removes the stored one.
func (a *Agent) SetCommand(command []string) error {
	if a.isTask() {
		return review.Failf(review.CodeForbidden, "an agent that Lavish started cannot change the command")
	}
	dir := a.Settings.StateDir
	if len(command) == 0 {
		if err := os.Remove(dir.Agent()); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return dir.Unusable(err)
		}
		return nil
	}
	stored, err := process.NewAgent(command)
	if err != nil {
		return err
	}
	return stored.Save(dir)
}

// isTask reports whether the server started this agent, for whichever review.
func (a *Agent) isTask() bool { return a.Settings.Tasks.File != "" }
