package server

import (
	"encoding/base64"
	"encoding/json"
	"strings"

	"github.com/lavish-editor/lavish/internal/protocol"
	"github.com/lavish-editor/lavish/internal/review"
	"github.com/lavish-editor/lavish/internal/service"
)

// newNonce returns proof that a document came from this server. It is signed
// with the link token, which the artifact never sees, so it needs no storage.
func newNonce(link review.Link, load protocol.Load) string {
	encoded, _ := json.Marshal(load) // a string and a number always encode
	claim := base64.RawURLEncoding.EncodeToString(encoded) + "." + protocol.NewToken()
	return protocol.Sign(link.Token, claim) + "." + claim
}

func claimLoad(access service.Access, request protocol.LoadRequest) (json.RawMessage, error) {
	signature, claim, _ := strings.Cut(request.Nonce, ".")
	if !protocol.SameSecret(signature, protocol.Sign(access.Link.Token, claim)) {
		return nil, protocol.Failf(protocol.CodeForbidden, "this server did not serve that page")
	}
	encoded, _, _ := strings.Cut(claim, ".")
	return base64.RawURLEncoding.DecodeString(encoded)
}

func (s *server) place(access service.Access, request protocol.PlaceRequest) (protocol.PlaceResult, error) {
	placements, err := s.Service.Place(access.Link, request)
	return protocol.PlaceResult{Placements: placements}, err
}

func (s *server) sources(access service.Access, request protocol.SourcesRequest) (protocol.Sources, error) {
	before, after, err := s.Service.Sources(access.Link, request)
	if err != nil {
		return protocol.Sources{}, err
	}
	return protocol.Sources{Before: string(before.Splice("", mountOf(access))), After: string(after.Splice("", mountOf(access)))}, nil
}

func (s *server) changes(access service.Access, request protocol.ChangesRequest) (protocol.Changes, error) {
	return s.Service.Changes(access.Link, request)
}

func (s *server) watchFiles(access service.Access, request protocol.FilesRequest) (protocol.StatusResult, error) {
	return protocol.StatusResult{Status: "watching"}, s.Service.WatchFiles(access.Link, request.Files)
}

func (s *server) reportFailures(access service.Access, report protocol.FailureReport) (protocol.FailureResult, error) {
	causes, err := s.Service.ReportFailures(access.Link.Key, report)
	return protocol.FailureResult{Causes: causes}, err
}

func (s *server) reportLayout(access service.Access, report protocol.LayoutReport) (protocol.StatusResult, error) {
	return protocol.StatusResult{Status: "recorded"}, s.Service.ReportLayout(access.Link.Key, report)
}
