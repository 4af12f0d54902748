package review

// Step is what to do about a failure. The rules name no command, since not every agent has a command line.
type Step struct {
	Action Action
	// File is the name of the review that it concerns, and Task the id of a task.
	File string
	Task int
}

// Action is one thing to do about a failure.
type Action int

// The actions.
const (
	ReadWithoutAcknowledging Action = iota + 1
	LookUpNoteIDs
	LookUpTaskIDs
	LookUpGuests
	LookUpLinks
	LookUpOwnLink
	ReopenForGuest
	FreeAttachmentSpace
	WaitOrCancelTask
	SetUpAgent
	endOfActions
)

// Actions returns all of them, so that a face can be checked to have words for each.
func Actions() []Action {
	var all []Action
	for action := Action(1); action < endOfActions; action++ {
		all = append(all, action)
	}
	return all
}
