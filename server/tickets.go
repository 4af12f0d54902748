package server

import (
	"crypto/rand"
	"net/http"
	"slices"
	"sync"

	"github.com/go-chi/chi/v5"

	"github.com/lavish-editor/lavish/internal/protocol"
	"github.com/lavish-editor/lavish/internal/review"
	"github.com/lavish-editor/lavish/internal/service"
)

// maxTickets is how many of the newest tickets are remembered.
const maxTickets = 1000

// ticket lets one request be carried out, and keeps its answer for every repeat. A browser or a proxy may send a
// request again by itself when its connection drops.
type ticket struct {
	id, key string
	once    sync.Once
	result  any
	err     error
}

// tickets are kept in memory alone, since an answer can hold an update key. The server makes them, and not the caller,
// so that one from before a restart is known to be too old.
type tickets struct {
	mu     sync.Mutex
	issued []*ticket
}

func (t *tickets) issue(key string) string {
	t.mu.Lock()
	defer t.mu.Unlock()
	fresh := &ticket{id: rand.Text(), key: key}
	t.issued = append(t.issued[max(len(t.issued)+1-maxTickets, 0):], fresh)
	return fresh.id
}

func (t *tickets) find(key, id string) *ticket {
	t.mu.Lock()
	defer t.mu.Unlock()
	at := slices.IndexFunc(t.issued, func(each *ticket) bool { return each.id == id && each.key == key })
	if at < 0 {
		return nil
	}
	return t.issued[at]
}

// redeem calls act if the ticket is unused. Otherwise it waits for the answer to its first use.
func (t *tickets) redeem(key, id string, act func() (any, error)) (any, error) {
	found := t.find(key, id)
	if found == nil {
		return nil, unknownOutcome("the server has restarted or forgotten the request, and cannot tell what came of it")
	}
	found.once.Do(func() {
		// This answer stands if act panics.
		found.err = unknownOutcome("the server failed while it carried out the request")
		found.result, found.err = act()
	})
	return found.result, found.err
}

func unknownOutcome(message string) *review.Failure {
	return &review.Failure{Code: review.CodeConflict, Message: message, MayHaveHappened: true}
}

// onceCall is linkCall for what must not happen twice. A request with no ticket is carried out each time.
func onceCall[Request, Result any](t *tickets, call func(service.Access, Request) (Result, error)) linkHandler {
	return func(w http.ResponseWriter, r *http.Request, access service.Access) error {
		return jsonCall(func(_ *http.Request, request Request) (any, error) {
			act := func() (any, error) { return call(access, request) }
			if id := r.Header.Get(protocol.TicketHeader); id != "" {
				return t.redeem(access.Link.Key, id, act)
			}
			return act()
		})(w, r)
	}
}

func (s *server) issueTicket(w http.ResponseWriter, _ *http.Request, access service.Access) error {
	return respond(w, protocol.Ticket{ID: s.tickets.issue(access.Link.Key)})
}

// outcome says what came of a ticket. It uses up an unused one, so that a request that is still on its way cannot make
// the answer untrue.
func (s *server) outcome(w http.ResponseWriter, r *http.Request, access service.Access) error {
	result, err := s.tickets.redeem(access.Link.Key, chi.URLParam(r, "id"), func() (any, error) {
		return nil, review.Failf(review.CodeConflict, "the request was lost on its way to Lavish, so nothing was done")
	})
	if err != nil {
		return respond(w, protocol.TicketOutcome{Failure: s.failure(r, err)})
	}
	return respond(w, protocol.TicketOutcome{Result: result})
}
