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
	`\`, `\\`, "`", "\\`", "*", `\*`, "_", `\_`, "[", `\[`, "]", `\]`, "<", `\<`, ">", `\>`, "&", `\&`, "|", `\|`, "~", `\~`, "#", `\#`,
	"@", `\@`, "$", `\$`, "\r\n", "<br>", "\n", "<br>", "\r", "<br>",
)

// record returns a review as Markdown for a pull request. It names no local path.
func record(page agent.Target, history protocol.History) string {
	var out strings.Builder
	fmt.Fprintf(&out, "# Review of %s\n\n**Verdict:** %s\n", asText.Replace(filepath.Base(page.File)), review.VerdictInWords(history.Verdict, history.EndedBy))

	// What follows a note is gathered under the note that began its thread.
	rootOf, threads := map[int]int{}, map[int][]protocol.HistoryEntry{}
	var top []protocol.HistoryEntry
	for _, entry := range history.Entries {
		root := 0
		if entry.ReplyTo != nil {
			root = rootOf[*entry.ReplyTo]
		}
		if root != 0 {
			threads[root] = append(threads[root], entry)
		} else if top = append(top, entry); entry.ID != nil {
			root = *entry.ID
		}
		if entry.ID != nil {
			rootOf[*entry.ID] = root
		}
	}
	var previous protocol.HistoryEntry
	for _, entry := range top {
		if entry.ID == nil {
			previous = entry
			fmt.Fprintf(&out, "\n**Agent:**\n\n> %s\n", strings.ReplaceAll(strings.TrimSpace(entry.Message), "\n", "\n> "))
			continue
		}
		if previous.ID == nil {
			out.WriteString("\n")
		}
		previous = entry
		writeThread(&out, entry, threads[*entry.ID])
	}
	return out.String()
}

func writeThread(out *strings.Builder, note protocol.HistoryEntry, rest []protocol.HistoryEntry) {
	state := note.State
	for _, entry := range rest {
		if entry.ID != nil {
			state = entry.State
		}
	}
	state = review.StateInWords(state)
	where, words := "", asText.Replace(note.Message)
	if note.Line != nil {
		where = fmt.Sprintf(", line %d", *note.Line)
	}
	switch quote := "“" + asText.Replace(note.Text) + "”"; {
	case note.Tag == review.TagSuggestion:
		words = "Suggested “" + words + "” for " + quote
	case note.Tag == review.TagEdit:
		words = "Changed " + quote + " to “" + words + "”"
		if state == "Open" {
			state = "Applied"
		}
	case note.Text != "":
		where += ", on " + quote
		if cell, _, _ := strings.Cut(note.Context, "; "); strings.HasPrefix(cell, "row ") || strings.HasPrefix(cell, "column ") {
			where += " in " + asText.Replace(cell)
		}
	}
	if guest := guestOf(note); guest != "" {
		where = " from " + guest + where
	}
	fmt.Fprintf(out, "- **%s** (note %d%s): %s\n", state, *note.ID, where, words)
	for _, entry := range rest {
		if entry.ID != nil {
			fmt.Fprintf(out, "  - %s: %s\n", cmp.Or(guestOf(entry), "Reviewer"), asText.Replace(entry.Message))
		} else if entry.Message != "" {
			fmt.Fprintf(out, "  - Agent (%s): %s\n", entry.State, strings.ReplaceAll(strings.TrimSpace(entry.Message), "\n", "\n    "))
		}
	}
}

func guestOf(note protocol.HistoryEntry) string {
	return asText.Replace((&review.Note{Author: note.Author}).Visitor())
}
