package server

import (
	"github.com/lavish-editor/lavish/internal/agent/wording"
	"github.com/lavish-editor/lavish/internal/protocol"
	"github.com/lavish-editor/lavish/internal/service"
)

func (s *server) post(access service.Access, request protocol.PromptsRequest) (protocol.PromptsResult, error) {
	ids, err := s.Service.Post(access.Link, request)
	return protocol.PromptsResult{Status: "queued", IDs: ids}, err
}

func (s *server) write(access service.Access, request protocol.WriteRequest) (protocol.WriteResult, error) {
	result, err := s.Service.Write(access.Link, request.Writes)
	for i, refusal := range result.Refused {
		result.Refused[i] = wording.WithHelp(refusal)
	}
	return result, err
}
