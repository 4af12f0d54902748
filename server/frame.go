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
	claim := base64.RawURLEncoding.EncodeToString(encoded) + "." + review.NewToken()
	return protocol.Sign(link.Token, claim) + "." + claim
}

func (s *server) claimLoad(access service.Access, request protocol.LoadRequest) (load protocol.Load, err error) {
	signature, claim, _ := strings.Cut(request.Nonce, ".")
	if !protocol.SameSecret(signature, protocol.Sign(access.Link.Token, claim)) {
		return load, review.Failf(review.CodeForbidden, "this server did not serve that page")
	}
	encoded, _, _ := strings.Cut(claim, ".")
	decoded, err := base64.RawURLEncoding.DecodeString(encoded)
	if err != nil {
		return load, err
	}
	if err := json.Unmarshal(decoded, &load); err != nil {
		return load, err
	}
	s.Service.NoticeAnswer(access.Link, load)
	return load, nil
}

func (s *server) place(access service.Access, request protocol.PlaceRequest) (protocol.PlaceResult, error) {
	anchors := make([]review.Anchor, len(request.Anchors))
	for i, anchor := range request.Anchors {
		anchors[i] = anchor.Domain()
	}
	locations, err := s.Service.Place(access.Link, anchors, request.Revision)
	result := protocol.PlaceResult{Placements: make([]review.Placement, len(locations))}
	for i, parts := range locations {
		result.Placements[i] = parts[0].Placement
	}
	return result, err
}

// sources returns two revisions, for a tab to patch from one to the other.
func (s *server) sources(access service.Access, request protocol.SourcesRequest) (protocol.Sources, error) {
	before, err := s.Service.SourceMap(access.Link, request.Before)
	if err != nil {
		return protocol.Sources{}, err
	}
	after, err := s.Service.SourceMap(access.Link, request.After)
	if err != nil {
		return protocol.Sources{}, err
	}
	return protocol.Sources{Before: before.Markup(mountOf(access)), After: after.Markup(mountOf(access))}, nil
}

func (s *server) changes(access service.Access, request protocol.ChangeListRequest) (protocol.ChangeList, error) {
	return s.Service.Changes(access.Link, request)
}

func (s *server) watchFiles(access service.Access, request protocol.FilesRequest) (protocol.StatusResult, error) {
	return protocol.StatusResult{Status: "watching"}, s.Service.Track(access.Link, request.Files)
}

func (s *server) reportFailures(access service.Access, report protocol.FailureReport) (protocol.FailureResult, error) {
	return s.Service.ReportFaults(access.Link.Key, report)
}

func (s *server) reportLayout(access service.Access, report review.LayoutReport) (protocol.StatusResult, error) {
	return protocol.StatusResult{Status: "recorded"}, s.Service.ReportLayout(access.Link.Key, report)
}
