// Package agent is the agent's side of a review: it reaches the server, waits for notes, acknowledges them, and
// decides what the agent should do next.
//
// A face, such as the command line, turns its input into calls of this package and shows what they return. So this
// package prints nothing and handles no signal. A call ends when its context does, and next steps are data.
package agent

import (
	"context"
	"errors"

	"github.com/lavish-editor/lavish/internal/agent/client"
	"github.com/lavish-editor/lavish/internal/config"
	"github.com/lavish-editor/lavish/internal/review"
)

// Agent makes calls on behalf of one agent. It holds no connection, and may be used from several goroutines.
// When it has to start the server, it runs this program in the background.
type Agent struct {
	Settings config.Config
	// Harness names the program that the agent runs in, if that is known.
	Harness string
	// ReadReviews reads the open reviews from a database, without a server. Only List needs it.
	ReadReviews func(database string) ([]review.Summary, error)
	// ReadNames reads the names of all reviews in the same way. Without it, one that has been moved may not be found.
	ReadNames func(database string) []review.Name
}

// once makes a call that is not repeated after a lost answer, since the server may have carried it out.
func once[Result any](ctx context.Context, a *Agent, call func(*client.Client) (Result, error)) (Result, error) {
	server, err := client.Connect(ctx, a.Settings)
	if err != nil {
		var none Result
		return none, err
	}
	return call(server)
}

// retrying makes a call that is safe to repeat. It follows a server that is being replaced to its successor. It also
// tries once more if the server went away, as an idle one may at any moment. Opening is the key of the review that
// the call opens, if it opens one.
func retrying[Result any](
	ctx context.Context, a *Agent, opening string, call func(*client.Client) (Result, error),
) (Result, error) {
	retried := false
	for {
		server, err := client.ConnectToOpen(ctx, a.Settings, opening)
		if err != nil {
			var none Result
			return none, err
		}
		result, err := call(server)
		switch {
		case errors.Is(err, client.ErrReplaced):
			server.AwaitSuccessor(ctx, a.Settings)
		case serverWentAway(err) && !retried:
			retried = true
		default:
			return result, err
		}
	}
}

// serverWentAway tells a server that has gone from one that is only slow.
func serverWentAway(err error) bool {
	return errors.Is(err, client.ErrInterrupted) && !errors.Is(err, context.DeadlineExceeded)
}
