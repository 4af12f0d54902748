package cli

import (
	"github.com/spf13/cobra"

	"github.com/lavish-editor/lavish/internal/agent"
	"github.com/lavish-editor/lavish/internal/agent/wording"
	"github.com/lavish-editor/lavish/internal/protocol"
)

const recentEntries = 50

type historyResult struct {
	Session session `json:"session"`
	// Entries is rows for TOON, and whole entries for JSON.
	Entries     any                      `json:"entries"`
	Attachments []protocol.AttachmentRow `json:"attachments,omitempty"`
	Total       int                      `json:"total"`
	NextStep    string                   `json:"next_step,omitempty"`
	FullOutput  string                   `json:"full_output,omitempty"`
}

func (a *app) historyCommand() *cobra.Command {
	var all, asMarkdown bool
	command := &cobra.Command{
		Use:     "history <file>",
		Short:   "Print the conversation: its newest 50 entries, oldest first",
		Example: examples("lavish history plan.html", "lavish history plan.html --markdown"),
		Args:    oneFile,
	}
	command.Flags().BoolVar(&all, "all", false, "Print every entry")
	command.Flags().BoolVar(&asMarkdown, "markdown", false,
		"Print every note, its outcome and the verdict as a record in Markdown")
	command.RunE = a.onFile(func(_ *cobra.Command, target agent.Target) error {
		limit := recentEntries
		if all || asMarkdown {
			limit = 0
		}
		history, steps, err := a.agent.History(command.Context(), target, limit)
		if err != nil {
			return err
		}
		if asMarkdown && a.json {
			return a.print(map[string]string{"markdown": record(target, history)})
		}
		if asMarkdown {
			return a.write([]byte(record(target, history)))
		}
		result := historyResult{
			Session: session{
				File: target.ReviewName(), Status: history.Status, EndedBy: history.EndedBy, Verdict: history.Verdict,
			},
			Entries:     history.Entries,
			Attachments: history.Attachments,
			Total:       history.Total,
			NextStep:    wording.NextStep(steps...),
		}
		if !a.json {
			result.Entries = rowsOf(history.Entries)
		}
		return a.printLong(target, &result, &result.Session.FullOutput, &result.FullOutput)
	})
	return command
}

func rowsOf(entries []protocol.HistoryEntry) []protocol.HistoryRow {
	rows := make([]protocol.HistoryRow, len(entries))
	for i, entry := range entries {
		rows[i] = entry.HistoryRow
	}
	return rows
}
