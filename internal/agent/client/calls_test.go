package client

import (
	"context"
	"errors"
	"net/http"
	"net/http/httptest"
	"testing"
	"time"

	"github.com/lavish-editor/lavish/internal/protocol"
)

func TestAPollWithATimeoutEndsThoughTheServerFallsSilent(t *testing.T) {
	usual := answerTimeout
	answerTimeout = time.Millisecond
	t.Cleanup(func() { answerTimeout = usual })
	finished := make(chan struct{})
	silent := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		_, _ = w.Write([]byte("{}\n"))
		_ = http.NewResponseController(w).Flush()
		<-finished
	}))
	defer silent.Close()
	defer close(finished)

	c := &Client{base: silent.URL, http: silent.Client()}
	request := protocol.PollRequest{TimeoutMS: new(int64(20))}
	_, err := c.Poll(t.Context(), "key", request, func(protocol.PollLine) error { return nil })
	if !errors.Is(err, ErrInterrupted) || !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("got %v", err)
	}
}
