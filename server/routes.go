package server

import (
	"net/http"

	"github.com/go-chi/chi/v5"

	"github.com/lavish-editor/lavish/internal/protocol"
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

	router.Group(func(control chi.Router) {
		control.Use(s.requireControl, s.idle.track)
		control.Post("/shutdown", s.handle(s.shutdown))
		control.Post("/api/sessions", s.handle(s.open))
		control.Post("/api/{key}/poll", s.handle(s.poll))
		control.Post("/api/{key}/ack", s.handle(s.acknowledge))
		control.Post("/api/{key}/agent-reply", s.handle(s.reply))
		control.Post("/api/{key}/agent-end", s.handle(s.end))
		control.Get("/api/{key}/history", s.handle(s.history))
	})

	router.Get("/session/{key}", s.withLink(queryToken, s.page))
	router.Get("/api/{key}/events", s.withLink(socketToken, s.events))
	router.Get("/api/{key}/link", s.withLink(bearerToken, s.checkLink))
	router.Post("/api/{key}/prompts", s.withLink(bearerToken, s.post))
	router.Post("/api/{key}/writes", s.withLink(bearerToken, s.write))
	router.Post("/api/{key}/loads", s.withLink(bearerToken, s.claimLoad))
	router.Post("/api/{key}/placements", s.withLink(bearerToken, s.place))

	router.Get(artifactPrefix+"{token}/*", s.handle(s.artifact))
	router.Head(artifactPrefix+"{token}/*", s.handle(s.artifact))
	return router
}
