package service

import (
	"cmp"
	"slices"

	"github.com/lavish-editor/lavish/internal/protocol"
	"github.com/lavish-editor/lavish/internal/review"
	"github.com/lavish-editor/lavish/internal/tasks/process"
)

// Tasks lists the active tasks and the newest of the others.
func (s *Service) Tasks() (list protocol.TaskList, err error) {
	list.Tasks = []protocol.Task{}
	err = s.options.Store.Transact(func(tx review.Tx) error {
		active, activeErr := tx.ActiveTasks()
		ended, err := tx.EndedTasks(review.KeptTasks)
		for _, task := range append(active, ended...) {
			shown, err := s.showTask(tx, task)
			if err != nil {
				return err
			}
			list.Tasks = append(list.Tasks, *shown)
		}
		return cmp.Or(activeErr, err)
	})
	return list, err
}

// Task shows one task, of one review or for "" of any. One that it cancels has no process left when it returns.
func (s *Service) Task(key string, request protocol.TaskRequest) (shown *protocol.Task, err error) {
	var task *review.Task
	read := func(tx review.Tx) (err error) {
		if task, err = tx.Task(request.ID); task == nil || key != "" && task.Key != key {
			return cmp.Or(err, error(protocol.Failf(protocol.CodeNotFound, "there is no task %d", request.ID).WithHelp("Run `lavish tasks` for the ids")))
		}
		shown, err = s.showTask(tx, *task)
		return err
	}
	if err := s.options.Store.Transact(read); err != nil || !request.Cancel {
		return shown, err
	}
	if err := s.cancelTask(*task); err != nil {
		return nil, err
	}
	err = s.options.Store.Transact(read)
	return shown, err
}

// shownTask returns the review's newest task, or nil.
func (e *edit) shownTask() (*protocol.Task, error) {
	task, err := e.task()
	if task.ID == 0 {
		return nil, err
	}
	return e.showTask(e.tx, task)
}

func (s *Service) showTask(tx review.Tx, task review.Task) (*protocol.Task, error) {
	of, err := tx.Review(task.Key)
	if of == nil {
		return nil, err
	}
	shown := &protocol.Task{
		ID: task.ID, File: of.File, State: task.State, Notes: task.Notes, Reason: task.Reason,
		ElapsedMS: task.ElapsedMS(s.options.Now()), Deadline: millis(task.Deadline), ChangedAt: millis(task.ChangedAt),
	}
	path := s.options.Runner.LogFile(task.Key, task.ID)
	if log, exists := process.LogTail(path); exists {
		shown.Log, shown.LogFile = log, path
	}
	if task.State == protocol.TaskPending {
		var active []review.Task
		active, err = tx.ActiveTasks()
		pending := slices.DeleteFunc(active, func(other review.Task) bool { return other.State != protocol.TaskPending })
		shown.Place = 1 + slices.IndexFunc(pending, func(other review.Task) bool { return other.ID == task.ID })
	}
	return shown, err
}
