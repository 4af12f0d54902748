package server

import (
	"context"
	"errors"
	"net/http"
	"sync"
	"time"
)

// lingerWhenDone leaves time for the agent's last commands after the last review ends.
const lingerWhenDone = 3 * time.Second

// idleTimer stops the server when nobody with a credential has used it for a while.
type idleTimer struct {
	options Options
	stop    context.CancelCauseFunc

	mu     sync.Mutex
	active int
	timers []*time.Timer
}

func startIdleTimer(options Options, stop context.CancelCauseFunc) *idleTimer {
	idle := &idleTimer{options: options, stop: stop}
	idle.busy()()
	return idle
}

// busy holds the server up until the function that it returns is called.
func (t *idleTimer) busy() (done func()) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.active++
	for _, timer := range t.timers {
		timer.Stop()
	}
	t.timers = nil
	return func() {
		t.mu.Lock()
		defer t.mu.Unlock()
		t.active--
		if t.active == 0 && t.options.Config.IdleTimeout > 0 {
			t.timers = append(t.timers, time.AfterFunc(t.options.Config.IdleTimeout, t.stopUnlessInvited))
			if t.options.StopWhenDone {
				t.timers = append(t.timers, time.AfterFunc(lingerWhenDone, t.stopIfDone))
			}
		}
	}
}

func (t *idleTimer) track(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		defer t.busy()()
		next.ServeHTTP(w, r)
	})
}

// stopUnlessInvited waits for guests, who cannot start the server again.
func (t *idleTimer) stopUnlessInvited() {
	// Guests who cannot be read cannot be served either.
	if bases, _ := t.options.Service.GuestBases(); len(bases) > 0 {
		t.busy()()
		return
	}
	t.stopIfIdle("idle")
}

func (t *idleTimer) stopIfDone() {
	if open, err := t.options.Service.AnyOpen(); err == nil && !open {
		t.stopIfIdle("every review has ended")
	}
}

func (t *idleTimer) stopIfIdle(reason string) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.active == 0 {
		t.stop(errors.New(reason))
	}
}
