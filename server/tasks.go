package server

import (
	"net/http"

	"github.com/lavish-editor/lavish/internal/agent/wording"
	"github.com/lavish-editor/lavish/internal/protocol"
	"github.com/lavish-editor/lavish/internal/service"
)

func (s *server) agentPlan(w http.ResponseWriter, _ *http.Request, access service.Access) error {
	plan, err := s.tasks.Plan(access.Review)
	if err != nil {
		return err
	}
	return respond(w, plan)
}

func (s *server) startTask(access service.Access, request protocol.StartRequest) (struct{}, error) {
	return struct{}{}, s.tasks.Queue(access.Review, request)
}

func (s *server) reviewTask(access service.Access, request protocol.TaskRequest) (*protocol.Task, error) {
	return s.tasks.Answer(access.Link.Key, request)
}

func (s *server) anyTask(_ *http.Request, request protocol.TaskRequest) (*protocol.Task, error) {
	return s.tasks.Answer("", request)
}

func (s *server) listTasks(w http.ResponseWriter, _ *http.Request) error {
	list, err := s.tasks.List()
	if err != nil {
		return err
	}
	return respond(w, list)
}

func (s *server) handOff(access service.Access, _ struct{}) (protocol.Handoff, error) {
	id, err := s.Service.HandOff(access.Link.Key)
	return protocol.Handoff{ID: id}, err
}

func (s *server) collect(_ *http.Request, request protocol.Handoff) (protocol.Brief, error) {
	briefing, err := s.Service.Collect(request.ID)
	if err != nil {
		return protocol.Brief{}, err
	}
	return wording.Brief(briefing, false), nil
}
