package review

import (
	"slices"
	"time"
)

// Exchange is the state machine of what passes between a person and the agents: the sent notes, the replies and the
// review's task. Its fields are the state, each of its methods is an event, and Effects says what must be stored.
// An event that returns an error has changed nothing.
//
// Its events are in delivery.go, reply.go, question.go and runs.go.
type Exchange struct {
	Review *Review
	// Notes are the sent notes that an event may touch, by ascending id: the unanswered ones, those of an active
	// task, and any that the event names.
	Notes []Note
	// Task is the review's newest, and RunReplies are those that it has posted since its last run began.
	Task       Task
	RunReplies []Reply
	// Listening says that a poll is waiting, and Wakes that the owner's send may start an agent.
	Listening, Wakes bool
	// Evidence has, by id, what has become of the targets of the notes that an event may mark done.
	Evidence map[int]Evidence
	Now      time.Time

	effects     Effects
	touched     map[int]bool
	taskChanged bool
}

// Effects are what the events of an Exchange have changed.
type Effects struct {
	Notes   []Note
	Replies []Reply
	// Closed are those of the notes that an agent has answered.
	Closed []Note
	// Tasks are in the order in which to store them. One that is new has no ID yet.
	Tasks []Task
	// FirstReturned is the lowest id among the notes that went back to wait for an agent, or 0.
	FirstReturned int
}

// Effects returns what has changed so far.
func (x *Exchange) Effects() Effects {
	effects := x.effects
	for _, note := range x.Notes {
		if x.touched[note.ID] {
			effects.Notes = append(effects.Notes, note)
		}
	}
	if x.taskChanged {
		effects.Tasks = append(slices.Clip(effects.Tasks), x.Task)
	}
	return effects
}

// Include adds a sent note to those that an event may touch, if it is not among them.
func (x *Exchange) Include(note Note) {
	if at, found := x.search(note.ID); !found {
		x.Notes = slices.Insert(x.Notes, at, note)
	}
}

// Has reports whether a note is among those that an event may touch.
func (x *Exchange) Has(id int) bool { return x.note(id) != nil }

// AgentFor returns who is calling, given whether the call says that it comes from the review's task.
func (x *Exchange) AgentFor(fromTask bool) Agent {
	if fromTask {
		return x.Task.Agent()
	}
	return Caller
}

func (x *Exchange) search(id int) (int, bool) {
	return slices.BinarySearchFunc(x.Notes, id, func(note Note, id int) int { return note.ID - id })
}

func (x *Exchange) note(id int) *Note {
	at, found := x.search(id)
	if !found {
		return nil
	}
	return &x.Notes[at]
}

func (x *Exchange) unanswered(wanted func(*Note) bool) []*Note {
	var notes []*Note
	for i := range x.Notes {
		if note := &x.Notes[i]; !note.Done() && wanted(note) {
			notes = append(notes, note)
		}
	}
	return notes
}

func (x *Exchange) touch(note *Note) {
	if x.touched == nil {
		x.touched = map[int]bool{}
	}
	x.touched[note.ID] = true
}
