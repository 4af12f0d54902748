package service

import (
	"context"
	"time"

	"github.com/lavish-editor/lavish/internal/protocol"
	"github.com/lavish-editor/lavish/internal/review"
)

// handover is how long a new poll waits for the slot before it is refused. A
// poll that was just killed holds it until its closed connection is noticed.
const handover = 150 * time.Millisecond

// listener is the one poll that waits on a review.
type listener struct {
	review.Listener
	woken, gone chan struct{}
	// announced says that tabs know of it, and deserted that they all left for good.
	announced, deserted bool
	// awaitsSleeper says that a tab went to sleep, and that none has connected since.
	awaitsSleeper bool
	// stays is set for a watch, which has had the notes up to lastNote and the failures up to lastFailure.
	stays                 bool
	lastNote, lastFailure int
	outlines              bool
	grace                 *time.Timer
}

func (l *listener) wake() {
	select {
	case l.woken <- struct{}{}:
	default:
	}
}

// listen makes the caller the review's listener and posts its reply. A poll
// that is refused posts nothing, so that it can be run again.
func (r *room) listen(ctx context.Context, request protocol.PollRequest) (me *listener, err error) {
	if request.Owner != "" {
		if err := review.CheckOwner(request.Owner); err != nil {
			return nil, err
		}
	}
	var holder *listener
	r.locked(func() { holder = r.listener })
	if holder != nil && !request.Takeover {
		select {
		case <-holder.gone:
		case <-time.After(handover):
		case <-ctx.Done():
		}
	}
	r.locked(func() {
		if holder = r.listener; holder != nil && !request.Takeover {
			err = protocol.Failf(protocol.CodeListenerActive, "another poll is already listening to this review: %s, for %d ms",
				holder.Label(), r.options.Now().Sub(holder.Since).Milliseconds())
			return
		}
		err = r.commit(func(e *edit) error {
			if !request.Reply.IsZero() {
				if err := e.replyOnce(request.Reply); err != nil {
					return err
				}
			}
			r.watchPage(e.review.Page())
			return nil
		})
		if err != nil {
			r.unwatchIfIdle()
			return
		}
		me = &listener{
			Listener: review.Listener{Owner: request.Owner, Since: r.options.Now()},
			woken:    make(chan struct{}, 1), gone: make(chan struct{}), stays: request.Stay, lastNote: request.After, outlines: request.Outline,
		}
		r.setListener(me)
		if holder != nil {
			holder.wake()
		}
	})
	return me, err
}

// setListener takes the service's lock too, under which Listeners reads.
func (r *room) setListener(l *listener) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.listener = l
}

func (r *room) stopListening(me *listener) {
	close(me.gone)
	me.cancelGrace()
	if r.listener != me {
		return
	}
	r.setListener(nil)
	r.tellInboxes()
	r.unwatchIfIdle()
	if len(r.tabs) > 0 {
		if err := r.commit(func(e *edit) error {
			e.newsworthy = true
			return nil
		}); err != nil {
			r.options.Log.Error("announce presence", "key", r.key, "error", err)
		}
	}
}

// startGrace gives the reviewer time to come back before the poll gives up.
func (r *room) startGrace() {
	me := r.listener
	if me == nil || me.stays || me.awaitsSleeper || r.options.DisconnectGrace == 0 {
		return
	}
	me.cancelGrace()
	var timer *time.Timer
	timer = time.AfterFunc(r.options.DisconnectGrace, func() {
		r.locked(func() {
			if me.grace == timer {
				me.deserted = true
				me.wake()
			}
		})
	})
	me.grace = timer
}

func (l *listener) cancelGrace() {
	if l.grace != nil {
		l.grace.Stop()
	}
	l.grace, l.deserted = nil, false
}
