package review

// This file holds what a person is told of each note. The page, the inbox and the commands show what it returns.

// NoteStatus is the one mark that says how a note stands.
type NoteStatus string

// The statuses. They are stored, so their names must not change.
const (
	StatusDraft  NoteStatus = "draft"
	StatusQueued NoteStatus = "queued"
	// StatusSent is for a note that no agent has confirmed.
	StatusSent    NoteStatus = "sent"
	StatusSeen    NoteStatus = "seen"
	StatusWorking NoteStatus = "working"
	// StatusNoted is for praise or an applied edit that needs nothing more.
	StatusNoted    NoteStatus = "noted"
	StatusAsked    NoteStatus = "asked"
	StatusDeclined NoteStatus = "declined"
	StatusAnswered NoteStatus = "answered"
	// The last three are marked done: with evidence, against it, or with too little.
	StatusChanged   NoteStatus = "changed"
	StatusUnchanged NoteStatus = "unchanged"
	StatusUnchecked NoteStatus = "unchecked"
)

// Status says how the note stands.
func (n *Note) Status() NoteStatus {
	switch {
	case !n.Sent():
		return NoteStatus(n.State)
	case n.Done():
		return n.statusOfAnswer()
	case !n.Seen():
		return StatusSent
	case n.Intent == IntentPraise:
		return StatusNoted
	case n.WorkingAt.IsZero():
		return StatusSeen
	}
	return StatusWorking
}

func (n *Note) statusOfAnswer() NoteStatus {
	switch {
	case n.Outcome == OutcomeQuestion:
		return StatusAsked
	case n.Outcome == OutcomeDeclined:
		return StatusDeclined
	case n.Outcome == OutcomeAnswered:
		return StatusAnswered
	case n.Answer == "" && (n.Intent == IntentPraise || n.Applied()):
		return StatusNoted
	case n.Intent == IntentQuestion && n.Answer == "":
		// A message about all the notes need not have answered this one.
		return StatusUnchecked
	case !n.asksForChange():
		return StatusAnswered
	case n.Evidence == nil:
		return StatusUnchecked
	case n.Evidence.Fate == FateUnchanged:
		return StatusUnchanged
	case n.Evidence.Fate != FateChanged, n.Intent == IntentDelete && n.Evidence.IsStillThere:
		return StatusUnchecked
	}
	return StatusChanged
}

// foldsOnceRead reports whether an answer needs nothing from the person but a look.
func (s NoteStatus) foldsOnceRead() bool { return s == StatusChanged || s == StatusAnswered }

func (s NoteStatus) isWithAgent() bool {
	return s == StatusSent || s == StatusSeen || s == StatusWorking
}

// IsSettled reports whether the note needs nothing more from anyone.
func (n *Note) IsSettled() bool {
	status := n.Status()
	if status == StatusNoted {
		return true
	}
	hasLastWord := !n.ResolvedAt.IsZero() || n.FollowedBy > 0
	return n.Done() && (hasLastWord || status.foldsOnceRead() && !n.ReadAt.IsZero())
}

// Group is where one person finds a note.
type Group string

// The groups, in the order in which they are shown.
const (
	GroupNeedsYou Group = "needs_you"
	GroupQueued   Group = "queued"
	GroupAgent    Group = "agent"
	// GroupOthers has, for a guest, the answers that wait for someone else.
	GroupOthers   Group = "others"
	GroupResolved Group = "resolved"
)

// GroupFor says where the holder of a link finds the note.
func (n *Note) GroupFor(reader Link) Group {
	if n.IsSettled() {
		return GroupResolved
	}
	return groupOfUnsettled(n.Status(), n.LinkID, reader)
}

func groupOfUnsettled(status NoteStatus, author int64, reader Link) Group {
	switch {
	case status == StatusDraft || status == StatusQueued:
		return GroupQueued
	case status.isWithAgent():
		return GroupAgent
	case author == reader.ID:
		return GroupNeedsYou
	case status.foldsOnceRead():
		return GroupResolved
	case reader.IsGuest():
		return GroupOthers
	}
	return GroupNeedsYou
}
