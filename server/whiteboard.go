package server

import (
	"fmt"
	"io/fs"
	"net/http"

	"github.com/go-chi/chi/v5"

	"github.com/lavish-editor/lavish/chrome/whiteboard"
	"github.com/lavish-editor/lavish/internal/page/icons"
	"github.com/lavish-editor/lavish/internal/protocol"
	"github.com/lavish-editor/lavish/internal/review"
	"github.com/lavish-editor/lavish/internal/service"
)

const whiteboardPrefix = "/whiteboard/"

func (s *server) boardAssets() fs.FS { return whiteboard.Assets(s.Config.StateDir.Whiteboard()) }

// boardFrame is framed by the artifact, which cannot read it, and so cannot learn the nonce by which the review page
// knows it. Its policy lets no request leave this server.
func boardFrame(w http.ResponseWriter, r *http.Request, access service.Access) error {
	w.Header().Set("Content-Type", htmlType)
	own := "'self' " + hostOf(r)
	w.Header().Set("Content-Security-Policy", "sandbox allow-scripts allow-popups allow-popups-to-escape-sandbox; "+
		"default-src 'none'; script-src "+own+"; style-src "+own+" 'unsafe-inline'; font-src "+own+" data:; "+
		"img-src data: blob:; connect-src data: blob:; base-uri 'none'")
	_, _ = fmt.Fprintf(w, `<!doctype html><html lang="en"><meta charset="utf-8"><title>Whiteboard</title>`+
		`<link rel="stylesheet" href="%sassets/%s/main.css">`+
		`<body data-nonce="%s"><script src="%[1]sassets/%[2]s/main.js"></script>`,
		whiteboardPrefix, whiteboard.Version(), newNonce(access.Link, protocol.Load{Revision: protocol.BoardLoad}))
	return nil
}

func (s *server) boardAsset(w http.ResponseWriter, r *http.Request) error {
	assets, name := s.boardAssets(), chi.URLParam(r, "*")
	if assets == nil || chi.URLParam(r, "version") != whiteboard.Version() {
		return review.Failf(review.CodeNotFound, "this server has no such whiteboard").
			WithHelp("Run `lavish setup whiteboard`")
	}
	if info, err := fs.Stat(assets, name); err != nil || info.IsDir() {
		return review.Failf(review.CodeNotFound, "there is nothing at %s", r.URL.Path)
	}
	w.Header().Set("Access-Control-Allow-Origin", "*")
	w.Header().Set("Cache-Control", "max-age=31536000, immutable")
	http.ServeFileFS(w, r, assets, name)
	return nil
}

func (s *server) diagrams(access service.Access, shown protocol.Load) (protocol.Diagrams, error) {
	found, err := s.Service.Diagrams(access.Link, shown)
	found.Editable = len(found.Diagrams) > 0 && s.boardAssets() != nil
	return found, err
}

func (s *server) libraries(w http.ResponseWriter, _ *http.Request, _ service.Access) error {
	shelf, err := icons.Read(s.Config.StateDir.Libraries())
	if err != nil {
		return err
	}
	return respond(w, shelf.Libraries)
}
