package server

import (
	"context"
	"errors"
	"net/http"
	"os"
	"strconv"

	"github.com/go-chi/chi/v5"

	"github.com/lavish-editor/lavish/internal/protocol"
)

func (s *server) health(w http.ResponseWriter, r *http.Request) error {
	health := protocol.Health{OK: true, App: protocol.App, Impl: protocol.Impl, Version: protocol.Version}
	if s.isDirect(r) {
		health.Build, health.Reach, health.LocalTabs = s.Build, s.network.Current(), s.Service.LocalTabs()
		health.LinkBase, health.NetworkWarning = s.network.Base(protocol.Reach{})
		health.PID, health.StateDir, health.Listeners = os.Getpid(), string(s.Config.StateDir), s.Service.Listeners()
		health.RunningTasks = s.Service.RunningTasks()
		if challenge := r.URL.Query().Get("challenge"); challenge != "" {
			s.resignIfDisowned()
			health.Proof = protocol.Prove(s.ControlToken, s.Config.Port, challenge)
		}
	}
	return respond(w, health)
}

// resignIfDisowned stops a server whose control token was removed or replaced, since no command
// can reach it again. The caller is hung up on with the port already free, and so starts another.
func (s *server) resignIfDisowned() {
	if token, err := s.Config.StateDir.ControlToken(); err == nil && token != s.ControlToken {
		s.stop(errors.New("the control token was removed or replaced"))
		_ = s.Listener.Close()
		panic(http.ErrAbortHandler)
	}
}

func (s *server) shutdown(w http.ResponseWriter, r *http.Request) error {
	request, _ := decode[protocol.ShutdownRequest](w, r) // it needs no body
	s.stop(stopped{request})
	return respond(w, protocol.StatusResult{Status: "shutting-down"})
}

func (s *server) open(w http.ResponseWriter, r *http.Request) error {
	request, err := decode[protocol.OpenRequest](w, r)
	if err != nil {
		return err
	}
	access, err := s.Service.Open(request)
	if err != nil {
		return err
	}
	result := protocol.OpenResult{
		Key: access.Review.Key, File: access.Review.File, Status: protocol.StatusOpened, Wake: access.Review.Wake,
		Links: s.linksTo(protocol.Link("", access.Review.Key, access.Link.Token), request.Reach),
	}
	if request.NoGate {
		result.URL, result.LocalURL = result.URL+"&no-gate=1", result.LocalURL+"&no-gate=1"
	}
	s.Service.SyncStateFile()
	result.StateWarning = s.Service.TakeWarnings()
	if access.Review.Ended() {
		result.Status = protocol.StatusUserEnded
	}
	// These get ready while the browser starts. The page reports a failure of either.
	defer s.background.Go(func() { _, _ = s.assets.bundles() })
	defer s.background.Go(func() { _ = s.Service.Prepare(access.Review.Key) })
	return respond(w, result)
}

// poll streams lines of JSON, so that the caller can say that it is waiting.
func (s *server) poll(w http.ResponseWriter, r *http.Request) error {
	request, err := decode[protocol.PollRequest](w, r)
	if err != nil {
		return err
	}
	streaming := false
	result, err := s.Service.Poll(r.Context(), chi.URLParam(r, "key"), request, func(line protocol.PollLine) {
		streaming = true
		_ = respond(w, line)
		_ = http.NewResponseController(w).Flush()
	})
	switch {
	case err == nil:
		return respond(w, protocol.PollLine{Result: &result})
	case r.Context().Err() != nil:
		if cause, explained := errors.AsType[*protocol.Failure](context.Cause(r.Context())); explained {
			return respond(w, protocol.PollLine{Failure: cause})
		}
		why, _ := errors.AsType[stopped](context.Cause(r.Context()))
		return respond(w, protocol.PollLine{Failure: protocol.Failf(protocol.CodeServer, "the poll was interrupted: the server stopped"), Replaced: why.isReplaced()})
	case streaming:
		return respond(w, protocol.PollLine{Failure: s.failure(r, err)})
	}
	return err
}

func (s *server) acknowledge(r *http.Request, request protocol.AckRequest) (protocol.AckResult, error) {
	cursor, err := s.Service.Acknowledge(chi.URLParam(r, "key"), request)
	return protocol.AckResult{Status: protocol.StatusAcknowledged, Cursor: cursor}, err
}

func (s *server) reply(r *http.Request, request protocol.ReplyRequest) (protocol.StatusResult, error) {
	return protocol.StatusResult{Status: protocol.StatusSent}, s.Service.Reply(chi.URLParam(r, "key"), request)
}

func (s *server) ask(r *http.Request, request protocol.AskRequest) (protocol.StatusResult, error) {
	return protocol.StatusResult{Status: protocol.StatusSent}, s.Service.Ask(chi.URLParam(r, "key"), request)
}

func (s *server) end(w http.ResponseWriter, r *http.Request) error {
	if err := s.Service.End(chi.URLParam(r, "key")); err != nil {
		return err
	}
	s.Service.SyncStateFile()
	return respond(w, protocol.StatusResult{Status: protocol.StatusEnded})
}

func (s *server) forget(w http.ResponseWriter, r *http.Request) error {
	if err := s.Service.Forget(chi.URLParam(r, "key")); err != nil {
		return err
	}
	s.Service.SyncStateFile()
	return respond(w, protocol.StatusResult{Status: protocol.StatusForgotten})
}

func (s *server) importState(w http.ResponseWriter, _ *http.Request) error {
	s.Service.SyncStateFile()
	return respond(w, protocol.StatusResult{Status: "imported"})
}

func (s *server) history(w http.ResponseWriter, r *http.Request) error {
	limit := 0
	if given := r.URL.Query().Get("limit"); given != "" {
		var err error
		if limit, err = strconv.Atoi(given); err != nil || limit < 1 {
			return protocol.Failf(protocol.CodeValidation, "limit must be a whole number from 1, not %q", given)
		}
	}
	history, err := s.Service.History(chi.URLParam(r, "key"), limit)
	if err != nil {
		return err
	}
	return respond(w, history)
}
