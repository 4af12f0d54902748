package server

import (
	"context"
	"errors"
	"net/http"
	"os"
	"strconv"
	"time"

	"github.com/go-chi/chi/v5"

	"github.com/lavish-editor/lavish/internal/agent/wording"
	"github.com/lavish-editor/lavish/internal/protocol"
	"github.com/lavish-editor/lavish/internal/review"
)

func (s *server) health(w http.ResponseWriter, r *http.Request) error {
	health := protocol.Health{OK: true, App: protocol.App, Impl: protocol.Impl, Version: protocol.Version}
	if s.isDirect(r) {
		s.describe(&health)
		if challenge := r.URL.Query().Get("challenge"); challenge != "" {
			s.resignIfDisowned()
			health.Proof = protocol.Prove(s.ControlToken, s.Config.Port, challenge)
		}
	}
	return respond(w, health)
}

// describe adds what only a command on this machine is told.
func (s *server) describe(health *protocol.Health) {
	health.Build = s.Build
	health.PID = os.Getpid()
	health.StateDir = string(s.Config.StateDir)
	health.Reach = s.network.Current()
	health.LinkBase, health.NetworkWarning = s.network.Base(protocol.Reach{})
	health.LocalTabs = s.hub.LocalTabs()
	health.RunningTasks = s.tasks.Running()
	for key, listener := range s.Service.Listeners() {
		health.Listeners = append(health.Listeners, protocol.Listener{Key: key, Label: listener.Label()})
	}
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

// keyIn returns the review that an agent's request is about. One on another machine can only hash the review's name,
// which is no longer its key once it has been moved.
func (s *server) keyIn(r *http.Request) string { return s.Service.KeyForHash(chi.URLParam(r, "key")) }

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
	// A state.json of lavish-axi's may say that the person has ended this review.
	s.StateFile.Import()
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
	s.StateFile.Sync()
	result.StateWarning = s.StateFile.TakeWarnings()
	if access.Review.Ended() {
		result.Status = protocol.StatusUserEnded
	}
	s.prepare(access.Link)
	// This gets ready while the browser starts. The page reports a failure.
	defer s.background.Go(func() { _, _ = s.assets.bundles() })
	return respond(w, result)
}

// prepare waits until a review's files are on record, so that what the agent saves next counts as a change. A very
// large review goes on being recorded while the browser starts.
func (s *server) prepare(owner review.Link) {
	const longestWait = 2 * time.Second
	prepared := make(chan struct{})
	s.background.Go(func() {
		defer close(prepared)
		_ = s.Service.Prepare(owner) // The page reports a failure.
	})
	select {
	case <-prepared:
	case <-time.After(longestWait):
	}
}

// poll streams lines of JSON, so that the caller can say that it is waiting.
func (s *server) poll(w http.ResponseWriter, r *http.Request) error {
	request, err := decode[protocol.PollRequest](w, r)
	if err != nil {
		return err
	}
	streaming := false
	result, err := s.waitForFeedback(r, s.keyIn(r), request, func(line protocol.PollLine) {
		streaming = true
		_ = respond(w, line)
		_ = http.NewResponseController(w).Flush()
	})
	switch {
	case err == nil:
		return respond(w, protocol.PollLine{Result: &result})
	case r.Context().Err() != nil:
		return respond(w, interruption(context.Cause(r.Context())))
	case streaming:
		return respond(w, protocol.PollLine{Failure: s.failure(r, err)})
	}
	return err
}

func (s *server) waitForFeedback(
	r *http.Request, key string, request protocol.PollRequest, tell func(protocol.PollLine),
) (protocol.PollResult, error) {
	// A supervisor polls the reviews that it finds in state.json, which may not have been imported yet.
	s.StateFile.Import()
	return s.hub.Poll(r.Context(), key, request, tell)
}

// interruption tells a poll why the server is stopping.
func interruption(cause error) protocol.PollLine {
	if failure, explained := errors.AsType[*review.Failure](cause); explained {
		return protocol.PollLine{Failure: failure}
	}
	why, _ := errors.AsType[stopped](cause)
	failure := review.Failf(review.CodeServer, "the poll was interrupted: the server stopped")
	return protocol.PollLine{Failure: failure, Replaced: why.isReplaced()}
}

func (s *server) acknowledge(r *http.Request, request protocol.AckRequest) (protocol.AckResult, error) {
	cursor, err := s.Service.Acknowledge(s.keyIn(r), request)
	return protocol.AckResult{Status: protocol.StatusAcknowledged, Cursor: cursor}, err
}

func (s *server) reply(r *http.Request, request protocol.ReplyRequest) (protocol.ReplyResult, error) {
	closed, err := s.Service.Reply(s.keyIn(r), request)
	return protocol.ReplyResult{Status: protocol.StatusSent, Closed: closed}, err
}

func (s *server) ask(r *http.Request, request protocol.AskRequest) (protocol.StatusResult, error) {
	return protocol.StatusResult{Status: protocol.StatusSent}, s.Service.Ask(s.keyIn(r), request)
}

func (s *server) end(w http.ResponseWriter, r *http.Request) error {
	if err := s.endAsAgent(s.keyIn(r)); err != nil {
		return err
	}
	return respond(w, protocol.StatusResult{Status: protocol.StatusEnded})
}

// endAsAgent leaves state.json current, since a supervisor reads it as soon as the command returns.
func (s *server) endAsAgent(key string) error {
	s.StateFile.Import()
	defer s.StateFile.Sync()
	return s.Service.End(key)
}

func (s *server) importState(w http.ResponseWriter, _ *http.Request) error {
	s.StateFile.Sync()
	return respond(w, protocol.StatusResult{Status: "imported"})
}

func (s *server) agentChanges(r *http.Request, request protocol.ChangeListRequest) (protocol.ChangeList, error) {
	return s.Service.OwnerChanges(s.keyIn(r), request.Round)
}

func (s *server) history(w http.ResponseWriter, r *http.Request) error {
	limit := 0
	if given := r.URL.Query().Get("limit"); given != "" {
		var err error
		if limit, err = strconv.Atoi(given); err != nil || limit < 1 {
			return review.Failf(review.CodeValidation, "limit must be a whole number from 1, not %q", given)
		}
	}
	said, err := s.Service.Conversation(s.keyIn(r), limit)
	if err != nil {
		return err
	}
	return respond(w, wording.History(said.Review, said.Entries, said.Total))
}
