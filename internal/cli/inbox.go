package cli

import (
	"github.com/spf13/cobra"

	"github.com/lavish-editor/lavish/internal/protocol"
)

type inboxResult struct {
	Inbox struct {
		URL    string          `json:"url"`
		Status protocol.Status `json:"status"`
	} `json:"inbox"`
	NetworkWarning string `json:"network_warning,omitempty"`
}

func (a *app) inboxCommand() *cobra.Command {
	var noOpen bool
	command := &cobra.Command{
		Use:     "inbox",
		Short:   "Open the live page of every review, with those that wait for the person first",
		Example: examples("lavish inbox", "lavish inbox --no-open"),
		Args:    noArguments,
	}
	command.Flags().BoolVar(&noOpen, "no-open", false, "Print the link without starting a browser")
	command.RunE = func(*cobra.Command, []string) error {
		links, err := a.agent.Inbox(command.Context())
		if err != nil {
			return err
		}
		result := inboxResult{NetworkWarning: links.NetworkWarning}
		result.Inbox.URL, result.Inbox.Status = links.URL, protocol.StatusReady
		var opener []string
		if !noOpen && !a.settings.NoOpen {
			opener = a.openerOf(links.LocalURL)
		}
		if opener != nil {
			result.Inbox.Status = protocol.StatusOpened
		}
		defer a.showCode(links.URL)
		return a.printAndBrowse(result, opener)
	}
	return command
}
