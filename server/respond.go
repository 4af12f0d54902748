package server

import (
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"strings"

	"github.com/go-chi/chi/v5"

	"github.com/lavish-editor/lavish/chrome"
	"github.com/lavish-editor/lavish/internal/protocol"
)

// handle turns a handler's error into the answer: a page for a browser that
// navigated here, and JSON for everyone else.
func (s *server) handle(handler func(http.ResponseWriter, *http.Request) error) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		err := handler(w, r)
		if err == nil {
			return
		}
		failure := s.failure(r, err)
		if r.Method == http.MethodGet && strings.Contains(r.Header.Get("Accept"), "text/html") {
			w.Header().Set("Content-Type", htmlType)
			w.WriteHeader(failure.HTTPStatus())
			_ = chrome.RenderFailure(w, failure)
			return
		}
		w.Header().Set("Content-Type", "application/json")
		w.WriteHeader(failure.HTTPStatus())
		_ = respond(w, failure)
	}
}

// failure logs what no rule explains. It logs the route's pattern, because a
// path can hold a token.
func (s *server) failure(r *http.Request, err error) *protocol.Failure {
	if failure, explained := errors.AsType[*protocol.Failure](err); explained {
		return failure
	}
	s.Log.Error("request failed", "route", chi.RouteContext(r.Context()).RoutePattern(), "error", err)
	if full := protocol.DiskFull(err); full != nil {
		return full
	}
	return protocol.Failf(protocol.CodeServer, "the server could not do that: %v", err).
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
	tooLarge := protocol.Failf(protocol.CodeTooLarge, "the request is over the limit of %d MB", protocol.MaxBodyBytes>>20)
	if r.ContentLength > protocol.MaxBodyBytes {
		return value, tooLarge
	}
	body, err := io.ReadAll(http.MaxBytesReader(w, r.Body, protocol.MaxBodyBytes))
	if _, over := errors.AsType[*http.MaxBytesError](err); over {
		return value, tooLarge
	} else if err != nil {
		return value, protocol.Failf(protocol.CodeValidation, "the request was cut short: %v", err)
	}
	if levels, values := protocol.Measure(body); levels > protocol.MaxBodyDepth {
		return value, protocol.Failf(protocol.CodeValidation, "the request is nested deeper than the limit of %d levels", protocol.MaxBodyDepth)
	} else if values > protocol.MaxBodyValues {
		// Two bytes of JSON can become a struct of hundreds.
		return value, protocol.Failf(protocol.CodeTooLarge, "the request is over the limit of %d values", protocol.MaxBodyValues)
	}
	if err := json.Unmarshal(body, &value); err != nil {
		return value, protocol.Failf(protocol.CodeValidation, "the request is not the JSON that this route takes: %v", err)
	}
	return value, nil
}
