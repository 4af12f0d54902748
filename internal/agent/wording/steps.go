// Package wording holds the words that agents read. It does no I/O.
package wording

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/lavish-editor/lavish/internal/agent/next"
	"github.com/lavish-editor/lavish/internal/protocol"
)

// SetAgent is the command that stores how an agent is started.
const SetAgent = "`lavish setup agent -- COMMAND [ARG]...`"

// CommandOn returns a command on a file, in backticks. An empty verb opens the file.
func CommandOn(file, verb string, flags ...string) string {
	words := append(strings.Fields("lavish "+verb), protocol.ShellWord(file))
	return "`" + strings.Join(append(words, flags...), " ") + "`"
}

// NextStep words the steps as one text, for the next_step of a command's result.
func NextStep(steps ...next.Step) string { return strings.Join(Sentences(steps...), ". ") }

// Sentences words each step for the command line. It leaves out a step about which there is nothing to say.
func Sentences(steps ...next.Step) []string {
	var sentences []string
	for _, step := range steps {
		if text := sentence(step); text != "" {
			sentences = append(sentences, text)
		}
	}
	return sentences
}

func sentence(step next.Step) string {
	command := func(verb string, flags ...string) string { return CommandOn(step.File, verb, flags...) }
	open, reopen, poll := command(""), command("", "--reopen"), command("poll")
	switch step.Action {
	case next.WaitForNotes:
		return "Run " + poll + " to wait for notes"
	case next.KeepPollAlive:
		return howToKeepPollAlive(step.Harness)
	case next.GiveLink:
		return "Give the user the url, then run " + poll
	case next.GiveLinkOverSSH:
		return fmt.Sprintf("Give the user the url (SSH: forward port %d), then run %s", step.Port, poll)
	case next.LeaveToTask:
		return "Tell the user that the page is open, and end your turn: their notes start an agent. Do not poll"
	case next.GiveLinkAndLeave:
		return "Give the user the url, and end your turn: their notes start an agent. Do not poll"
	case next.LeaveEnded:
		return "The user ended this review. Run " + reopen + " only if they ask for more"

	case next.Acknowledge:
		return "Run " + command("ack", "--through", strconv.Itoa(step.ID)) + " once you have these"
	case next.EditAndReply:
		return "Edit the file, then run " + command("poll", "--agent-reply '<what changed>'")
	case next.AlsoAnswer:
		return fmt.Sprintf("Add --answered %d='<answer>' for each question", step.ID)
	case next.AnswerOnly:
		return "Change nothing. Answer each question with " +
			command("poll", fmt.Sprintf("--answered %d='<answer>'", step.ID))
	case next.TakePraise:
		return "These need no work and no reply. Run " + poll + " to wait for more notes"
	case next.MendUnchanged:
		return howToMendUnchanged
	case next.MendPage:
		return "Mend what failed, then run " + poll
	case next.ActOnLastNotes:
		return "These are the last notes: act on them and report in chat. Do not poll again or reopen"
	case next.ProceedApproved:
		return "The user approved it. Go on with the work; do not poll again or reopen"
	case next.ReportEnd:
		return "The review is over. Report in chat; do not poll again or reopen"
	case next.AskAboutClosed:
		return "The page was closed, or lost its connection. Ask the user whether to reopen it with " + open +
			" or finish with " + command("end")
	case next.WaitAfterReplay:
		return "Every delivered note has an answer. Run " + poll + " to wait for more"
	case next.ReplayUnanswered:
		return "No new notes. Run " + command("poll", "--replay") + " to read the unanswered ones again"
	case next.KeepWaiting:
		return "No notes yet. Run " + poll + " to keep waiting"

	case next.WaitForMoreNotes:
		return "Run " + poll + " to wait for more notes"
	case next.WaitForAnswer:
		return "Run " + poll + " to wait for the answer"
	case next.WaitAfterHandoff:
		return "Run " + poll + " to wait for more"
	case next.EndTurn:
		return "Answer any notes that are left, then end your turn. " +
			"Do not poll: if you asked something, you are started again with the answer"
	case next.MendWithScript:
		return "Later scripts still run: put the page right with another " + command("run", "--script <file>")
	case next.WaitForScript:
		return "It is stored, and the tab has not finished it yet. If it fails, " + poll + " says so"
	case next.WaitForTab:
		return "No tab has this page open: the script is stored, and runs when one does. " +
			"Run " + poll + " to wait for notes"
	case next.ReadFileInstead:
		return "No browser tab is open, so there is no live page. Read the file, or run " + open + " to open one"
	case next.ReadOlderEntries:
		return "Run " + command("history", "--all") + " for the older entries"
	case next.ReplyAboutChanges:
		return "The reviewer sees this list as Changes. Once it is what you meant, say so with " +
			command("reply", `"..."`)

	case next.ShowPage:
		return "Nothing is plainly broken. Run " + open + " to show it"
	case next.MendAndCheck:
		return "Mend these, then run " + command("check") + " again"
	case next.InviteSomeone:
		return "Run " + command("invite", "--name <name>") + " to invite someone"
	case next.GiveGuestLink:
		return "Give the url to that guest alone. Their notes come with " + poll
	case next.StartTunnel:
		return "For a guest elsewhere, start Tailscale Funnel or a tunnel to this port, " +
			"then run this again (a tunnel needs --base-url)"
	case next.SetUpTasks:
		return "Run " + SetAgent + ", then `lavish <file> --wake`, to have notes start an agent"
	case next.InspectTask:
		return "Run `lavish tasks <id>` for one's log, or `lavish tasks --cancel <id>` to end it"
	case next.CancelIfWanted:
		return fmt.Sprintf("Run `lavish tasks --cancel %d` to end it", step.ID)
	case next.TakeOverNotes:
		return "The notes that it had not answered are back in the queue. Start the agent in the page, or run " + poll
	case next.ReadConversation:
		return "Run " + command("history") + " for the conversation"

	case next.ForgetForReal:
		return "Nothing was deleted. Run the same without --dry-run to delete it"
	case next.ReadBeforeLoss:
		return "Run `lavish poll <file>` for a kept review's undelivered notes"
	case next.SendBeforeLoss:
		return "Only the page shows unsent notes: run `lavish <file> --reopen` if the user wants to see or send them"
	case next.ForgetUnread:
		return "Add --with-unread if the user wants those reviews deleted too"
	case next.ForgetByKey:
		return fmt.Sprintf("Run `lavish forget --key %s` for the review of %s", step.Key, step.File)
	case next.FinishForgetting:
		return "Run the same command again to finish it"
	case next.CheckForgottenName:
		return "If it was forgotten before, nothing more is needed. Otherwise check the name"
	case next.NothingToForget:
		return "No review ended that long ago"

	case next.TryAgain:
		return "Run the same command again; nothing that was sent is lost"
	case next.OpenFirst:
		return "Run " + open + " to open it"
	case next.ListReviews:
		return "Run `lavish` to list the open reviews"
	case next.UseServersPath:
		return "Use session.file as `lavish <file>` printed it on the server"
	case next.UseWholePath:
		return "Use session.file as `lavish <file>` printed it there"
	case next.UseServersHost:
		return "Run it there, or unset LAVISH_AXI_SERVER_URL"
	case next.ReplyInChat:
		return "Give your reply in chat. Run " + reopen + " only if the user asks for more review"
	case next.EndFirst:
		return "Run " + command("end") + " first"
	case next.LeaveOrReplace:
		return "Leave that poll running, or run " + command("poll", "--takeover") + " to replace it"
	case next.ReplyAgain:
		return "Your reply was not posted: give it again there, or run " + command("reply", "--agent-reply '<text>'")
	case next.StopPolling:
		return "Stop polling: the other poll gets the notes. Run `lavish` to see who is listening"
	case next.WriteFile:
		return "Check the path or write the file, then run " + open
	case next.MakeReadable:
		return "Make it readable, as with `chmod u+r " + protocol.ShellWord(step.File) + "`, then run " + open
	case next.NameAPage:
		return "Run `lavish <file>` with the page to review, such as `lavish plan.html`"
	}
	return ""
}
