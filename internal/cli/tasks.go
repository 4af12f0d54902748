package cli

import (
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/lavish-editor/lavish/internal/agent/client"
	"github.com/lavish-editor/lavish/internal/protocol"
	"github.com/lavish-editor/lavish/internal/review"
	"github.com/lavish-editor/lavish/internal/tasks/process"
)

// taskRow has every field always, so that a list of them stays a table.
type taskRow struct {
	ID      int                `json:"id"`
	File    string             `json:"file"`
	State   protocol.TaskState `json:"state"`
	Place   *int               `json:"place"`
	Notes   int                `json:"notes"`
	Elapsed string             `json:"elapsed"`
	Reason  string             `json:"reason"`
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
		Example: "lavish tasks\nlavish tasks --cancel 3",
	}
	command.Flags().StringVar(&cancel, "cancel", "", "End the task `ID` and all its processes; its notes go back to the queue")
	command.RunE = func(_ *cobra.Command, args []string) error {
		request := protocol.TaskRequest{Cancel: command.Flags().Changed("cancel")}
		if request.Cancel {
			args = append(args, cancel)
		}
		if len(args) > 0 {
			var err error
			if request.ID, err = strconv.Atoi(args[0]); err != nil || len(args) > 1 {
				return protocol.Failf(protocol.CodeValidation, "tasks takes one task's id, not %q", strings.Join(args, " ")).WithHelp("Run `lavish tasks` for the ids")
			}
		}
		return a.withServer(command.Context(), func(server *client.Client) error {
			if len(args) == 0 {
				list, err := server.Tasks(command.Context())
				if err != nil {
					return err
				}
				return a.print(listOf(list.Tasks))
			}
			task, err := server.Task(command.Context(), request)
			if err != nil {
				return err
			}
			return a.print(detailOf(task))
		})
	}
	return command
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

func listOf(tasks []protocol.Task) tasksResult {
	result := tasksResult{Tasks: []taskRow{}, NextStep: "Run `lavish tasks <id>` for one's log, or `lavish tasks --cancel <id>` to end it"}
	for _, task := range tasks {
		task.Log = review.Clip(task.Log[strings.LastIndexByte(task.Log, '\n')+1:], protocol.MaxLabelLength)
		result.Tasks = append(result.Tasks, taskRowOf(task))
	}
	if len(tasks) == 0 {
		result.NextStep = "Run `lavish setup agent -- COMMAND [ARG]...`, then `lavish <file> --wake`, to have notes start an agent"
	}
	return result
}

func detailOf(task protocol.Task) tasksResult {
	row := taskRowOf(task)
	if row.LogFile = task.LogFile; task.Deadline > 0 {
		row.Deadline = time.UnixMilli(task.Deadline).UTC().Format(time.RFC3339)
	}
	result := tasksResult{Task: &row, NextStep: "Run `lavish history " + protocol.ShellWord(task.File) + "` for the conversation"}
	if (&review.Task{State: task.State}).Active() {
		result.NextStep = fmt.Sprintf("Run `lavish tasks --cancel %d` to end it", task.ID)
	} else if task.State != protocol.TaskCompleted {
		result.NextStep = "The notes that it had not answered are back in the queue. Start the agent in the page, or run `lavish poll " + protocol.ShellWord(task.File) + "`"
	}
	return result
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
