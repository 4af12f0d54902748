package cli

import (
	"context"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/lavish-editor/lavish/internal/agent/wording"
	"github.com/lavish-editor/lavish/internal/protocol"
	"github.com/lavish-editor/lavish/internal/review"
	"github.com/lavish-editor/lavish/internal/tasks/process"
)

// taskRow has every field always, so that a list of them stays a table.
type taskRow struct {
	ID      int              `json:"id"`
	File    string           `json:"file"`
	State   review.TaskState `json:"state"`
	Place   *int             `json:"place"`
	Notes   int              `json:"notes"`
	Elapsed string           `json:"elapsed"`
	Reason  string           `json:"reason"`
	// Log is its last line in a list, and its last lines for one task.
	Log      string `json:"log"`
	LogFile  string `json:"log_file,omitempty"`
	Deadline string `json:"deadline,omitempty"`
}

type tasksResult struct {
	Tasks    []taskRow `json:"tasks,omitzero"`
	Task     *taskRow  `json:"task,omitempty"`
	NextStep string    `json:"next_step"`
}

func (a *app) tasksCommand() *cobra.Command {
	var cancel string
	command := &cobra.Command{
		Use:     "tasks [id]",
		Short:   "List the agents that Lavish started, show one with its log, or cancel one",
		Example: examples("lavish tasks", "lavish tasks --cancel 3"),
	}
	command.Flags().StringVar(&cancel, "cancel", "",
		"End the task `ID` and all its processes; its notes go back to the queue")
	command.RunE = func(_ *cobra.Command, args []string) error {
		cancels := command.Flags().Changed("cancel")
		if cancels {
			args = append(args, cancel)
		}
		if len(args) == 0 {
			return a.listTasks(command.Context())
		}
		id, err := strconv.Atoi(args[0])
		if err != nil || len(args) > 1 {
			return invalid("tasks takes one task's id, not %q", strings.Join(args, " ")).
				WithHelp("Run `lavish tasks` for the ids")
		}
		return a.showTask(command.Context(), protocol.TaskRequest{ID: id, Cancel: cancels})
	}
	return command
}

func (a *app) listTasks(ctx context.Context) error {
	tasks, steps, err := a.agent.Tasks(ctx)
	if err != nil {
		return err
	}
	result := tasksResult{Tasks: []taskRow{}, NextStep: wording.NextStep(steps...)}
	for _, task := range tasks {
		row := taskRowOf(task)
		lastLine := task.Log[strings.LastIndexByte(task.Log, '\n')+1:]
		row.Log = review.Clip(lastLine, review.MaxLabelLength)
		result.Tasks = append(result.Tasks, row)
	}
	return a.print(result)
}

func (a *app) showTask(ctx context.Context, request protocol.TaskRequest) error {
	task, steps, err := a.agent.Task(ctx, request)
	if err != nil {
		return err
	}
	row := taskRowOf(task)
	row.LogFile = task.LogFile
	if task.Deadline > 0 {
		row.Deadline = time.UnixMilli(task.Deadline).UTC().Format(time.RFC3339)
	}
	return a.print(tasksResult{Task: &row, NextStep: wording.NextStep(steps...)})
}

func taskRowOf(task protocol.Task) taskRow {
	row := taskRow{
		ID: task.ID, File: task.File, State: task.State, Notes: len(task.Notes), Reason: task.Reason, Log: task.Log,
		Elapsed: (time.Duration(task.ElapsedMS) * time.Millisecond).Round(time.Second).String(),
	}
	if task.Place > 0 {
		row.Place = &task.Place
	}
	return row
}

func (a *app) superviseCommand() *cobra.Command {
	return &cobra.Command{
		Use: process.SuperviseCommand, Hidden: true, Args: noArguments,
		RunE: func(*cobra.Command, []string) error {
			ctx, stop := untilSignalled()
			defer stop()
			return process.Supervise(ctx, a.stdin, a.stdout)
		},
	}
}
