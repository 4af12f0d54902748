package server

import (
	"net/http"

	"github.com/lavish-editor/lavish/internal/protocol"
	"github.com/lavish-editor/lavish/internal/service"
)

func (s *server) agentPlan(w http.ResponseWriter, _ *http.Request, access service.Access) error {
	plan, err := s.Service.AgentPlan(access.Review)
	if err != nil {
		return err
	}
	return respond(w, plan)
}

func (s *server) startTask(access service.Access, request protocol.StartRequest) (struct{}, error) {
	return struct{}{}, s.Service.StartTask(access.Link.Key, request)
}

func (s *server) reviewTask(access service.Access, request protocol.TaskRequest) (*protocol.Task, error) {
	return s.Service.Task(access.Link.Key, request)
}

func (s *server) anyTask(_ *http.Request, request protocol.TaskRequest) (*protocol.Task, error) {
	return s.Service.Task("", request)
}

func (s *server) tasks(w http.ResponseWriter, _ *http.Request) error {
	list, err := s.Service.Tasks()
	if err != nil {
		return err
	}
	return respond(w, list)
}

func (s *server) handOff(access service.Access, _ struct{}) (protocol.Handoff, error) {
	return s.Service.Handoff(access.Link.Key)
}

func (s *server) collect(_ *http.Request, request protocol.Handoff) (protocol.Brief, error) {
	return s.Service.Collect(request.ID)
}
