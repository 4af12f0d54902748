package agent

import (
	"context"

	"github.com/lavish-editor/lavish/internal/agent/client"
	"github.com/lavish-editor/lavish/internal/agent/next"
	"github.com/lavish-editor/lavish/internal/protocol"
	"github.com/lavish-editor/lavish/internal/review"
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

func actionAfterTask(state protocol.TaskState) next.Action {
	switch {
	case (&review.Task{State: state}).Active():
		return next.CancelIfWanted
	case state == protocol.TaskCompleted:
		return next.ReadConversation
	}
	return next.TakeOverNotes
}
