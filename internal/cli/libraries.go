package cli

import (
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/lavish-editor/lavish/internal/page/icons"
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
		Example: examples("lavish libraries", "lavish libraries --library aws --search 'load balancer'"),
		Args:    noArguments,
	}
	command.Flags().StringVar(&search, "search", "", "List the items whose names have every word of `TEXT`")
	command.Flags().StringVar(&only, "library", "", "List the items of the library `ID`")
	command.RunE = func(*cobra.Command, []string) error {
		shelf, err := icons.Read(a.settings.StateDir.Libraries())
		if err != nil {
			return a.settings.StateDir.Unusable(err)
		}
		result := librariesResult{Dir: a.settings.StateDir.Libraries(), Skipped: shelf.Skipped}
		result.addLibraries(shelf.Libraries, only, search)
		if err := result.checkLibrary(only); err != nil {
			return err
		}
		result.Help = []string{result.nextStep()}
		return a.print(result)
	}
	return command
}

// addLibraries lists every library. It lists items only if a library or a search was asked for.
func (r *librariesResult) addLibraries(libraries []icons.Library, only, search string) {
	wantsItems := search != "" || only != ""
	r.Libraries = []libraryRow{}
	if wantsItems {
		r.Items = []itemRow{}
	}
	for _, library := range libraries {
		r.Libraries = append(r.Libraries, libraryRow{library.ID, len(library.Items)})
		if wantsItems && (only == "" || only == library.ID) {
			r.addMatches(library.Items, strings.Fields(strings.ToLower(search)))
		}
	}
}

func (r *librariesResult) addMatches(items []icons.Item, words []string) {
	for _, item := range items {
		if !containsAll(strings.ToLower(item.Ref), words) {
			continue
		}
		if len(r.Items) < listedItems {
			r.Items = append(r.Items, itemRow{item.Ref})
		} else {
			r.MoreItems++
		}
	}
}

func containsAll(text string, words []string) bool {
	for _, word := range words {
		if !strings.Contains(text, word) {
			return false
		}
	}
	return true
}

// checkLibrary fails if the library that was asked for is unknown or could not be read.
func (r *librariesResult) checkLibrary(id string) error {
	for _, skipped := range r.Skipped {
		if skipped.ID == id && len(r.Items) == 0 {
			return invalid("%s was skipped: %s", skipped.File, skipped.Reason)
		}
	}
	if id != "" && !slices.ContainsFunc(r.Libraries, func(row libraryRow) bool { return row.ID == id }) {
		return invalid("there is no library %q", id).WithHelp("Run `lavish libraries` for their ids")
	}
	return nil
}

func (r *librariesResult) nextStep() string {
	switch {
	case len(r.Libraries) == 0:
		return "The user can copy .excalidrawlib files into dir. Lavish never downloads any"
	case len(r.Items) == 0:
		return "Run `lavish libraries --search <words>` or `lavish libraries --library <id>` for refs"
	}
	return "In a Mermaid flowchart add the line `%% lavish-icon <node id> <ref>`"
}
