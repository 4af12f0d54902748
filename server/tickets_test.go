package server

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/lavish-editor/lavish/internal/protocol"
)

// host stands in for the publishing service. It announces each request, and answers it with the next status.
type host struct {
	requests atomic.Int32
	arrived  chan struct{}
	statuses chan int
}

func openWithHost(t *testing.T) (*opened, *host) {
	h := &host{arrived: make(chan struct{}, 10), statuses: make(chan int, 10)}
	backend := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		_, _ = io.Copy(io.Discard, r.Body)
		number := h.requests.Add(1)
		h.arrived <- struct{}{}
		select {
		case status := <-h.statuses:
			w.WriteHeader(status)
			_, _ = fmt.Fprintf(w, `{"url":"https://site.example/","update_key":"key-%d"}`, number)
		case <-t.Context().Done():
		}
	}))
	t.Cleanup(backend.Close)
	return newWorld(t, "HTML_APP_API_URL="+backend.URL).open("plan.html", "<p>a"), h
}

func (o *opened) ticket() string {
	return succeed[protocol.Ticket](o.world, o.route("tickets"), o.token, nil).ID
}

func (o *opened) outcome(ticket string) protocol.TicketOutcome {
	return succeed[protocol.TicketOutcome](o.world, o.route("tickets/"+ticket), o.token, nil)
}

func (o *opened) publish(ticket string) answer {
	return o.call(o.route("share"), o.token, `{"generate_password":true}`, protocol.TicketHeader, ticket)
}

func TestARequestThatIsCutAndSentAgainPublishesOnce(t *testing.T) {
	o, host := openWithHost(t)
	ticket := o.ticket()
	ctx, cut := context.WithCancel(t.Context())
	go func() {
		<-host.arrived
		cut()
	}()
	first := o.request(ctx, o.route("share"), o.token, `{"generate_password":true}`, protocol.TicketHeader, ticket)
	if _, err := http.DefaultClient.Do(first); err == nil { //nolint:bodyclose // there is no answer
		t.Fatal("the first request was answered")
	}
	for range 3 {
		host.statuses <- http.StatusOK
	}
	second, third := o.publish(ticket), o.publish(ticket)
	if !strings.Contains(second.body, `"key-1"`) || third.body != second.body || host.requests.Load() != 1 {
		t.Errorf("after %d requests: %s then %s", host.requests.Load(), second.body, third.body)
	}
	if got := o.outcome(ticket); !strings.Contains(fmt.Sprint(got.Result), "update_key:key-1") {
		t.Errorf("got %+v", got)
	}
	if got := o.publish(o.ticket()); !strings.Contains(got.body, `"key-2"`) {
		t.Errorf("a new ticket got %s", got.body)
	}
}

func TestAFailureIsRepeatedWithoutAnotherTry(t *testing.T) {
	o, host := openWithHost(t)
	for status, mayExist := range map[int]bool{http.StatusBadGateway: true, http.StatusTooManyRequests: false} {
		host.statuses <- status
		ticket := o.ticket()
		if first, second := o.publish(ticket), o.publish(ticket); first.body != second.body {
			t.Errorf("%s then %s", first.body, second.body)
		}
		if got := o.outcome(ticket).Failure; got.MayHaveHappened != mayExist {
			t.Errorf("%d: %+v", status, *got)
		}
	}
}

func TestATicketThatIsGivenUpOrUnknownDoesNothing(t *testing.T) {
	o, host := openWithHost(t)
	host.statuses <- http.StatusOK
	givenUp := o.ticket()
	if got := o.outcome(givenUp).Failure; got.MayHaveHappened || !strings.Contains(got.Message, "nothing was done") {
		t.Errorf("got %+v", *got)
	}
	anothers := o.open("other.html", "<p>b").ticket()
	if got := o.outcome("from-before-a-restart").Failure; !got.MayHaveHappened {
		t.Errorf("got %+v", *got)
	}
	for _, ticket := range []string{givenUp, anothers, "from-before-a-restart"} {
		if got := o.publish(ticket); got.status != http.StatusConflict || host.requests.Load() > 0 {
			t.Errorf("%s: %d %s", ticket, got.status, got.body)
		}
	}
	if got := o.call(o.route("agent-start"), o.token, "{}", protocol.TicketHeader, givenUp); !strings.Contains(
		got.body, "nothing was done") {
		t.Errorf("starting an agent got %s", got.body)
	}
}

func TestOnlyTheNewestTicketsAreKept(t *testing.T) {
	var all tickets
	oldest, next := all.issue("key"), all.issue("key")
	for range maxTickets - 1 {
		all.issue("key")
	}
	if all.find("key", oldest) != nil || all.find("key", next) == nil {
		t.Errorf("%d are kept", len(all.issued))
	}
}
