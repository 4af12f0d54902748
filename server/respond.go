package server

import (
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"strings"

	"github.com/go-chi/chi/v5"

	"github.com/lavish-editor/lavish/chrome"
	"github.com/lavish-editor/lavish/internal/agent/wording"
	"github.com/lavish-editor/lavish/internal/protocol"
	"github.com/lavish-editor/lavish/internal/review"
)

// handler writes an answer, or else returns an error and has written nothing.
type handler func(http.ResponseWriter, *http.Request) error

// handle turns a handler's error into the answer: a page for a browser that
// navigated here, and JSON for everyone else.
func (s *server) handle(next handler) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		err := next(w, r)
		if err == nil {
			return
		}
		failure := s.failure(r, err)
		if isNavigation(r) {
			w.Header().Set("Content-Type", htmlType)
			w.WriteHeader(protocol.HTTPStatus(failure.Code))
			_ = chrome.RenderFailure(w, failure)
			return
		}
		w.Header().Set("Content-Type", "application/json")
		w.WriteHeader(protocol.HTTPStatus(failure.Code))
		_ = respond(w, failure)
	}
}

// isNavigation reports whether a browser will show the answer to a person.
func isNavigation(r *http.Request) bool {
	return r.Method == http.MethodGet && strings.Contains(r.Header.Get("Accept"), "text/html")
}

// failure logs what no rule explains. It logs the route's pattern, because a
// path can hold a token.
func (s *server) failure(r *http.Request, err error) *review.Failure {
	if failure, explained := errors.AsType[*review.Failure](err); explained {
		return new(wording.WithHelp(*failure))
	}
	s.Log.Error("request failed", "route", chi.RouteContext(r.Context()).RoutePattern(), "error", err)
	if full := protocol.DiskFull(err); full != nil {
		return full
	}
	return review.Failf(review.CodeServer, "the server could not do that: %v", err).
		WithHelp("Check that the state folder can be written to and its disk has room, then try again")
}

// respond writes one line of JSON. It returns no error for a caller that has
// gone, since there is nobody left to tell.
func respond(w http.ResponseWriter, value any) error {
	w.Header().Set("Content-Type", "application/json")
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(value)
	return nil
}

// decode reads a JSON body within the limits on size and depth.
func decode[T any](w http.ResponseWriter, r *http.Request) (value T, err error) {
	tooLarge := review.Failf(review.CodeTooLarge, "the request is over the limit of %d MB", review.MaxBodyBytes>>20)
	if r.ContentLength > review.MaxBodyBytes {
		return value, tooLarge
	}
	body, err := io.ReadAll(http.MaxBytesReader(w, r.Body, review.MaxBodyBytes))
	if _, over := errors.AsType[*http.MaxBytesError](err); over {
		return value, tooLarge
	}
	if err != nil {
		return value, review.Failf(review.CodeValidation, "the request was cut short: %v", err)
	}
	levels, values := review.Measure(body)
	if levels > review.MaxBodyDepth {
		return value, review.Failf(review.CodeValidation,
			"the request is nested deeper than the limit of %d levels", review.MaxBodyDepth)
	}
	if values > review.MaxBodyValues {
		// Two bytes of JSON can become a struct of hundreds.
		return value, review.Failf(review.CodeTooLarge,
			"the request is over the limit of %d values", review.MaxBodyValues)
	}
	if err := json.Unmarshal(body, &value); err != nil {
		return value, review.Failf(review.CodeValidation, "the request is not the JSON that this route takes: %v", err)
	}
	return value, nil
}
