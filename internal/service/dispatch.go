package service

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/lavish-editor/lavish/internal/agent/toon"
	"github.com/lavish-editor/lavish/internal/protocol"
	"github.com/lavish-editor/lavish/internal/review"
	"github.com/lavish-editor/lavish/internal/tasks/process"
)

// run is a task's process. over closes once its end is stored.
type run struct {
	stop context.CancelCauseFunc
	over chan struct{}
}

// ending is why a run was stopped.
type ending struct {
	state  protocol.TaskState
	reason string
}

func (e ending) Error() string { return e.reason }

var (
	errCancelled = ending{protocol.TaskCancelled, "it was cancelled by the user"}
	errAbandoned = ending{protocol.TaskAbandoned, "the server stopped"}
)

// dispatcher starts the pending tasks and ends those past their deadline.
type dispatcher struct {
	*Service
	busy    func() (done func())
	running sync.WaitGroup
}

// RunTasks first ends what the last server left. The function that it returns then runs tasks until ctx
// ends, holding busy for each.
func (s *Service) RunTasks(ctx context.Context, busy func() (done func())) (serve func()) {
	for _, task := range s.activeTasks() {
		if task.State != protocol.TaskAwaiting {
			s.changeTask(task, func(e *edit, task review.Task) error { return e.endTask(task, errAbandoned.state, errAbandoned.reason) })
		}
	}
	d := &dispatcher{Service: s, busy: busy}
	next := d.dispatch(ctx)
	return func() {
		defer d.running.Wait()
		for ; ; next = d.dispatch(ctx) {
			select {
			case <-s.tasksChanged:
			case <-next:
			case <-ctx.Done():
			}
			if ctx.Err() != nil {
				return
			}
		}
	}
}

// RunningTasks counts the agents that have a process.
func (s *Service) RunningTasks() int {
	s.mu.Lock()
	defer s.mu.Unlock()
	return len(s.runs)
}

func (s *Service) nudgeDispatcher() {
	select {
	case s.tasksChanged <- struct{}{}:
	default:
	}
}

func (s *Service) activeTasks() (active []review.Task) {
	if err := s.options.Store.Transact(func(tx review.Tx) (err error) {
		active, err = tx.ActiveTasks()
		return err
	}); err != nil {
		s.options.Log.Error("read the tasks", "error", err)
	}
	return active
}

// changeTask applies a change if the task is still in the state in which it was read, and reports whether it did.
func (s *Service) changeTask(read review.Task, apply func(*edit, review.Task) error) (applied bool) {
	err := s.change(read.Key, func(e *edit) error {
		task, err := e.task()
		if applied = task.ID == read.ID && task.State == read.State; !applied {
			return err
		}
		return apply(e, task)
	})
	if err != nil {
		s.options.Log.Error("change a task", "task", read.ID, "error", err)
	}
	return applied && err == nil
}

func (s *Service) announceTask(task review.Task) {
	s.changeTask(task, func(e *edit, _ review.Task) error {
		e.showsTask = true
		return nil
	})
}

// dispatch returns a channel that fires at the next deadline.
func (d *dispatcher) dispatch(ctx context.Context) (next <-chan time.Time) {
	var waits []time.Duration
	// Counted once: a place that came free halfway down the queue would go to whoever stood there.
	free := review.MaxRunningTasks - d.RunningTasks()
	for _, task := range d.activeTasks() {
		switch left := task.Deadline.Sub(d.options.Now()); {
		case task.State == protocol.TaskAwaiting && left > 0:
			waits = append(waits, left)
		case task.State == protocol.TaskAwaiting:
			d.changeTask(task, func(e *edit, task review.Task) error {
				return e.endTask(task, protocol.TaskTimeout, "its question had no answer within "+shortly(task.Deadline.Sub(task.ChangedAt)))
			})
		case task.State == protocol.TaskPending && free > 0 && d.runOf(task.ID) == nil:
			if d.launch(ctx, task) {
				free--
			}
		case task.State == protocol.TaskPending:
			d.announceTask(task) // its place may have changed
		}
	}
	if len(waits) == 0 {
		return nil
	}
	return time.After(slices.Min(waits))
}

