package service

import (
	"github.com/lavish-editor/lavish/internal/protocol"
	"github.com/lavish-editor/lavish/internal/review"
)

// Seat is the place of the one poll that waits on a review. Waiting itself is package hub's job.
type Seat struct {
	// Replied is what the poll's reply has done, if it carried one.
	Replied *protocol.Closed

	service  *Service
	room     *room
	listener review.Listener
	request  protocol.PollRequest

	// The rest is guarded by the review's lock. A poll that stays has had the notes up to lastNote, and the faults up
	// to lastFault.
	lastNote, lastFault int
	// announced says that the tabs know of it.
	announced bool
}

// Listen seats a poll and posts its reply. A poll that is refused posts nothing, so that it can be run again. The seat
// must be left.
func (s *Service) Listen(key string, request protocol.PollRequest) (*Seat, error) {
	if request.Owner != "" {
		if err := review.CheckOwner(request.Owner); err != nil {
			return nil, err
		}
	}
	seat := &Seat{service: s, room: s.hold(key), request: request, lastNote: request.After}
	err := s.withReview(key, func(r *room) error {
		if holder := r.listener(); holder != nil && !request.Takeover {
			return review.Failf(review.CodeListenerActive,
				"another poll is already listening to this review: %s, for %d ms",
				holder.Label(), s.options.Now().Sub(holder.Since).Milliseconds())
		}
		if !request.Reply.IsZero() {
			closed, err := s.replyOnce(r, request.Reply)
			if err != nil {
				return err
			}
			seat.Replied = &closed
		}
		seat.listener = review.Listener{Owner: request.Owner, Since: s.options.Now()}
		r.seat.Store(seat)
		r.watchEntry()
		return nil
	})
	if err != nil {
		s.release(seat.room)
		return nil, err
	}
	return seat, nil
}

// Take leases what waits for the agent, which may be nothing. It fails once another poll has taken the seat over.
func (seat *Seat) Take() (Delivery, error) {
	s := seat.service
	var found pendingDelivery
	err := s.withReview(seat.room.key, func(r *room) (err error) {
		if r.seat.Load() != seat {
			return review.Failf(review.CodeListenerReplaced, "another poll took over this review")
		}
		found, err = seat.take(r)
		return err
	})
	if err != nil {
		return Delivery{}, err
	}
	return found.complete()
}

func (seat *Seat) take(r *room) (pendingDelivery, error) {
	s := seat.service
	found, err := s.lease(r, seat.request.Outline, func(x *review.Exchange) []review.Note {
		return x.Deliver(seat.lastNote)
	})
	if err != nil {
		return found, err
	}
	if !r.review.Ended() {
		if found.Faults, err = s.undeliveredFaults(r, seat.lastFault); err != nil {
			return found, err
		}
	}
	if seat.request.Stay {
		seat.lastNote = r.review.LastNoteID
		seat.lastFault = max(seat.lastFault, found.LastFault())
	}
	// Tabs hear of a listener only once it has to wait, so that they do not flicker.
	hasToWait := len(found.survey.notes)+len(found.Faults) == 0 && !r.review.Ended()
	if hasToWait && !seat.announced {
		seat.announced = true
		s.announce(r, News{})
	}
	return found, nil
}

// rewindTo lets a poll that stays have a note again, which a task has given back.
func (seat *Seat) rewindTo(id int) { seat.lastNote = min(seat.lastNote, id-1) }

// Leave gives up the seat.
func (seat *Seat) Leave() {
	s, r := seat.service, seat.room
	defer s.release(r)
	r.lock.Lock()
	defer r.lock.Unlock()
	if !r.seat.CompareAndSwap(seat, nil) {
		return
	}
	r.unwatchIfIdle()
	if r.subject != nil {
		s.announce(r, News{})
	}
}
