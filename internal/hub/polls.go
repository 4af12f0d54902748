package hub

import (
	"context"
	"time"

	"github.com/lavish-editor/lavish/internal/protocol"
	"github.com/lavish-editor/lavish/internal/service"
)

// handover is how long a new poll waits for the seat before it is refused. A poll that was just killed holds the seat
// until its closed connection is noticed.
const handover = 150 * time.Millisecond

// longestTimeoutMS keeps a timeout from overflowing a time.Duration.
const longestTimeoutMS = 1 << 40

// poll is one agent that waits on a review.
type poll struct {
	// stays is set for a poll that goes on until the review ends.
	stays       bool
	woken, gone chan struct{}

	// The rest is guarded by Hub.mu. deserted says that the tabs have all left for good.
	deserted bool
	// awaitsSleeper says that a tab went to sleep, and that none has connected since.
	awaitsSleeper bool
	grace         *time.Timer
}

// Poll waits until the review has something for the agent. It calls tell once if it cannot answer at once. A poll that
// stays calls it at its start, and then with each result but the review's end.
func (h *Hub) Poll(
	ctx context.Context, key string, request protocol.PollRequest, tell func(protocol.PollLine),
) (protocol.PollResult, error) {
	if request.Replay {
		delivery, err := h.options.Service.Replay(key, request)
		return resultOf(delivery), err
	}
	if !request.Takeover {
		h.awaitHandover(ctx, key)
	}
	me := &poll{stays: request.Stay, woken: make(chan struct{}, 1), gone: make(chan struct{})}
	// It is added before it has the seat, so that it misses no event, and no takeover.
	h.with(key, func(a *audience) { a.polls[me] = true })
	defer h.remove(key, me)
	seat, err := h.options.Service.Listen(key, request)
	if err != nil {
		return protocol.PollResult{}, err
	}
	defer seat.Leave()
	if request.Takeover {
		h.tellOthers(key)
	}

	var timeout <-chan time.Time
	if request.TimeoutMS != nil {
		timeout = time.After(time.Duration(min(*request.TimeoutMS, longestTimeoutMS)) * time.Millisecond)
	}
	for first := true; ; first = false {
		result, waiting, err := h.take(key, me, seat)
		if err != nil {
			return result, err
		}
		isEmpty := result.Status == protocol.StatusWaiting
		if first && (me.stays || isEmpty) {
			waiting.Replied = seat.Replied
			tell(protocol.PollLine{Waiting: &waiting})
		} else if first {
			result.Replied = seat.Replied
		}
		if me.stays && result.Status == protocol.StatusFeedback {
			tell(protocol.PollLine{Result: &result})
			continue
		}
		if !isEmpty {
			return result, nil
		}
		select {
		case <-me.woken:
		case <-timeout:
			return result, nil
		case <-ctx.Done():
			return result, context.Cause(ctx)
		}
	}
}

func (h *Hub) awaitHandover(ctx context.Context, key string) {
	var others []*poll
	h.with(key, func(a *audience) {
		for other := range a.polls {
			others = append(others, other)
		}
	})
	ctx, cancel := context.WithTimeout(ctx, handover)
	defer cancel()
	for _, other := range others {
		select {
		case <-other.gone:
		case <-ctx.Done():
		}
	}
}

func (h *Hub) remove(key string, me *poll) {
	h.with(key, func(a *audience) {
		delete(a.polls, me)
		me.cancelGrace()
	})
	close(me.gone)
}

// take returns what waits for the agent, and how the review stands if that is nothing.
func (h *Hub) take(key string, me *poll, seat *service.Seat) (protocol.PollResult, protocol.Waiting, error) {
	delivery, err := seat.Take()
	if err != nil {
		return protocol.PollResult{}, protocol.Waiting{}, err
	}
	result := resultOf(delivery)
	waiting := protocol.Waiting{Unanswered: delivery.Unanswered}
	if me.stays {
		waiting.Cursor = delivery.Cursor
	}
	h.with(key, func(a *audience) {
		waiting.Tabs = len(a.tabs)
		if me.deserted && result.Status == protocol.StatusWaiting {
			result.Status = protocol.StatusDisconnected
		}
	})
	return result, waiting, nil
}

// startGrace gives the reviewer time to come back before the poll gives up. The caller holds Hub.mu.
func (h *Hub) startGrace(me *poll) {
	if me.stays || me.awaitsSleeper || h.options.DisconnectGrace == 0 {
		return
	}
	me.cancelGrace()
	var timer *time.Timer
	timer = time.AfterFunc(h.options.DisconnectGrace, func() {
		h.mu.Lock()
		defer h.mu.Unlock()
		if me.grace == timer {
			me.deserted = true
			nudge(me.woken)
		}
	})
	me.grace = timer
}

func (p *poll) cancelGrace() {
	if p.grace != nil {
		p.grace.Stop()
	}
	p.grace, p.deserted = nil, false
}
