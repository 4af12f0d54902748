package server

import (
	"net/http"

	"github.com/lavish-editor/lavish/internal/protocol"
	"github.com/lavish-editor/lavish/internal/service"
)

func (s *server) run(r *http.Request, request protocol.RunRequest) (protocol.RunResult, error) {
	return s.hub.Run(r.Context(), s.keyIn(r), request)
}

func (s *server) snapshot(r *http.Request, _ struct{}) (protocol.SnapshotResult, error) {
	return s.hub.Snapshot(r.Context(), s.keyIn(r))
}

func (s *server) reportScript(access service.Access, report protocol.ScriptReport) (protocol.StatusResult, error) {
	return protocol.StatusResult{Status: "recorded"}, s.hub.ReportScript(access.Link.Key, report)
}

func (s *server) reportSnapshot(access service.Access, report protocol.SnapshotReport) (protocol.StatusResult, error) {
	s.hub.ReportSnapshot(access.Link.Key, report)
	return protocol.StatusResult{Status: "recorded"}, nil
}
