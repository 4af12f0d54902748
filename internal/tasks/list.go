package tasks

import (
	"github.com/lavish-editor/lavish/internal/protocol"
	"github.com/lavish-editor/lavish/internal/review"
	"github.com/lavish-editor/lavish/internal/service"
	"github.com/lavish-editor/lavish/internal/tasks/process"
)

// List returns the active tasks, and the newest of the others.
func (d *Dispatcher) List() (protocol.TaskList, error) {
	tasks, err := d.options.Service.Tasks()
	list := protocol.TaskList{Tasks: make([]protocol.Task, len(tasks))}
	for i, task := range tasks {
		list.Tasks[i] = d.withLog(task)
	}
	return list, err
}

// Show returns nil if there is no task with that id. It takes no lock, so a subscriber may call it.
func (d *Dispatcher) Show(id int) (*protocol.Task, error) {
	task, err := d.options.Service.Task(id)
	if task == nil {
		return nil, err
	}
	return new(d.withLog(*task)), nil
}

// Answer shows or cancels a task of one review, or for "" of any. One that it cancels has no process left afterwards.
func (d *Dispatcher) Answer(key string, request protocol.TaskRequest) (*protocol.Task, error) {
	task, err := d.options.Service.Task(request.ID)
	if err != nil {
		return nil, err
	}
	if task == nil || key != "" && task.Key != key {
		return nil, review.Failf(review.CodeNotFound, "there is no task %d", request.ID).
			WithStep(review.Step{Action: review.LookUpTaskIDs})
	}
	if request.Cancel {
		if err := d.cancel(task.ID); err != nil {
			return nil, err
		}
	}
	return d.Show(task.ID)
}

func (d *Dispatcher) withLog(task service.ListedTask) protocol.Task {
	shown := protocol.TaskOf(task.Task, task.File, task.Place, d.options.Service.Now())
	path := d.options.Runner.LogFile(task.Key, task.ID)
	if log, exists := process.LogTail(path); exists {
		shown.Log, shown.LogFile = log, path
	}
	return shown
}
