package tasks

import (
	"context"
	"errors"
	"regexp"
	"strings"

	"github.com/lavish-editor/lavish/internal/agent/toon"
	"github.com/lavish-editor/lavish/internal/agent/wording"
	"github.com/lavish-editor/lavish/internal/review"
	"github.com/lavish-editor/lavish/internal/tasks/process"
)

// run is one of the places for a running task. It is taken before the task is stored as running, and over closes once
// the task's end is stored. So a running task always has a run.
type run struct {
	stop context.CancelCauseFunc
	over chan struct{}
}

// ending is why a task was stopped.
type ending struct {
	state  review.TaskState
	reason string
}

func (e ending) Error() string { return e.reason }

var (
	errCancelled = ending{review.TaskCancelled, "it was cancelled by the user"}
	errAbandoned = ending{review.TaskAbandoned, "the server stopped"}
)

// Running counts the agents that have a process.
func (d *Dispatcher) Running() int {
	d.mu.Lock()
	defer d.mu.Unlock()
	return len(d.runs)
}

func (d *Dispatcher) runOf(task int) *run {
	d.mu.Lock()
	defer d.mu.Unlock()
	return d.runs[task]
}

// launch runs a task on a goroutine of its own, since locating its notes can be slow, and others must not wait for it.
func (d *Dispatcher) launch(ctx context.Context, task review.Task) {
	ctx, stop := context.WithCancelCause(ctx)
	current, idle := &run{stop: stop, over: make(chan struct{})}, d.options.Busy()
	d.mu.Lock()
	d.runs[task.ID] = current
	d.mu.Unlock()

	d.running.Go(func() {
		err := d.carryOut(ctx, task)
		d.logFailure(task, err)
		stop(nil)
		d.mu.Lock()
		delete(d.runs, task.ID)
		d.mu.Unlock()
		close(current.over)
		idle()
		// After a failure to store, looking again at once would only fail again.
		if err == nil {
			d.nudge()
		}
	})
}

func (d *Dispatcher) carryOut(ctx context.Context, task review.Task) error {
	service := d.options.Service
	agent, err := process.Load(d.options.Runner.StateDir)
	if err == nil && len(agent.Command) == 0 {
		err = errors.New("no agent command is set any more")
	}
	if err != nil {
		return service.EndTask(task, review.TaskFailed, err.Error())
	}

	briefing, err := service.BeginRun(task)
	task.State = review.TaskRunning
	if err != nil {
		// If the task did not get as far as running, this does nothing.
		end := review.RunEnd{State: review.TaskFailed, Reason: err.Error()}
		return errors.Join(err, service.FinishRun(task, end, d.options.Limits.AnswerTimeout))
	}
	if len(briefing.Notes) == 0 {
		return nil
	}
	return service.FinishRun(task, d.execute(ctx, task, agent, briefing), d.options.Limits.AnswerTimeout)
}

func (d *Dispatcher) execute(
	ctx context.Context, task review.Task, agent process.Agent, of review.Briefing,
) review.RunEnd {
	prompt, err := toon.Marshal(wording.Brief(of, true))
	if err != nil {
		return review.RunEnd{State: review.TaskFailed, Reason: err.Error()}
	}
	job := process.Job{
		Agent: agent, File: of.Review.File, Folder: of.Review.AgentFolder(),
		Prompt: string(prompt) + "\n", LogFile: d.options.Runner.LogFile(task.Key, task.ID),
	}
	limit := d.options.Limits.RunTimeout
	timedOut := ending{review.TaskTimeout, "it ran for longer than " + inShort(limit)}
	ctx, cancel := context.WithTimeoutCause(ctx, limit, timedOut)
	defer cancel()
	output, err := d.options.Runner.Run(ctx, job, func() { d.show(task) })

	end := review.RunEnd{Succeeded: err == nil, Output: replyIn(output)}
	if ctx.Err() != nil {
		why, explained := errors.AsType[ending](context.Cause(ctx))
		if !explained {
			why = errAbandoned
		}
		end.State, end.Reason = why.state, why.reason
	} else if err != nil {
		end.State, end.Reason = review.TaskFailed, err.Error()
	}
	return end
}

// replyIn returns what is fit to show of an agent's output. It leaves out the results of our own commands, and every
// token, since guests read replies.
func replyIn(output string) string {
	results := regexp.MustCompile(`(?m)^(reply|ask|session):\n(  .*\n)+(\w+_(warning|hint): .*\n)*next_step: .*$`)
	tokens := regexp.MustCompile(`\d{39,}`)
	output = results.ReplaceAllString(output, "")
	return strings.Trim(tokens.ReplaceAllString(output, "…"), "\n")
}

// cancel returns once a task has ended. The task may start or pause meanwhile, so it looks again after each step.
func (d *Dispatcher) cancel(id int) error {
	for {
		task, err := d.options.Service.Task(id)
		if task == nil || !task.Active() {
			return err
		}
		if current := d.runOf(id); current != nil {
			current.stop(errCancelled)
			<-current.over
			continue
		}
		if err := d.options.Service.EndTask(task.Task, errCancelled.state, errCancelled.reason); err != nil {
			return err
		}
	}
}
