package tasks

import (
	"context"
	"slices"
	"strings"
	"time"

	"github.com/lavish-editor/lavish/internal/review"
)

// Start ends the tasks that the last server left. The function that it returns runs tasks until ctx ends.
func (d *Dispatcher) Start(ctx context.Context) (serve func()) {
	for _, task := range d.active() {
		if task.State != review.TaskAwaiting {
			d.end(task, errAbandoned)
		}
	}
	nextDeadline := d.dispatch(ctx)
	return func() {
		defer d.running.Wait()
		for {
			select {
			case <-d.changed:
			case <-nextDeadline:
			case <-ctx.Done():
			}
			if ctx.Err() != nil {
				return
			}
			nextDeadline = d.dispatch(ctx)
		}
	}
}

func (d *Dispatcher) active() []review.Task {
	tasks, err := d.options.Service.ActiveTasks()
	if err != nil {
		d.options.Log.Error("read the tasks", "error", err)
	}
	return tasks
}

// dispatch looks at every active task once. It returns a channel that fires at the next deadline, or nil.
func (d *Dispatcher) dispatch(ctx context.Context) <-chan time.Time {
	var waits []time.Duration
	// This is counted once, or a place that came free halfway down the queue would go to whoever stood there.
	free := review.MaxRunningTasks - d.Running()
	for _, task := range d.active() {
		left := task.Deadline.Sub(d.options.Service.Now())
		switch {
		case task.State == review.TaskAwaiting && left > 0:
			waits = append(waits, left)
		case task.State == review.TaskAwaiting:
			timeout := task.Deadline.Sub(task.ChangedAt)
			d.running.Go(func() {
				d.end(task, ending{review.TaskTimeout, "its question had no answer within " + inShort(timeout)})
			})
		case task.State != review.TaskPending || d.runOf(task.ID) != nil:
			// It has its process, or is getting one.
		case free > 0:
			d.launch(ctx, task)
			free--
		default:
			// Its place in the queue may have changed.
			d.running.Go(func() { d.show(task) })
		}
	}
	if len(waits) == 0 {
		return nil
	}
	return time.After(slices.Min(waits))
}

func (d *Dispatcher) end(task review.Task, why ending) {
	d.logFailure(task, d.options.Service.EndTask(task, why.state, why.reason))
}

func (d *Dispatcher) show(task review.Task) {
	d.logFailure(task, d.options.Service.ShowTask(task.Key))
}

func (d *Dispatcher) logFailure(task review.Task, err error) {
	if err != nil {
		d.options.Log.Error("change a task", "task", task.ID, "error", err)
	}
}

// inShort writes 30m for 30m0s.
func inShort(span time.Duration) string {
	return strings.NewReplacer("h0m0s", "h", "m0s", "m").Replace(span.String())
}
