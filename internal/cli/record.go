package cli

import (
	"cmp"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/lavish-editor/lavish/internal/agent"
	"github.com/lavish-editor/lavish/internal/page/markdown"
	"github.com/lavish-editor/lavish/internal/protocol"
	"github.com/lavish-editor/lavish/internal/review"
	"github.com/lavish-editor/lavish/internal/text"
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
	files := fileNames(history.Attachments)
	isInList := false
	for _, thread := range review.Gather(history.Entries, linksOf) {
		first := thread[0]
		if first.ID == nil {
			fmt.Fprintf(&out, "\n**Agent:**\n\n> %s\n", agentsWords(first.Message, "> "))
			writeOptions(&out, first.Options)
			isInList = false
			continue
		}
		if !isInList {
			out.WriteString("\n")
		}
		isInList = true
		writeThread(&out, thread, files)
	}
	return text.Inert(out.String())
}

// fileNames lists the names of the attached files, by the id of their note.
func fileNames(rows []protocol.AttachmentRow) map[int][]string {
	names := map[int][]string{}
	for _, row := range rows {
		names[row.ID] = append(names[row.ID], asText.Replace(cmp.Or(row.Name, filepath.Base(row.Path))))
	}
	return names
}

// withFiles names a note's files after its words. They stay on this machine, so the record cannot show them.
func withFiles(words string, names []string) string {
	if len(names) == 0 {
		return words
	}
	return review.JoinPresent(" ", words, "(attached: "+strings.Join(names, ", ")+")")
}

func writeOptions(out *strings.Builder, options []string) {
	if len(options) > 0 {
		out.WriteString(">\n> Options:\n")
	}
	for _, option := range options {
		fmt.Fprintf(out, "> - %s\n", quoted(option))
	}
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

// agentsWords returns a reply with a prefix before each line but its first.
func agentsWords(message, prefix string) string {
	return strings.ReplaceAll(markdown.QuoteReply(strings.TrimSpace(message)), "\n", "\n"+prefix)
}

func writeThread(out *strings.Builder, thread []protocol.HistoryEntry, files map[int][]string) {
	note := thread[0]
	words := withFiles(wordsOf(note), files[*note.ID])
	fmt.Fprintf(out, "- **%s** (note %d%s): %s\n", stateOf(thread), *note.ID, originOf(note), words)
	for _, entry := range thread[1:] {
		if entry.ID != nil {
			words := withFiles(wordsOf(entry), files[*entry.ID])
			fmt.Fprintf(out, "  - %s: %s\n", cmp.Or(guestOf(entry), "Reviewer"), words)
		} else if entry.Message != "" {
			fmt.Fprintf(out, "  - Agent (%s): %s\n", entry.State, agentsWords(entry.Message, "    "))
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
	if note.Page != "" {
		origin += ", " + asText.Replace(note.Page)
	}
	if note.Line != nil {
		origin += fmt.Sprintf(", line %d", *note.Line)
	}
	if note.Text != "" && note.Tag != review.TagSuggestion && note.Tag != review.TagEdit {
		origin += ", on " + quoted(note.Text)
	}
	if note.Cell != "" {
		origin += " in " + asText.Replace(note.Cell)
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

func quoted(words string) string { return "“" + asText.Replace(words) + "”" }

func guestOf(note protocol.HistoryEntry) string {
	return asText.Replace(review.VisitorNamed(note.Author))
}
