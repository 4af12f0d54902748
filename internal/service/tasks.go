package service

import (
	"cmp"
	"os"
	"slices"
	"time"

	"github.com/lavish-editor/lavish/internal/protocol"
	"github.com/lavish-editor/lavish/internal/review"
	"github.com/lavish-editor/lavish/internal/tasks/process"
)

// This file holds how tasks begin and end. Running them is the dispatcher's job.

// AgentPlan returns what starting the agent would run.
func (s *Service) AgentPlan(of review.Review) (protocol.AgentPlan, error) {
	agent, err := process.Load(s.options.StateDir)
	return protocol.AgentPlan{Command: agent.Command, Folder: of.AgentFolder()}, err
}

// StartTask gives the agent the unanswered notes that the owner has seen, whoever wrote them.
func (s *Service) StartTask(key string, confirmed protocol.StartRequest) error {
	return s.change(key, func(e *edit) error {
		plan, planErr := s.AgentPlan(*e.review)
		task, taskErr := e.task()
		notes, err := e.unanswered(func(note *review.Note) bool { return note.ID <= confirmed.Through })
		switch err := cmp.Or(planErr, taskErr, err); {
		case err != nil:
			return err
		case len(plan.Command) == 0:
			return protocol.Failf(protocol.CodeConflict, "no agent command is set").WithHelp("Run `lavish setup agent -- COMMAND [ARG]...`")
		case plan.Folder != confirmed.Plan.Folder || !slices.Equal(plan.Command, confirmed.Plan.Command):
			return protocol.Failf(protocol.CodeConflict, "the command or the folder is no longer the one that was confirmed: press Start agent to see it")
		case task.State == protocol.TaskRunning:
			return protocol.Failf(protocol.CodeConflict, "the agent is running already")
		case e.listener != nil:
			return protocol.Failf(protocol.CodeConflict, "an agent is listening, and gets the notes")
		case len(notes) == 0:
			return protocol.Failf(protocol.CodeConflict, "no note is waiting")
		}
		return e.queue(task, notes)
	})
}

// task returns the review's newest.
func (e *edit) task() (review.Task, error) {
	if e.review.LastTask == 0 {
		return review.Task{}, nil
	}
	task, err := e.tx.Task(e.review.LastTask)
	return *cmp.Or(task, &review.Task{}), err
}

func (e *edit) saveTask(task *review.Task) error {
	err := e.tx.SaveTask(task)
	e.review.LastTask, e.taskSaved, e.showsTask = task.ID, true, true
	return err
}

func (e *edit) unanswered(wanted func(*review.Note) bool) ([]review.Note, error) {
	notes, err := e.tx.Unanswered(e.key)
	return slices.DeleteFunc(notes, func(note review.Note) bool { return !wanted(&note) }), err
}

// queue adds notes to the task and lets it run, or starts another if that has ended.
func (e *edit) queue(task review.Task, notes []review.Note) error {
	if !task.Active() {
		task = review.Task{Key: e.key}
		pruned, err := e.tx.PruneTasks(e.key, review.KeptTasks-1)
		if err != nil {
			return err
		}
		for _, id := range pruned {
			_ = os.Remove(e.options.Runner.LogFile(e.key, id)) // it may have printed nothing
		}
	}
	task.Take(notes)
	task.Enter(protocol.TaskPending, "", e.now)
	return e.saveTask(&task)
}

func (e *edit) wakes() bool {
	if !e.review.Wake {
		return false
	}
	_, err := os.Stat(e.options.StateDir.Agent())
	return err == nil
}

// wake hands the waiting notes to the agent, if that needs no asking.
func (e *edit) wake() error {
	task, err := e.task()
	if err != nil || e.listener != nil || task.State == protocol.TaskRunning || !task.Idle() && !e.wakes() {
		return err
	}
	waiting, err := e.unanswered(func(note *review.Note) bool { return !note.Seen() && (!task.Idle() || !task.Has(note)) })
	if len(waiting) == 0 || slices.ContainsFunc(waiting, func(note review.Note) bool { return !note.FromOwner() }) {
		return err
	}
	if task.State == protocol.TaskAwaiting && !e.review.Ended() {
		if questions, err := e.questionsOf(task); err != nil || !review.Answered(questions, waiting) {
			return err
		}
	}
	return e.queue(task, waiting)
}

func (e *edit) questionsOf(task review.Task) ([]review.Reply, error) {
	replies, err := e.tx.RepliesAfter(e.key, task.Since)
	return slices.DeleteFunc(replies, func(reply review.Reply) bool { return !reply.Asks() }), err
}

// endTask gives back the notes of a task that did not complete.
func (e *edit) endTask(task review.Task, state protocol.TaskState, reason string) error {
	broke := task.State == protocol.TaskRunning && state != protocol.TaskCancelled
	for i := 0; state != protocol.TaskCompleted && i < len(task.Notes); i++ {
		note, err := e.tx.SentNote(e.key, task.Notes[i])
		if note == nil {
			return err
		}
		// A message from a run that then broke may only have said that it was starting.
		if broke && note.Outcome == "" && !note.DoneAt.Before(task.ChangedAt) {
			note.DoneAt = time.Time{}
		}
		if !note.DoneAt.IsZero() || !note.Requeue() {
			continue
		} else if e.listener != nil {
			e.listener.lastNote = min(e.listener.lastNote, note.ID-1)
		}
		if err := e.saveNote(*note); err != nil {
			return err
		}
	}
	task.Enter(state, reason, e.now)
	return e.saveTask(&task)
}

// yieldTask ends a task with no process when another agent comes for the waiting notes.
func (e *edit) yieldTask() error {
	task, err := e.task()
	if !task.Idle() {
		return err
	}
	if waiting, err := e.unanswered(func(note *review.Note) bool { return !note.Seen() }); len(waiting) == 0 {
		return err
	}
	return e.endTask(task, protocol.TaskCancelled, "another agent took the notes")
}

// dropQuestion ends a task that waits for an answer in a review that has ended.
func (e *edit) dropQuestion() error {
	task, err := e.task()
	if task.State != protocol.TaskAwaiting {
		return err
	}
	return e.endTask(task, protocol.TaskCancelled, "the review ended")
}

// concludeRun settles a task whose agent exited with status 0.
func (e *edit) concludeRun(task review.Task, output string) error {
	output = review.ReplyIn(output)
	replies, err := e.tx.RepliesAfter(e.key, task.Since)
	open, openErr := e.unanswered(task.Has)
	hasMessage := slices.ContainsFunc(replies, func(reply review.Reply) bool { return reply.NoteID == 0 })
	switch err := cmp.Or(err, openErr); {
	case err != nil:
		return err
	case slices.ContainsFunc(replies, review.Reply.Asks) && !e.review.Ended():
		task.Enter(protocol.TaskAwaiting, "", e.now)
		task.Deadline = e.now.Add(e.options.Tasks.AnswerTimeout)
		if output != "" && !hasMessage && len(open) > 0 {
			err = e.addReply(review.Reply{Text: output}) // which may report on the notes that it did not ask about
		}
		return cmp.Or(err, e.saveTask(&task))
	case hasMessage || len(replies) > 0 && (len(open) == 0 || output == ""):
		return e.endTask(task, protocol.TaskCompleted, "it replied")
	case output == "":
		return e.endTask(task, protocol.TaskCompleted, "it exited without a reply")
	}
	if err := e.reply(protocol.ReplyRequest{Text: output, FromTask: true}, false); err != nil {
		return err
	}
	return e.endTask(task, protocol.TaskCompleted, "its output is the reply")
}
