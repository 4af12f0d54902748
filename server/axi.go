package server

import (
	"net/http"
	"path/filepath"
	"strconv"

	"github.com/lavish-editor/lavish/internal/compat"
	"github.com/lavish-editor/lavish/internal/page/document"
	"github.com/lavish-editor/lavish/internal/protocol"
	"github.com/lavish-editor/lavish/internal/review"
	"github.com/lavish-editor/lavish/internal/service"
)

// This file holds the routes that only lavish-axi's scripts call.

type axiPollResult struct {
	Status       protocol.Status            `json:"status"`
	Snapshot     *string                    `json:"dom_snapshot,omitempty"`
	Prompts      []compat.Prompt            `json:"prompts,omitzero"`
	Failures     []protocol.ArtifactFailure `json:"artifact_failures,omitempty"`
	SessionEnded bool                       `json:"session_ended,omitempty"`
	EndedBy      review.Party               `json:"ended_by,omitempty"`
}

func axiPollRequest(w http.ResponseWriter, r *http.Request) (protocol.PollRequest, error) {
	query := r.URL.Query()
	request := protocol.PollRequest{Owner: query.Get("owner"), Takeover: query.Get("takeover") == "1", Outline: true}
	if timeout, err := strconv.ParseInt(query.Get("timeoutMs"), 10, 64); err == nil {
		request.TimeoutMS = &timeout
	}
	if request.Takeover && r.Method == http.MethodGet {
		return request, review.Failf(review.CodeValidation, "a takeover must be a POST")
	}
	if r.Method == http.MethodPost && r.ContentLength != 0 {
		body, err := decode[struct {
			Reply string `json:"agent_reply"`
		}](w, r)
		request.Reply.Text = body.Reply
		return request, err
	}
	return request, nil
}

// axiPoll takes the notes for delivered once its answer is written. They stay readable with `poll --replay`.
func (s *server) axiPoll(w http.ResponseWriter, r *http.Request) error {
	request, err := axiPollRequest(w, r)
	if err != nil {
		return err
	}
	key, err := s.keyOfFile(r.URL.Query().Get("file"))
	if err != nil {
		return err
	}
	waited := false
	polled, err := s.waitForFeedback(r, key, request, func(protocol.PollLine) {
		waited = request.TimeoutMS == nil
		if waited {
			w.Header().Set("Content-Type", "application/json")
			w.Header().Set("Lavish-Poll-State", "listening")
			_, _ = w.Write([]byte(" "))
			_ = http.NewResponseController(w).Flush()
		}
	})
	switch {
	case review.HasCode(err, review.CodeNotFound):
		return respond(w, protocol.StatusResult{Status: "missing"})
	case r.Context().Err() != nil && err != nil:
		panic(http.ErrAbortHandler) // lavish-axi's callers know an interruption by the cut answer
	case err != nil && waited:
		return respond(w, s.failure(r, err))
	case err != nil:
		return err
	case polled.Status != protocol.StatusFeedback:
		return respond(w, axiPollResult{Status: polled.Status, EndedBy: polled.EndedBy})
	}
	s.deliverToAxi(w, key, polled)
	return nil
}

func (s *server) deliverToAxi(w http.ResponseWriter, key string, polled protocol.PollResult) {
	_ = respond(w, axiPollResult{
		Status: polled.Status, Snapshot: &polled.Outline, Prompts: compat.PromptsOf(polled), Failures: polled.Failures,
		SessionEnded: polled.EndedBy != "", EndedBy: polled.EndedBy,
	})
	if err := http.NewResponseController(w).Flush(); err != nil {
		return
	}
	printed := protocol.AckRequest{Through: polled.LastID(), LastFailure: polled.LastFailure}
	if _, err := s.Service.Acknowledge(key, printed); err != nil {
		s.Log.Warn("notes will be delivered again", "error", err)
	}
}

func (s *server) axiEnd(_ *http.Request, request protocol.OpenRequest) (protocol.StatusResult, error) {
	ended := protocol.StatusResult{Status: protocol.StatusEnded}
	key, err := s.keyOfFile(request.File)
	if err != nil {
		return ended, err
	}
	err = s.endAsAgent(key)
	if review.HasCode(err, review.CodeNotFound) {
		return ended, nil
	}
	return ended, err
}

func (s *server) axiUserEnd(w http.ResponseWriter, _ *http.Request, access service.Access) error {
	if _, err := s.Service.Post(access.Link, protocol.PromptsRequest{EndSession: true}); err != nil {
		return err
	}
	s.StateFile.Sync()
	return respond(w, protocol.StatusResult{Status: protocol.StatusEnded})
}

func (s *server) keyOfFile(file string) (string, error) {
	if !filepath.IsAbs(file) {
		return "", review.Failf(review.CodeValidation, "file must be an absolute path, not %q", file)
	}
	canonical, err := document.Locate(file)
	if err != nil {
		return "", err
	}
	return s.Service.KeyOf(review.Asked{Spelled: document.Spelled(file, canonical), Canonical: canonical})
}
