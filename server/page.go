package server

import (
	"encoding/base64"
	"encoding/json"
	"net/http"
	"strings"

	"github.com/lavish-editor/lavish/chrome"
	"github.com/lavish-editor/lavish/internal/protocol"
	"github.com/lavish-editor/lavish/internal/review"
	"github.com/lavish-editor/lavish/internal/service"
)

const htmlType = "text/html; charset=utf-8"

// page serves the review page. Its policy allows no inline code, and keeps the
// frame from being navigated to another site.
func (s *server) page(w http.ResponseWriter, r *http.Request, access service.Access) error {
	w.Header().Set("Content-Type", htmlType)
	w.Header().Set("X-Frame-Options", "DENY")
	w.Header().Set("Content-Security-Policy", "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; "+
		"connect-src 'self' ws://"+r.Host+"; frame-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'")
	return chrome.RenderPage(w, "/assets/"+s.assets.hash, protocol.Boot{
		Key: access.Review.Key, File: access.Review.File, Page: access.Review.Page(),
		ArtifactBase: artifactPrefix + access.Link.ArtifactToken + "/",
	})
}

// checkLink lets a tab tell a dead link from a dead server, which a WebSocket's failure hides.
func (s *server) checkLink(w http.ResponseWriter, _ *http.Request, _ service.Access) error {
	return respond(w, protocol.StatusResult{Status: "valid"})
}

// newNonce returns proof that a document came from this server. It is signed
// with the link token, which the artifact never sees, so it needs no storage.
func newNonce(link review.Link, load protocol.Load) string {
	encoded, _ := json.Marshal(load) // a string and a number always encode
	claim := base64.RawURLEncoding.EncodeToString(encoded) + "." + protocol.NewToken()
	return protocol.Sign(link.Token, claim) + "." + claim
}

func (s *server) claimLoad(w http.ResponseWriter, r *http.Request, access service.Access) error {
	request, err := decode[protocol.LoadRequest](w, r)
	if err != nil {
		return err
	}
	signature, claim, _ := strings.Cut(request.Nonce, ".")
	if !protocol.SameSecret(signature, protocol.Sign(access.Link.Token, claim)) {
		return protocol.Failf(protocol.CodeForbidden, "this server did not serve that page")
	}
	encoded, _, _ := strings.Cut(claim, ".")
	load, err := base64.RawURLEncoding.DecodeString(encoded)
	if err != nil {
		return err
	}
	return respond(w, json.RawMessage(load))
}
