package cli

import (
	"context"
	"strings"

	"github.com/lavish-editor/lavish/internal/agent"
	"github.com/lavish-editor/lavish/internal/agent/wording"
	"github.com/lavish-editor/lavish/internal/page/document"
	"github.com/lavish-editor/lavish/internal/review"
	"github.com/lavish-editor/lavish/playbooks"
)

const listedReviews = 10

type homeResult struct {
	Description string               `json:"description"`
	Sessions    []agent.ListedReview `json:"sessions"`
	Total       int                  `json:"total"`
	// Unanswered counts, in all the reviews, the notes that an agent has seen and not answered.
	Unanswered int               `json:"unanswered,omitempty"`
	Turns      []turnRow         `json:"turns,omitempty"`
	Playbooks  []playbooks.Guide `json:"playbooks"`
	Help       []string          `json:"help"`
}

// turnRow says whose move it is in a listed review. One in which it is nobody's has no row.
type turnRow struct {
	File       string        `json:"file"`
	Turn       review.Turn   `json:"turn"`
	Reason     review.Reason `json:"reason"`
	Unanswered int           `json:"unanswered"`
}

// guidance returns the result of the bare command, with no reviews listed yet.
func guidance(harness string) homeResult {
	return homeResult{
		Description: wording.Description,
		Sessions:    []agent.ListedReview{},
		Playbooks:   index(playbooks.IDs, playbooks.Playbook),
		Help:        wording.Guidance(harness),
	}
}

// list shows the first few reviews, and counts them all.
func (r *homeResult) list(reviews []agent.ListedReview) {
	r.Sessions = reviews[:min(len(reviews), listedReviews)]
	r.Total = len(reviews)
	for i, listed := range reviews {
		status := listed.Turn
		if status == nil {
			continue
		}
		r.Unanswered += status.Tally.Unanswered
		if i < listedReviews && status.Turn != review.TurnNobody {
			r.Turns = append(r.Turns, turnRow{listed.File, status.Turn, status.Reason, status.Tally.Unanswered})
		}
	}
}

func (a *app) home(ctx context.Context) error {
	if a.settings.Remote.URL != "" {
		a.progress("This lists the reviews of this machine, and not those of %s.", a.settings.Remote.URL)
	} else if err := a.agent.ImportIfNeeded(ctx); err != nil {
		help := review.AsFailure(err, review.CodeUnknown).Help
		a.progress("The reviews of lavish-axi are not imported yet: %v. %s", err, strings.Join(help, ". "))
	}
	here, err := document.Canonical(".")
	if err != nil {
		here = "" // A folder that is gone is near nothing.
	}
	reviews, err := a.agent.List(ctx, agent.ListOptions{Folder: here})
	if err != nil {
		return err
	}
	result := guidance(a.agent.Harness)
	result.list(reviews)
	if a.asAxi {
		result.Sessions = reviews // lavish-axi lists them all.
	}
	return a.print(result)
}