func (s *Service) runOf(task int) *run {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.runs[task]
}

func (s *Service) setRun(task int, to *run) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.runs[task] = to; to == nil {
		delete(s.runs, task)
	}
}

func (d *dispatcher) launch(ctx context.Context, task review.Task) (started bool) {
	ctx, stop := context.WithCancelCause(ctx)
	current, idle := &run{stop, make(chan struct{})}, d.busy()
	d.setRun(task.ID, current)
	release := func() {
		stop(nil)
		d.setRun(task.ID, nil)
		close(current.over)
		idle()
	}
	var job *process.Job
	if !d.changeTask(task, func(e *edit, task review.Task) (err error) {
		job, err = e.beginRun(task)
		return err
	}) || job == nil {
		release()
		return false
	}
	task.State = protocol.TaskRunning
	d.running.Go(func() {
		defer d.nudgeDispatcher()
		defer release()
		d.execute(ctx, task, *job)
	})
	return true
}

// beginRun delivers the task's notes. It returns no job for a task that it ends instead.
func (e *edit) beginRun(task review.Task) (*process.Job, error) {
	agent, err := process.Load(e.options.StateDir)
	if err == nil && len(agent.Command) == 0 {
		err = errors.New("no agent command is set any more")
	}
	if err != nil {
		return nil, e.endTask(task, protocol.TaskFailed, err.Error())
	}
	told, err := e.brief(task.Has, true)
	if err != nil {
		return nil, err
	} else if len(told.Prompts) == 0 {
		return nil, e.endTask(task, protocol.TaskCancelled, "its notes were answered meanwhile")
	}
	prompt, err := toon.Marshal(told)
	task.Since = e.review.LastOrder
	task.Enter(protocol.TaskRunning, "", e.now)
	job := &process.Job{
		Agent: agent, File: e.review.File, Folder: e.review.AgentFolder(), Prompt: string(prompt) + "\n", LogFile: e.options.Runner.LogFile(e.key, task.ID),
	}
	return job, errors.Join(err, e.saveTask(&task), e.updateUnanswered(func(note *review.Note) bool {
		return task.Has(note) && note.Acknowledge(note.ID, e.now)
	}))
}

func (d *dispatcher) execute(ctx context.Context, task review.Task, job process.Job) {
	limit := d.options.Tasks.RunTimeout
	ctx, cancel := context.WithTimeoutCause(ctx, limit, ending{protocol.TaskTimeout, "it ran for longer than " + shortly(limit)})
	defer cancel()
	output, failure := d.options.Runner.Run(ctx, job, func() { d.announceTask(task) })
	why, _ := errors.AsType[ending](context.Cause(ctx))
	if ctx.Err() != nil {
		why = cmp.Or(why, errAbandoned)
	} else if failure != nil {
		why = ending{protocol.TaskFailed, failure.Error()}
	}
	d.changeTask(task, func(e *edit, task review.Task) (err error) {
		if failure == nil {
			err = e.concludeRun(task, output)
		} else {
			err = e.endTask(task, why.state, why.reason)
		}
		if err != nil || why == errCancelled || why == errAbandoned {
			return err
		}
		// Only a note that came meanwhile starts it again, so a failure cannot loop.
		if later, err := e.unanswered(func(note *review.Note) bool { return !note.Seen() && !task.Has(note) }); len(later) == 0 {
			return err
		}
		return e.wake()
	})
}

func (s *Service) cancelTask(read review.Task) error {
	for {
		var current *run
		err := s.change(read.Key, func(e *edit) error {
			task, err := e.task()
			if task.ID != read.ID || !task.Active() {
				return err
			} else if current = s.runOf(task.ID); current != nil {
				return nil
			}
			return e.endTask(task, errCancelled.state, errCancelled.reason)
		})
		if current == nil {
			return err
		}
		// The run may end by itself just now, and leave the task waiting.
		current.stop(errCancelled)
		<-current.over
	}
}

// shortly writes 30m for 30m0s.
func shortly(span time.Duration) string {
	return strings.NewReplacer("h0m0s", "h", "m0s", "m").Replace(span.String())
}
