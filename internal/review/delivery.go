package review

import "time"

// This file holds how notes reach an agent. Delivery is a lease: a note is handed out again until the agent that
// holds it confirms that it has it.

// Deliver leases to a poll the notes that wait for an agent, leaving out those up to the id after.
func (x *Exchange) Deliver(after int) []Note {
	x.yieldTask()
	return x.lease(Caller, func(note *Note) bool { return !note.Seen() && note.ID > after })
}

// Replay leases again the unanswered notes that have been delivered before.
func (x *Exchange) Replay(agent Agent) []Note {
	return x.lease(agent, func(note *Note) bool { return note.Leases > 0 && x.isFreeFor(agent, note) })
}

// HandOff leases all the unanswered notes to an agent that the person has chosen.
func (x *Exchange) HandOff() []Note {
	x.yieldTask()
	return x.lease(Caller, func(note *Note) bool { return x.isFreeFor(Caller, note) })
}

// CountUnanswered counts the notes that were seen earlier and that Replay would give a poll again, but for those that
// it has just been given.
func (x *Exchange) CountUnanswered(given []Note) int {
	isGiven := idsOf(given)
	return len(x.unanswered(func(note *Note) bool {
		return note.Seen() && x.isFreeFor(Caller, note) && !isGiven[note.ID]
	}))
}

func idsOf(notes []Note) map[int]bool {
	ids := map[int]bool{}
	for _, note := range notes {
		ids[note.ID] = true
	}
	return ids
}

// isFreeFor keeps a running task and the other agents away from each other's notes, and all from praise that one of
// them has had.
func (x *Exchange) isFreeFor(agent Agent, note *Note) bool {
	if note.IsSettled() {
		return false
	}
	if agent != Caller {
		return note.Holder == agent
	}
	return x.Task.State != TaskRunning || note.Holder != x.Task.Agent()
}

func (x *Exchange) lease(agent Agent, wanted func(*Note) bool) []Note {
	var leased []Note
	for _, note := range x.unanswered(wanted) {
		note.Leases++
		note.Holder = agent
		x.touch(note)
		leased = append(leased, *note)
	}
	return leased
}

// Acknowledge confirms the notes up to an id that were leased to this agent. One that another agent holds, or has
// given back, is not confirmed, since this one never saw it.
func (x *Exchange) Acknowledge(agent Agent, through int) error {
	if last := x.Review.LastNoteID; through < 0 || through > last {
		return Failf(CodeValidation, "there is no note %d in this review: the last is %d", through, last)
	}
	unconfirmed := x.unanswered(func(note *Note) bool { return !note.Seen() && note.ID <= through })
	for _, note := range unconfirmed {
		if note.Leases == 0 {
			return Failf(CodeValidation, "note %d has not been delivered yet, so it cannot be acknowledged", note.ID).
				WithStep(Step{Action: ReadWithoutAcknowledging, File: x.Review.File})
		}
	}
	for _, note := range unconfirmed {
		if note.Holder == agent {
			note.SeenAt = x.Now
			x.touch(note)
		}
	}
	return nil
}

// Cursor returns the id up to which every note has been acknowledged.
func (x *Exchange) Cursor() int {
	if waiting := x.waiting(); len(waiting) > 0 {
		return waiting[0].ID - 1
	}
	return x.Review.LastNoteID
}

// waiting returns the notes that no agent has confirmed.
func (x *Exchange) waiting() []*Note {
	return x.unanswered(func(note *Note) bool { return !note.Seen() })
}

// NoticeSave records, on each note that an agent has seen, that the subject has changed since.
func (x *Exchange) NoticeSave() {
	for _, note := range x.unanswered((*Note).Seen) {
		if note.Status() == StatusSeen {
			note.WorkingAt = x.Now
			x.touch(note)
		}
	}
}

// giveBack makes a note wait for an agent again.
func (x *Exchange) giveBack(note *Note) {
	note.Holder = Nobody
	note.SeenAt, note.WorkingAt, note.DoneAt = time.Time{}, time.Time{}, time.Time{}
	note.ClosedBy, note.Evidence, note.ReadAt = 0, nil, time.Time{}
	x.touch(note)
	if first := x.effects.FirstReturned; first == 0 || note.ID < first {
		x.effects.FirstReturned = note.ID
	}
}
