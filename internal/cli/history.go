package cli

import (
	"github.com/spf13/cobra"

	"github.com/lavish-editor/lavish/internal/agent/client"
	"github.com/lavish-editor/lavish/internal/protocol"
)

const recentEntries = 50

type historyResult struct {
	Session     session                  `json:"session"`
	Entries     []protocol.HistoryEntry  `json:"entries"`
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
		Example: "lavish history plan.html\nlavish history plan.html --markdown",
		Args:    oneFile,
	}
	command.Flags().BoolVar(&all, "all", false, "Print every entry")
	command.Flags().BoolVar(&asMarkdown, "markdown", false, "Print every note, its outcome and the verdict as a record in Markdown")
	command.RunE = func(_ *cobra.Command, args []string) error {
		page, err := a.targetOf(args[0])
		if err != nil {
			return err
		}
		limit := recentEntries
		if all || asMarkdown {
			limit = 0
		}
		var history protocol.History
		err = a.withServer(command.Context(), func(server *client.Client) (err error) {
			history, err = server.History(command.Context(), page.key(), limit)
			return err
		})
		if err != nil {
			return page.advise(err)
		}
		if asMarkdown && a.json {
			return a.print(map[string]string{"markdown": record(page, history)})
		} else if asMarkdown {
			return a.write([]byte(record(page, history)))
		}
		result := historyResult{
			Session: session{File: page.file, Status: history.Status, EndedBy: history.EndedBy, Verdict: history.Verdict},
			Entries: history.Entries, Attachments: history.Attachments, Total: history.Total,
		}
		if history.Total > len(history.Entries) {
			result.NextStep = "Run " + page.command("history", "--all") + " for the older entries"
		}
		return a.printLong(page, &result, func(path string) { result.Session.FullOutput, result.FullOutput = path, path })
	}
	return command
}
