package agent

import (
	"context"
	"errors"
	"fmt"

	"github.com/lavish-editor/lavish/internal/agent/client"
	"github.com/lavish-editor/lavish/internal/protocol"
)

// ErrUnconfirmed says that the face took the notes, but the server did not confirm that it knows. Nothing is lost:
// the next poll gets the same notes, marked as redelivered.
var ErrUnconfirmed = errors.New("the server did not confirm delivery")

// Lease stands for notes that the server has lent to this agent. Until they are acknowledged, every poll gets them
// again. The zero Lease has nothing to acknowledge.
type Lease struct {
	// server is the one that lent the notes. If it has gone, no other is started just to be told.
	server  *client.Client
	key     string
	request protocol.AckRequest
}

// Deliver calls take, which must return nil only once the agent has the whole result. Only then does it acknowledge
// the notes, and it does so even if the context has ended. It returns the error of take, or ErrUnconfirmed.
func (l Lease) Deliver(ctx context.Context, take func() error) error {
	if err := take(); err != nil {
		return err
	}
	if l.server == nil {
		return nil
	}
	if _, err := l.server.Acknowledge(context.WithoutCancel(ctx), l.key, l.request); err != nil {
		return fmt.Errorf("%w: %w", ErrUnconfirmed, err)
	}
	return nil
}

// Acknowledge confirms the notes up to an id, for an agent that listens with NoAck. It returns the cursor.
func (a *Agent) Acknowledge(ctx context.Context, target Target, through int) (protocol.AckResult, error) {
	request := protocol.AckRequest{Through: through, FromTask: target.InTask}
	result, err := once(ctx, a, func(server *client.Client) (protocol.AckResult, error) {
		return server.Acknowledge(ctx, target.Key(), request)
	})
	return result, target.Advise(err)
}
