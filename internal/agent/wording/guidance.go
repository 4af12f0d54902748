package wording

import "cmp"

// Description says in one line what Lavish does.
const Description = "Show a person an HTML or Markdown page that you wrote and get their notes back with source lines"

const howToAnswerOne = "For one note add --done ID[=text] or --answered/--declined/--question ID=text"

// Guidance teaches the whole loop to an agent that runs in the harness, which may be unknown.
func Guidance(harness string) []string {
	return []string{
		"Run `lavish design` and `lavish playbook <id>...` for each id that fits. " +
			"Then write one page such as .lavish/plan.html",
		"Run `lavish check <file>` to catch broken layout; " +
			"then `lavish <file>` to open it in the person's browser; saves show at once",
		"Run `lavish poll <file>` to wait for notes. " + cmp.Or(howToKeepPollAlive(harness), "Let it run") +
			". If it is cut off run it again: no note is lost",
		"Edit the file; then run `lavish poll <file> --agent-reply '<what changed>'` to answer and wait again",
		howToAnswerOne,
		"Run `lavish end <file>` when you are done; `lavish --help` lists every command",
	}
}

// howToKeepPollAlive returns "" for a harness that is not known.
func howToKeepPollAlive(harness string) string {
	switch harness {
	case "claude":
		return "Poll with run_in_background: its exit wakes you"
	case "codex":
		return "Keep the poll in this turn and re-read its session until it exits: a background exit will not wake you"
	case "copilot":
		return "Poll in async mode without detach: its exit notifies you"
	case "opencode":
		return "Give the poll a timeout of 3600000 ms and run it again if it is killed"
	}
	return ""
}
