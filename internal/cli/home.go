package cli

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/lavish-editor/lavish/internal/client"
	"github.com/lavish-editor/lavish/internal/document"
	"github.com/lavish-editor/lavish/internal/protocol"
	"github.com/lavish-editor/lavish/internal/review"
)

const description = "Show a person an HTML or Markdown page that you wrote and get their notes back with source lines"

const listedReviews = 10

type homeResult struct {
	Description string         `json:"description"`
	Sessions    []listedReview `json:"sessions"`
	Total       int            `json:"total"`
	Help        []string       `json:"help"`
}

type listedReview struct {
	File     string          `json:"file"`
	Status   protocol.Status `json:"status"`
	URL      string          `json:"url"`
	Pending  int             `json:"pending_prompts"`
	Listener string          `json:"listener"`
}

// home lists the open reviews nearest this folder. It never starts the server.
func (a *app) home(command *cobra.Command) error {
	open, err := a.List(a.settings.StateDir.Database())
	if err != nil {
		return a.settings.StateDir.Unusable(err)
	}
	port, listeners := a.settings.Port, map[string]string{}
	if a.settings.StateDir.RecordedPort() != 0 {
		if server, _ := client.Find(command.Context(), a.settings); server != nil { // with no server, nobody listens
			port = server.Port
			for _, listener := range server.Health.Listeners {
				listeners[listener.Key] = listener.Label
			}
		}
	}
	if here, err := document.Canonical("."); err == nil {
		slices.SortStableFunc(open, func(x, y protocol.Summary) int {
			return slices.Compare(distance(here, x.File), distance(here, y.File))
		})
	}
	result := homeResult{Description: description, Sessions: []listedReview{}, Total: len(open), Help: []string{
		"Write one HTML page, with its images, styles and scripts beside it under relative paths, and an id on each section",
		"Run `lavish <file>` to open it in the person's browser, where saves show at once",
		"Run `lavish poll <file>` to wait for notes. Let it run; if it is cut off, run it again: no note is lost",
		"Edit the file, then run `lavish poll <file> --agent-reply '<what changed>'` to answer and wait again",
		"To answer one note, add --done ID[=text], --declined ID=reason or --question ID=text",
		"To get a decision, put a plain <form> in the page, or run `lavish ask <file> QUESTION --option A --option B`",
		"Run `lavish end <file>` when you are done, and `lavish --help` for every command",
	}}
	for _, summary := range open[:min(len(open), listedReviews)] {
		listed := listedReview{
			File: summary.File, Status: protocol.StatusOpen, URL: protocol.Link(port, summary.Key, summary.Token),
			Pending: summary.Pending, Listener: cmp.Or(listeners[summary.Key], review.NoListener),
		}
		if summary.Pending > 0 {
			listed.Status = protocol.StatusFeedback
		}
		result.Sessions = append(result.Sessions, listed)
	}
	return a.print(result)
}

// distance is how many folders lie up, and then down, from here to a file.
func distance(here, file string) []int {
	relative, err := filepath.Rel(here, file)
	if err != nil {
		return []int{len(here)} // another drive
	}
	steps := strings.Split(relative, string(filepath.Separator))
	up := 0
	for up < len(steps) && steps[up] == ".." {
		up++
	}
	return []int{up, len(steps) - up}
}
