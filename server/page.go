package server

import (
	"net/http"

	"github.com/lavish-editor/lavish/chrome"
	"github.com/lavish-editor/lavish/internal/protocol"
	"github.com/lavish-editor/lavish/internal/service"
)

const htmlType = "text/html; charset=utf-8"

// page serves the review page. Its policy allows no inline code, and keeps the
// frame from being navigated to another site.
func (s *server) page(w http.ResponseWriter, r *http.Request, access service.Access) error {
	w.Header().Set("Content-Type", htmlType)
	w.Header().Set("X-Frame-Options", "DENY")
	w.Header().Set("Content-Security-Policy", "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data: blob:; "+
		"connect-src 'self' ws://"+r.Host+"; frame-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'")
	return chrome.RenderPage(w, "/assets/"+s.assets.hash, protocol.Boot{
		Key: access.Review.Key, File: access.Review.File, Page: access.Review.Page(),
		ArtifactBase: mountOf(access) + "/",
	})
}

// checkLink lets a tab tell a dead link from a dead server, which a WebSocket's failure hides.
func (s *server) checkLink(w http.ResponseWriter, _ *http.Request, _ service.Access) error {
	return respond(w, protocol.StatusResult{Status: "valid"})
}
