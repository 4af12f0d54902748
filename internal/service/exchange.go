package service

import "github.com/lavish-editor/lavish/internal/review"

// This file loads the state machine of package review from the store, and stores its effects.

// exchange runs events on the review's exchange. named are the ids of notes that they may touch even if those are done.
func (c *change) exchange(events func(*review.Exchange) error, named ...int) error {
	x, err := c.loadExchange(named)
	if err != nil {
		return err
	}
	if err := events(x); err != nil {
		return err
	}
	return c.storeEffects(x.Effects())
}

// fire is exchange for an event that cannot be refused.
func (c *change) fire(event func(*review.Exchange)) error {
	return c.exchange(func(x *review.Exchange) error {
		event(x)
		return nil
	})
}

func (c *change) loadExchange(named []int) (*review.Exchange, error) {
	notes, err := c.tx.Unanswered(c.key)
	if err != nil {
		return nil, err
	}
	task, err := newestTask(c.tx, c.review)
	if err != nil {
		return nil, err
	}
	x := &review.Exchange{
		Review: &c.review, Notes: notes, Task: task, Listening: c.listening, Wakes: c.wakes, Now: c.now,
	}
	if err := c.include(x, named); err != nil {
		return nil, err
	}
	if !task.Active() {
		return x, nil
	}
	if err := c.include(x, task.Notes); err != nil {
		return nil, err
	}
	x.RunReplies, err = c.repliesOf(task)
	return x, err
}

func (c *change) include(x *review.Exchange, ids []int) error {
	for _, id := range ids {
		if x.Has(id) {
			continue
		}
		note, err := c.tx.SentNote(c.key, id)
		if err != nil {
			return err
		}
		if note != nil {
			x.Include(*note)
		}
	}
	return nil
}

// repliesOf returns what a task has posted since its last run began.
func (c *change) repliesOf(task review.Task) ([]review.Reply, error) {
	if task.Since == 0 {
		// It has not run yet.
		return nil, nil
	}
	replies, err := c.tx.RepliesAfter(c.key, task.Since)
	var own []review.Reply
	for _, reply := range replies {
		if reply.Author == task.Agent() {
			own = append(own, reply)
		}
	}
	return own, err
}

// newestTask returns the zero Task for a review that has none.
func newestTask(reader review.Reader, of review.Review) (review.Task, error) {
	if of.LastTask == 0 {
		return review.Task{}, nil
	}
	task, err := reader.Task(of.LastTask)
	if task == nil {
		return review.Task{}, err
	}
	return *task, nil
}

func (c *change) storeEffects(effects review.Effects) error {
	for _, note := range effects.Notes {
		if err := c.saveNote(note); err != nil {
			return err
		}
	}
	for _, reply := range effects.Replies {
		if err := c.saveReply(reply); err != nil {
			return err
		}
	}
	for _, task := range effects.Tasks {
		if err := c.saveTask(task); err != nil {
			return err
		}
	}
	if returned := effects.FirstReturned; returned > 0 && (c.firstReturned == 0 || returned < c.firstReturned) {
		c.firstReturned = returned
	}
	return nil
}

func (c *change) saveTask(task review.Task) error {
	if task.ID == 0 {
		pruned, err := c.tx.PruneTasks(c.key, review.KeptTasks-1)
		if err != nil {
			return err
		}
		c.news.PrunedTasks = append(c.news.PrunedTasks, pruned...)
	}
	if err := c.tx.SaveTask(&task); err != nil {
		return err
	}
	c.review.LastTask = task.ID
	c.news.TaskMoved, c.news.TaskLooksNew, c.newsworthy = true, true, true
	return nil
}

// wake hands the waiting notes to the agent, if that needs no asking. Most sends start no agent, and for those it
// does not read the notes.
func (c *change) wake() error {
	task, err := newestTask(c.tx, c.review)
	if err != nil || !task.TakesNotes(c.listening, c.wakes) {
		return err
	}
	return c.fire((*review.Exchange).Wake)
}

// dropQuestion runs after every change, since a review can be ended in several ways.
func (c *change) dropQuestion() error {
	if !c.review.Ended() {
		return nil
	}
	task, err := newestTask(c.tx, c.review)
	if err != nil || !task.Paused() {
		return err
	}
	return c.fire((*review.Exchange).DropQuestion)
}
