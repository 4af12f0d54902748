package cli

import (
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/lavish-editor/lavish/internal/page/icons"
	"github.com/lavish-editor/lavish/internal/protocol"
)

const listedItems = 50

type librariesResult struct {
	Dir       string          `json:"dir"`
	Libraries []libraryRow    `json:"libraries"`
	Skipped   []icons.Skipped `json:"skipped,omitempty"`
	Items     []itemRow       `json:"items,omitzero"`
	MoreItems int             `json:"more_items,omitempty"`
	Help      []string        `json:"help"`
}

type libraryRow struct {
	ID    string `json:"id"`
	Items int    `json:"items"`
}

type itemRow struct {
	Ref string `json:"ref"`
}

func (a *app) librariesCommand() *cobra.Command {
	var search, only string
	command := &cobra.Command{
		Use:     "libraries",
		Short:   "List the whiteboard's icon libraries, or search their items",
		Example: "lavish libraries\nlavish libraries --library aws --search 'load balancer'",
		Args:    noArguments,
	}
	command.Flags().StringVar(&search, "search", "", "List the items whose names have every word of `TEXT`")
	command.Flags().StringVar(&only, "library", "", "List the items of the library `ID`")
	command.RunE = func(*cobra.Command, []string) error {
		shelf, err := icons.Read(a.settings.StateDir.Libraries())
		if err != nil {
			return a.settings.StateDir.Unusable(err)
		}
		result := librariesResult{Dir: a.settings.StateDir.Libraries(), Libraries: []libraryRow{}, Skipped: shelf.Skipped}
		if search != "" || only != "" {
			result.Items = []itemRow{}
		}
		for _, each := range shelf.Libraries {
			if result.Libraries = append(result.Libraries, libraryRow{each.ID, len(each.Items)}); result.Items != nil && (only == "" || only == each.ID) {
				result.addMatches(each.Items, strings.Fields(strings.ToLower(search)))
			}
		}
		skipped := slices.IndexFunc(shelf.Skipped, func(each icons.Skipped) bool { return each.ID == only })
		switch {
		case skipped >= 0 && len(result.Items) == 0:
			return protocol.Failf(protocol.CodeValidation, "%s was skipped: %s", shelf.Skipped[skipped].File, shelf.Skipped[skipped].Reason)
		case only != "" && !slices.ContainsFunc(shelf.Libraries, func(each icons.Library) bool { return each.ID == only }):
			return protocol.Failf(protocol.CodeValidation, "there is no library %q", only).WithHelp("Run `lavish libraries` for their ids")
		case len(shelf.Libraries) == 0:
			result.Help = []string{"The user can copy .excalidrawlib files into dir. Lavish never downloads any"}
		case len(result.Items) == 0:
			result.Help = []string{"Run `lavish libraries --search <words>` or `lavish libraries --library <id>` for refs"}
		default:
			result.Help = []string{"In a Mermaid flowchart add the line `%% lavish-icon <node id> <ref>`"}
		}
		return a.print(result)
	}
	return command
}

func (r *librariesResult) addMatches(items []icons.Item, words []string) {
	for _, item := range items {
		switch {
		case slices.ContainsFunc(words, func(word string) bool { return !strings.Contains(strings.ToLower(item.Ref), word) }):
		case len(r.Items) < listedItems:
			r.Items = append(r.Items, itemRow{item.Ref})
		default:
			r.MoreItems++
		}
	}
}
