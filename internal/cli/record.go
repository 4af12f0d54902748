package cli

import (
	"cmp"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/lavish-editor/lavish/internal/agent"
	"github.com/lavish-editor/lavish/internal/protocol"
	"github.com/lavish-editor/lavish/internal/review"
)

// asText keeps people's words from being read as Markdown, HTML or a mention.
var asText = strings.NewReplacer(
	`\`, `\\`, "`", "\\`", "*", `\*`, "_", `\_`, "[", `\[`, "]", `\]`, "<", `\<`, ">", `\>`, "&", `\&`, "|", `\|`,
	"~", `\~`, "#", `\#`, "@", `\@`, "$", `\$`, "\r\n", "<br>", "\n", "<br>", "\r", "<br>",
)

// record returns a review as Markdown for a pull request. It names no local path.
func record(page agent.Target, history protocol.History) string {
	var out strings.Builder
	fmt.Fprintf(&out, "# Review of %s\n\n", asText.Replace(filepath.Base(page.File)))
	fmt.Fprintf(&out, "**Verdict:** %s\n", review.VerdictInWords(history.Verdict, history.EndedBy))
	isInList := false
	for _, thread := range review.Gather(history.Entries, linksOf) {
		first := thread[0]
		if first.ID == nil {
			fmt.Fprintf(&out, "\n**Agent:**\n\n> %s\n", indent(first.Message, "> "))
			isInList = false
			continue
		}
		if !isInList {
			out.WriteString("\n")
		}
		isInList = true
		writeThread(&out, thread)
	}
	return out.String()
}

func linksOf(entry protocol.HistoryEntry) (id, follows int) {
	if entry.ID != nil {
		id = *entry.ID
	}
	if entry.ReplyTo != nil {
		follows = *entry.ReplyTo
	}
	return id, follows
}

func indent(text, prefix string) string {
	return strings.ReplaceAll(strings.TrimSpace(text), "\n", "\n"+prefix)
}

func writeThread(out *strings.Builder, thread []protocol.HistoryEntry) {
	note := thread[0]
	fmt.Fprintf(out, "- **%s** (note %d%s): %s\n", stateOf(thread), *note.ID, originOf(note), wordsOf(note))
	for _, entry := range thread[1:] {
		if entry.ID != nil {
			fmt.Fprintf(out, "  - %s: %s\n", cmp.Or(guestOf(entry), "Reviewer"), asText.Replace(entry.Message))
		} else if entry.Message != "" {
			fmt.Fprintf(out, "  - Agent (%s): %s\n", entry.State, indent(entry.Message, "    "))
		}
	}
	newest := newestNoteOf(thread)
	if newest.Doubt != "" {
		fmt.Fprintf(out, "  - Lavish: %s\n", newest.Doubt)
	}
	switch {
	case newest.Resolved && newest.State == string(review.OutcomeQuestion):
		out.WriteString("  - The reviewer dismissed the question\n")
	case newest.Resolved && newest.Doubt != "":
		out.WriteString("  - The reviewer resolved it all the same\n")
	}
}

func newestNoteOf(thread []protocol.HistoryEntry) (newest protocol.HistoryEntry) {
	for _, entry := range thread {
		if entry.ID != nil {
			newest = entry
		}
	}
	return newest
}

// stateOf goes by the thread's newest note.
func stateOf(thread []protocol.HistoryEntry) string {
	newest := newestNoteOf(thread)
	if newest.Intent == review.IntentPraise {
		return newest.Intent.Label()
	}
	state := review.StateInWords(newest.State)
	if thread[0].Tag == review.TagEdit && state == "Open" {
		return "Applied"
	}
	return state
}

// originOf says whose a note is and what it is about, to follow its id.
func originOf(note protocol.HistoryEntry) string {
	origin := ""
	if guest := guestOf(note); guest != "" {
		origin += " from " + guest
	}
	if note.Line != nil {
		origin += fmt.Sprintf(", line %d", *note.Line)
	}
	if note.Text == "" || note.Tag == review.TagSuggestion || note.Tag == review.TagEdit {
		return origin
	}
	origin += ", on " + quoted(note.Text)
	for part := range strings.SplitSeq(note.Context, "; ") {
		if strings.HasPrefix(part, "row ") || strings.HasPrefix(part, "column ") {
			return origin + " in " + asText.Replace(part)
		}
	}
	return origin
}

func wordsOf(note protocol.HistoryEntry) string {
	switch note.Tag {
	case review.TagSuggestion:
		return "Suggested " + quoted(note.Message) + " for " + quoted(note.Text)
	case review.TagEdit:
		return "Changed " + quoted(note.Text) + " to " + quoted(note.Message)
	}
	return asText.Replace(note.Message)
}

func quoted(text string) string { return "“" + asText.Replace(text) + "”" }

func guestOf(note protocol.HistoryEntry) string {
	return asText.Replace(review.VisitorNamed(note.Author))
}
