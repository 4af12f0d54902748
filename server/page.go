package server

import (
	"net/http"

	"github.com/lavish-editor/lavish/chrome"
	"github.com/lavish-editor/lavish/internal/protocol"
	"github.com/lavish-editor/lavish/internal/service"
)

const htmlType = "text/html; charset=utf-8"

// setPagePolicy allows no inline code, and keeps the frame from being navigated to another site.
func setPagePolicy(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("Content-Type", htmlType)
	w.Header().Set("X-Frame-Options", "DENY")
	w.Header().Set("Content-Security-Policy", "default-src 'none'; script-src 'self'; style-src 'self'; "+
		"img-src 'self' data: blob:; connect-src 'self' ws://"+hostOf(r)+"; frame-src 'self'; "+
		"base-uri 'none'; form-action 'none'; frame-ancestors 'none'")
}

func (s *server) page(w http.ResponseWriter, r *http.Request, access service.Access) error {
	setPagePolicy(w, r)
	boot := protocol.Boot{
		Key: access.Review.Key, File: access.Review.File, Page: access.Review.Page(),
		ArtifactBase: mountOf(access) + "/", Release: s.release(),
	}
	if access.Link.IsGuest() {
		boot.File, boot.Guest, boot.GuestMark = boot.Page, access.Link.Name, access.Link.GuestMark()
	}
	return chrome.RenderPage(w, "/assets/"+s.assets.hash(), boot)
}

// checkLink lets a tab tell a dead link from a dead server, which a WebSocket's failure hides.
func checkLink(w http.ResponseWriter, r *http.Request, _ service.Access) error { return sayValid(w, r) }

func sayValid(w http.ResponseWriter, _ *http.Request) error {
	return respond(w, protocol.StatusResult{Status: "valid"})
}

func (s *server) adoptable(w http.ResponseWriter, r *http.Request, access service.Access) error {
	return jsonCall(func(r *http.Request, asked protocol.Writers) (protocol.Writers, error) {
		writers, err := s.Service.Adoptable(access.Link, asked.Writers, s.isFromThisMachine(r))
		return protocol.Writers{Writers: writers}, err
	})(w, r)
}
