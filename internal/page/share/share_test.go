package share

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/lavish-editor/lavish/internal/config"
	"github.com/lavish-editor/lavish/internal/review"
)

// expiring is a context whose deadline passes when it is cancelled with context.DeadlineExceeded as the cause.
type expiring struct{ context.Context }

func (e expiring) Err() error { return context.Cause(e.Context) }

func TestEachFailureSaysWhetherThePageMayExist(t *testing.T) {
	const hang, drop = 1, 2
	for _, test := range []struct {
		status     int
		body, want string
	}{
		{
			401, `{"detail":"bad token my-token"}`,
			"401: bad token [hidden] [Nothing was published or changed. Check --token",
		},
		{403, `{"error":"no"}`, "403: no [Nothing"},
		{413, `<html>Too large`, "413 [Nothing was published or changed. The page is too large"},
		{422, `{"detail":[{"msg":"unsafe"},{"msg":"long"}]}`, `422: unsafe; long [Nothing`},
		{422, `{"detail":{"rule":7}}`, `422: {"rule":7} [Nothing`},
		{429, `{"message":"slow down"}`, "try again later"},
		{500, `{"detail":null}`, "500. The page may exist"},
		{502, `Bad gateway`, "its password is "},
		{307, ``, "307. The page may exist"},
		{200, `<html>Welcome`, "incomplete. The page may exist"},
		{200, `{"url":"javascript:alert(1)","update_key":"k"}`, "update_key: k"},
		{hang, ``, "it timed out. The page may exist"},
		{drop, ``, "did not answer: it closed the connection. The page may exist"},
	} {
		var requests atomic.Int32
		ctx, cancel := context.WithCancelCause(t.Context())
		backend := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			requests.Add(1)
			_, _ = io.Copy(io.Discard, r.Body)
			switch test.status {
			case hang:
				cancel(context.DeadlineExceeded)
				<-r.Context().Done()
			case drop:
				panic(http.ErrAbortHandler)
			default:
				w.Header().Set("Location", "/again")
				w.WriteHeader(test.status)
				_, _ = io.WriteString(w, test.body)
			}
		}))
		page := Page{HTML: "<p>a", Generate: true}
		_, err := Publish(expiring{ctx}, config.Backend{URL: backend.URL, Token: "my-token"}, page)
		backend.Close()
		cancel(nil)
		if err == nil {
			t.Fatalf("%d %s was taken as a success", test.status, test.body)
		}
		got := fmt.Sprint(err, review.AsFailure(err, "").Help)
		if !strings.Contains(got, test.want) || requests.Load() != 1 {
			t.Errorf("%d %s: after %d requests: %s", test.status, test.body, requests.Load(), got)
		}
		_, err = Publish(t.Context(), config.Backend{URL: backend.URL}, Page{})
		if !strings.Contains(fmt.Sprint(review.AsFailure(err, "").Help), "Nothing was sent") {
			t.Errorf("with the backend gone: %v", err)
		}
	}
}
