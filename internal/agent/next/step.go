// Package next describes what an agent should do next, as data. Each face puts a step in its own words: the command
// line names a command, where a tool server would name a tool.
package next

// Step is an action and its arguments.
type Step struct {
	Action Action
	// File is the page under review, as the agent named it.
	File string
	// ID is that of the note or the task that the action is about.
	ID int
	// Key is that of a review which its file does not tell from another.
	Key string
	// Port is the one that the user has to forward.
	Port int
	// Harness names the program that the agent runs in.
	Harness string
}

// Action is one thing to do. Two actions may lead to the same call, for different reasons.
type Action string

// These actions follow the opening of a review.
const (
	WaitForNotes  Action = "wait-for-notes"
	KeepPollAlive Action = "keep-poll-alive"
	// GiveLink and GiveLinkOverSSH are for when no browser could be started. The agent then waits for notes.
	GiveLink        Action = "give-link"
	GiveLinkOverSSH Action = "give-link-over-ssh"
	// LeaveToTask and GiveLinkAndLeave are for a review whose notes start an agent of their own.
	LeaveToTask      Action = "leave-to-task"
	GiveLinkAndLeave Action = "give-link-and-leave"
	LeaveEnded       Action = "leave-ended"
)

// These actions follow a poll.
const (
	Acknowledge      Action = "acknowledge"
	EditAndReply     Action = "edit-and-reply"
	AlsoAnswer       Action = "also-answer"
	AnswerOnly       Action = "answer-only"
	TakePraise       Action = "take-praise"
	MendPage         Action = "mend-page"
	ActOnLastNotes   Action = "act-on-last-notes"
	ProceedApproved  Action = "proceed-approved"
	ReportEnd        Action = "report-end"
	AskAboutClosed   Action = "ask-about-closed"
	WaitAfterReplay  Action = "wait-after-replay"
	ReplayUnanswered Action = "replay-unanswered"
	KeepWaiting      Action = "keep-waiting"
)

// These actions follow the other calls.
const (
	WaitForMoreNotes Action = "wait-for-more-notes"
	MendUnchanged    Action = "mend-unchanged"
	WaitForAnswer    Action = "wait-for-answer"
	WaitAfterHandoff Action = "wait-after-handoff"
	// EndTurn takes the place of waiting for an agent that Lavish started.
	EndTurn           Action = "end-turn"
	MendWithScript    Action = "mend-with-script"
	WaitForScript     Action = "wait-for-script"
	WaitForTab        Action = "wait-for-tab"
	ReadFileInstead   Action = "read-file-instead"
	ReadOlderEntries  Action = "read-older-entries"
	ReplyAboutChanges Action = "reply-about-changes"
)

// These actions follow a check, an invitation or a look at the tasks.
const (
	ShowPage         Action = "show-page"
	MendAndCheck     Action = "mend-and-check"
	InviteSomeone    Action = "invite-someone"
	GiveGuestLink    Action = "give-guest-link"
	StartTunnel      Action = "start-tunnel"
	SetUpTasks       Action = "set-up-tasks"
	InspectTask      Action = "inspect-task"
	CancelIfWanted   Action = "cancel-if-wanted"
	TakeOverNotes    Action = "take-over-notes"
	ReadConversation Action = "read-conversation"
)

// These actions follow forgetting.
const (
	ForgetForReal      Action = "forget-for-real"
	ReadBeforeLoss     Action = "read-before-loss"
	NothingToForget    Action = "nothing-to-forget"
	SendBeforeLoss     Action = "send-before-loss"
	ForgetUnread       Action = "forget-unread"
	ForgetByKey        Action = "forget-by-key"
	FinishForgetting   Action = "finish-forgetting"
	CheckForgottenName Action = "check-forgotten-name"
)

// These actions follow a failure.
const (
	TryAgain       Action = "try-again"
	OpenFirst      Action = "open-first"
	ListReviews    Action = "list-reviews"
	UseServersPath Action = "use-servers-path"
	UseWholePath   Action = "use-whole-path"
	UseServersHost Action = "use-servers-host"
	ReplyInChat    Action = "reply-in-chat"
	EndFirst       Action = "end-first"
	LeaveOrReplace Action = "leave-or-replace"
	ReplyAgain     Action = "reply-again"
	StopPolling    Action = "stop-polling"
	WriteFile      Action = "write-file"
	MakeReadable   Action = "make-readable"
	NameAPage      Action = "name-a-page"
)
