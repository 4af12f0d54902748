package server

import (
	"net/http"

	"github.com/lavish-editor/lavish/internal/protocol"
	"github.com/lavish-editor/lavish/internal/service"
)

func (s *server) post(w http.ResponseWriter, r *http.Request, access service.Access) error {
	request, err := decode[protocol.PromptsRequest](w, r)
	if err != nil {
		return err
	}
	ids, err := s.Service.Post(access.Link, request)
	if err != nil {
		return err
	}
	return respond(w, protocol.PromptsResult{Status: "queued", IDs: ids})
}

func (s *server) write(w http.ResponseWriter, r *http.Request, access service.Access) error {
	request, err := decode[protocol.WriteRequest](w, r)
	if err != nil {
		return err
	}
	result, err := s.Service.Write(access.Link, request.Writes)
	if err != nil {
		return err
	}
	return respond(w, result)
}

func (s *server) place(w http.ResponseWriter, r *http.Request, access service.Access) error {
	request, err := decode[protocol.PlaceRequest](w, r)
	if err != nil {
		return err
	}
	placements, err := s.Service.Place(access.Link.Key, request)
	if err != nil {
		return err
	}
	return respond(w, protocol.PlaceResult{Placements: placements})
}
