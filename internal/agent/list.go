package agent

import (
	"cmp"
	"context"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/lavish-editor/lavish/internal/agent/client"
	"github.com/lavish-editor/lavish/internal/protocol"
	"github.com/lavish-editor/lavish/internal/review"
)

// ListedReview is an open review, as a list shows it.
type ListedReview struct {
	File     string          `json:"file"`
	Status   protocol.Status `json:"status"`
	URL      string          `json:"url"`
	Pending  int             `json:"pending_prompts"`
	Listener string          `json:"listener"`
	// Turn has a table of its own, since this one cannot gain a column. It is nil if that is not known.
	Turn *review.Status `json:"-"`
}

// ListOptions say which reviews to list.
type ListOptions struct {
	// Folder is a canonical path. The reviews that are nearest to it come first.
	Folder string
	// OnlyWithin leaves out the reviews of files outside the folder.
	OnlyWithin bool
}

// List returns the open reviews of this machine. It never starts the server.
func (a *Agent) List(ctx context.Context, options ListOptions) ([]ListedReview, error) {
	open, err := a.ReadReviews(a.Settings.StateDir.Database())
	if err != nil {
		return nil, a.Settings.StateDir.Unusable(err)
	}
	health := a.healthIfRunning(ctx)
	base := cmp.Or(health.LinkBase, protocol.LocalBase(a.Settings.Port))
	listeners := map[string]*review.Listener{}
	for _, listener := range health.Listeners {
		listeners[listener.Key] = &review.Listener{Owner: listener.Label}
	}
	listed := []ListedReview{}
	for _, summary := range open {
		if options.OnlyWithin && distanceTo(summary.File, options.Folder).up > 0 {
			continue
		}
		listed = append(listed, listedOf(summary, base, listeners[summary.Key]))
	}
	slices.SortStableFunc(listed, func(x, y ListedReview) int {
		return distanceTo(x.File, options.Folder).compare(distanceTo(y.File, options.Folder))
	})
	return listed, nil
}

func listedOf(summary review.Summary, base string, listener *review.Listener) ListedReview {
	listed := ListedReview{
		File:     summary.File,
		Status:   protocol.StatusOf(summary),
		URL:      protocol.Link(base, summary.Key, summary.Token),
		Pending:  summary.Pending,
		Listener: review.NoListener,
	}
	if listener != nil {
		listed.Listener = listener.Label()
	}
	if standing := summary.Standing; standing != nil {
		listed.Turn = new(standing.Status(standing.Owner(), listener, time.Now()))
	}
	return listed
}

// healthIfRunning returns the zero Health, in which nobody listens, unless the server runs.
func (a *Agent) healthIfRunning(ctx context.Context) protocol.Health {
	if a.Settings.StateDir.RecordedPort() == 0 {
		return protocol.Health{}
	}
	server, _ := client.Find(ctx, a.Settings) // Whatever else has the port has no listeners of ours.
	if server == nil {
		return protocol.Health{}
	}
	return server.Health
}

// distance counts the steps up, and then down, that lead from a folder to a file.
type distance struct{ up, down int }

func distanceTo(file, folder string) distance {
	relative, err := filepath.Rel(folder, file)
	if err != nil {
		return distance{up: len(folder) + 1} // The file is on another drive, further than any on this one.
	}
	steps := strings.Split(relative, string(filepath.Separator))
	up := 0
	for up < len(steps) && steps[up] == ".." {
		up++
	}
	return distance{up: up, down: len(steps) - up}
}

func (d distance) compare(other distance) int { return cmp.Or(d.up-other.up, d.down-other.down) }
