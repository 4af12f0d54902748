package cli

import (
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/lavish-editor/lavish/playbooks"
)

// This file holds the commands that teach an agent to write a page.

type guideResult struct {
	Playbook  *playbooks.Guide  `json:"playbook,omitempty"`
	Playbooks []playbooks.Guide `json:"playbooks,omitempty"`
	Design    *playbooks.Guide  `json:"design,omitempty"`
	Topics    []playbooks.Guide `json:"topics,omitempty"`
	Help      []string          `json:"help,omitempty"`
}

// index returns the name and use of each guide.
func index(ids []string, guideOf func(string) playbooks.Guide) (rows []playbooks.Guide) {
	for _, id := range ids {
		rows = append(rows, playbooks.Guide{ID: id, UseWhen: guideOf(id).UseWhen})
	}
	return rows
}

func checkGuide(kind, id string, known []string) error {
	if slices.Contains(known, id) {
		return nil
	}
	if slices.Contains(playbooks.IDs, id) {
		return invalid("%s is a playbook", id).WithHelp("Run `lavish playbook " + id + "`")
	}
	if id == "design" || slices.Contains(playbooks.Topics, id) {
		return invalid("%s belongs to the design command", id).WithHelp("Run `lavish design`")
	}
	name, _ := nearest(id, known)
	return invalid("there is no %s %q", kind, id).
		WithHelp("The nearest is " + name + ". All: " + strings.Join(known, " "))
}

func (a *app) playbookCommand() *cobra.Command {
	return &cobra.Command{
		Use:       "playbook [id]...",
		Short:     "Print how to write each kind of page, or list the kinds",
		Example:   examples("lavish playbook", "lavish playbook plan diagram"),
		ValidArgs: playbooks.IDs,
		Args:      cobra.ArbitraryArgs,
		RunE: func(_ *cobra.Command, args []string) error {
			var result guideResult
			for i, id := range args {
				if err := checkGuide("playbook", id, playbooks.IDs); err != nil {
					return err
				}
				if !slices.Contains(args[:i], id) {
					result.Playbooks = append(result.Playbooks, playbooks.Playbook(id))
				}
			}
			switch len(args) {
			case 0:
				result.Playbooks = index(playbooks.IDs, playbooks.Playbook)
				result.Help = []string{"Run `lavish playbook <id>...` with every id that fits the page"}
			case 1:
				result.Playbook, result.Playbooks = &result.Playbooks[0], nil
			}
			return a.print(result)
		},
	}
}

func (a *app) designCommand() *cobra.Command {
	var css bool
	command := &cobra.Command{
		Use:       "design [topic]",
		Short:     "Print how to style a page, or one topic's snippet",
		Example:   examples("lavish design --css > lavish.css", "lavish design tailwind"),
		ValidArgs: playbooks.Topics,
		Args:      cobra.ArbitraryArgs,
	}
	command.Flags().BoolVar(&css, "css", false, "Print the default stylesheet, to save beside the page")
	command.RunE = func(_ *cobra.Command, args []string) error {
		switch {
		case len(args) > 1 || (css && len(args) > 0):
			return invalid("design takes one topic, or --css")
		case css && a.json:
			return a.print(map[string]string{"css": playbooks.CSS})
		case css:
			return a.write([]byte(playbooks.CSS))
		case len(args) == 0:
			return a.print(guideResult{
				Design: new(playbooks.Design("design")), Topics: index(playbooks.Topics, playbooks.Design),
				Help: []string{"Run `lavish design <topic>` for its snippet"},
			})
		}
		if err := checkGuide("design topic", args[0], playbooks.Topics); err != nil {
			return err
		}
		return a.print(guideResult{Design: new(playbooks.Design(args[0]))})
	}
	return command
}
