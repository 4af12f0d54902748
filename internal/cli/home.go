package cli

import (
	"cmp"
	"context"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/lavish-editor/lavish/internal/agent/client"
	"github.com/lavish-editor/lavish/internal/compat"
	"github.com/lavish-editor/lavish/internal/page/document"
	"github.com/lavish-editor/lavish/internal/protocol"
	"github.com/lavish-editor/lavish/internal/review"
	"github.com/lavish-editor/lavish/internal/tasks/process"
	"github.com/lavish-editor/lavish/playbooks"
)

const description = "Show a person an HTML or Markdown page that you wrote and get their notes back with source lines"

const listedReviews = 10

type homeResult struct {
	Description string            `json:"description"`
	Sessions    []listedReview    `json:"sessions"`
	Total       int               `json:"total"`
	Playbooks   []playbooks.Guide `json:"playbooks"`
	Help        []string          `json:"help"`
}

type listedReview struct {
	File     string          `json:"file"`
	Status   protocol.Status `json:"status"`
	URL      string          `json:"url"`
	Pending  int             `json:"pending_prompts"`
	Listener string          `json:"listener"`
}

func (a *app) home(command *cobra.Command) error {
	here, err := document.Canonical(".")
	if err != nil {
		here = "" // a folder that is gone is near nothing
	}
	// Reviews that lavish-axi left are listed too, and only a server can import them.
	if foreign, _ := compat.ReadForeign(a.settings.StateDir); foreign != nil && a.settings.Remote.URL == "" {
		if err := a.withServer(command.Context(), func(server *client.Client) error { return server.Import(command.Context()) }); err != nil {
			a.progress("The reviews of lavish-axi are not imported yet: %v. %s", err, strings.Join(protocol.AsFailure(err, "").Help, ". "))
		}
	}
	if a.settings.Remote.URL != "" {
		a.progress("This lists the reviews of this machine, and not those of %s.", a.settings.Remote.URL)
	}
	result := guidance(process.Harness())
	if err := a.listInto(command.Context(), &result, here, false); err != nil {
		return err
	}
	return a.print(result)
}

func guidance(harness string) homeResult {
	return homeResult{Description: description, Sessions: []listedReview{}, Playbooks: index(playbooks.IDs, playbooks.Playbook), Help: []string{
		"Run `lavish design` and `lavish playbook <id>...` for each id that fits. Then write one page such as .lavish/plan.html",
		"Run `lavish check <file>` to catch broken layout; then `lavish <file>` to open it in the person's browser; saves show at once",
		"Run `lavish poll <file>` to wait for notes. " + cmp.Or(howToWait(harness), "Let it run") + ". If it is cut off run it again: no note is lost",
		"Edit the file; then run `lavish poll <file> --agent-reply '<what changed>'` to answer and wait again",
		"To answer one note add --done ID[=text] or --declined ID=reason or --question ID=text",
		"Run `lavish end <file>` when you are done; `lavish --help` lists every command",
	}}
}

// listInto lists the open reviews nearest a folder, or only those in it. It never starts the server.
func (a *app) listInto(ctx context.Context, result *homeResult, here string, onlyWithin bool) error {
	open, err := a.List(a.settings.StateDir.Database())
	if err != nil {
		return a.settings.StateDir.Unusable(err)
	}
	base, listeners := protocol.LocalBase(a.settings.Port), map[string]string{}
	if a.settings.StateDir.RecordedPort() != 0 {
		if server, _ := client.Find(ctx, a.settings); server != nil { // with no server, nobody listens
			base = cmp.Or(server.Health.LinkBase, base)
			for _, listener := range server.Health.Listeners {
				listeners[listener.Key] = listener.Label
			}
		}
	}
	open = slices.DeleteFunc(open, func(each protocol.Summary) bool { return onlyWithin && distance(here, each.File)[0] > 0 })
	slices.SortStableFunc(open, func(x, y protocol.Summary) int {
		return slices.Compare(distance(here, x.File), distance(here, y.File))
	})
	result.Total = len(open)
	if !a.asAxi || onlyWithin {
		open = open[:min(len(open), listedReviews)]
	}
	for _, summary := range open {
		result.Sessions = append(result.Sessions, listedReview{
			File: summary.File, Status: summary.Status(), URL: protocol.Link(base, summary.Key, summary.Token),
			Pending: summary.Pending, Listener: cmp.Or(listeners[summary.Key], review.NoListener),
		})
	}
	return nil
}

// distance is how many folders lie up, and then down, from here to a file.
func distance(here, file string) []int {
	relative, err := filepath.Rel(here, file)
	if err != nil {
		return []int{len(here) + 1} // another drive
	}
	steps := strings.Split(relative, string(filepath.Separator))
	up := 0
	for up < len(steps) && steps[up] == ".." {
		up++
	}
	return []int{up, len(steps) - up}
}
