package server

import (
	"net/http"

	"github.com/go-chi/chi/v5"

	"github.com/lavish-editor/lavish/internal/protocol"
	"github.com/lavish-editor/lavish/internal/service"
)

// routes groups every route by the credential that it needs.
func (s *server) routes() chi.Router {
	router := chi.NewRouter()
	router.Use(s.guard)
	router.NotFound(s.handle(func(_ http.ResponseWriter, r *http.Request) error {
		return protocol.Failf(protocol.CodeNotFound, "there is nothing at %s", r.URL.Path)
	}))

	router.Get("/health", s.handle(s.health))
	router.Get("/assets/{hash}/{name}", s.handle(s.asset))
	router.Get(whiteboardPrefix+"assets/{version}/*", s.handle(s.boardAsset))

	router.Group(func(control chi.Router) {
		control.Use(s.requireControl, s.idle.track)
		control.Post("/shutdown", s.handle(s.shutdown))
		control.Post("/api/sessions", s.handle(s.open))
		control.Post("/api/{key}/poll", s.handle(s.poll))
		control.Post("/api/{key}/ack", s.handle(jsonCall(s.acknowledge)))
		control.Post("/api/{key}/agent-reply", s.handle(jsonCall(s.reply)))
		control.Post("/api/{key}/ask", s.handle(jsonCall(s.ask)))
		control.Post("/api/{key}/run", s.handle(jsonCall(s.run)))
		control.Post("/api/{key}/snapshot", s.handle(jsonCall(s.snapshot)))
		control.Post("/api/{key}/agent-end", s.handle(s.end))
		control.Post("/api/{key}/forget", s.handle(s.forget))
		control.Get("/api/{key}/history", s.handle(s.history))
	})

	router.Get("/session/{key}", s.withLink(queryToken, s.page))
	router.Get("/api/{key}/events", s.withLink(socketToken, s.events))
	router.Get("/api/{key}/link", s.withLink(bearerToken, s.checkLink))
	router.Post("/api/{key}/prompts", linkCall(s, s.post))
	router.Post("/api/{key}/writes", linkCall(s, s.write))
	router.Post("/api/{key}/loads", linkCall(s, claimLoad))
	router.Post("/api/{key}/changes", linkCall(s, s.changes))
	router.Post("/api/{key}/sources", linkCall(s, s.sources))
	router.Post("/api/{key}/files", linkCall(s, s.watchFiles))
	router.Post("/api/{key}/failures", linkCall(s, s.reportFailures))
	router.Post("/api/{key}/diagrams", linkCall(s, s.diagrams))
	router.Get("/api/{key}/libraries", s.withLink(bearerToken, s.libraries))
	router.Post("/api/{key}/layout", linkCall(s, s.reportLayout))
	router.Post("/api/{key}/placements", linkCall(s, s.place))
	router.Post("/api/{key}/script-reports", linkCall(s, s.reportScript))
	router.Post("/api/{key}/snapshot-reports", linkCall(s, s.reportSnapshot))
	router.Get("/api/{key}/export", s.withLink(bearerToken, s.export))
	router.Post("/api/{key}/export-report", linkCall(s, s.exportReport))
	router.Post("/api/{key}/share", linkCall(s, s.share))
	router.Post("/api/{key}/attachments", s.withLink(bearerToken, s.upload))
	router.Get("/api/{key}/attachments/{id}", s.withLink(queryToken, s.image))

	router.Get(artifactPrefix+"{token}/*", s.handle(s.artifact))
	router.Get(whiteboardPrefix+"frame/{token}", s.handle(s.boardFrame))
	router.Head(artifactPrefix+"{token}/*", s.handle(s.artifact))
	router.Options(artifactPrefix+"{token}/*", allowPreflight)
	return router
}

// jsonCall makes a handler of a function from a JSON body to a JSON answer.
func jsonCall[Request, Result any](call func(*http.Request, Request) (Result, error)) func(http.ResponseWriter, *http.Request) error {
	return func(w http.ResponseWriter, r *http.Request) error {
		request, err := decode[Request](w, r)
		if err != nil {
			return err
		}
		result, err := call(r, request)
		if err != nil {
			return err
		}
		return respond(w, result)
	}
}

// linkCall is jsonCall for the holder of a link.
func linkCall[Request, Result any](s *server, call func(service.Access, Request) (Result, error)) http.HandlerFunc {
	return s.withLink(bearerToken, func(w http.ResponseWriter, r *http.Request, access service.Access) error {
		return jsonCall(func(_ *http.Request, request Request) (Result, error) { return call(access, request) })(w, r)
	})
}
