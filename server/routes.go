package server

import (
	"net/http"

	"github.com/go-chi/chi/v5"

	"github.com/lavish-editor/lavish/internal/page/frame"
	"github.com/lavish-editor/lavish/internal/review"
	"github.com/lavish-editor/lavish/internal/service"
)

// routes groups every route by the credential that it needs.
func (s *server) routes() chi.Router {
	router := chi.NewRouter()
	router.Use(s.guard)
	noRoute := s.handle(func(_ http.ResponseWriter, r *http.Request) error {
		if err := refuseTokenInAddress(r); err != nil {
			return err
		}
		if isNavigation(r) {
			return review.Failf(review.CodeNotFound, "there is nothing at %s", r.URL.Path)
		}
		return review.Failf(review.CodeNotFound, "there is nothing to %s at %s", r.Method, r.URL.Path)
	})
	router.NotFound(noRoute)
	router.MethodNotAllowed(noRoute)

	router.Get("/", s.handle(frontDoor))
	router.Get("/health", s.handle(s.health))
	router.Get("/assets/{hash}/{name}", s.handle(s.asset))
	router.Get(whiteboardPrefix+"assets/{version}/*", s.handle(s.boardAsset))

	router.Group(func(local chi.Router) {
		local.Use(s.requireControl, s.requireLoopback, s.idle.track)
		local.Post("/shutdown", s.handle(s.shutdown))
		local.Post("/api/sessions", s.handle(s.open))
		local.Post("/api/inbox", s.handle(jsonCall(s.inboxLinks)))
		local.Post("/api/{key}/invites", s.handle(jsonCall(s.invite)))
		local.Post("/api/{key}/forget", s.handle(s.forget))
		local.Post("/api/forget-ended", s.handle(jsonCall(s.forgetEnded)))
		local.Post("/api/import", s.handle(s.importState))
		local.Get("/api/poll", s.handle(s.axiPoll))
		local.Post("/api/poll", s.handle(s.axiPoll))
		local.Post("/api/end", s.handle(jsonCall(s.axiEnd)))
		local.Get("/api/tasks", s.handle(s.listTasks))
		local.Post("/api/tasks", s.handle(jsonCall(s.anyTask)))
	})
	router.Group(func(control chi.Router) {
		control.Use(s.requireControl, s.idle.track)
		control.Post("/api/{key}/poll", s.handle(s.poll))
		control.Post("/api/{key}/ack", s.handle(jsonCall(s.acknowledge)))
		control.Post("/api/{key}/agent-reply", s.handle(jsonCall(s.reply)))
		control.Post("/api/{key}/ask", s.handle(jsonCall(s.ask)))
		control.Post("/api/{key}/run", s.handle(jsonCall(s.run)))
		control.Post("/api/{key}/snapshot", s.handle(jsonCall(s.snapshot)))
		control.Post("/api/{key}/agent-end", s.handle(s.end))
		control.Get("/api/{key}/history", s.handle(s.history))
		control.Post("/api/{key}/agent-changes", s.handle(jsonCall(s.agentChanges)))
		control.Post("/api/handoffs", s.handle(jsonCall(s.collect)))
	})

	router.Get("/inbox", s.withInbox(queryToken, s.inboxPage))
	router.Get("/api/inbox/events", s.withInbox(socketToken, s.inboxEvents))
	router.Get("/api/inbox/link", s.withInbox(bearerToken, sayValid))
	router.Post("/api/inbox/notes", s.withInbox(bearerToken, jsonCall(s.findNotes)))

	anyLink := func(next linkHandler) http.HandlerFunc { return s.withLink(bearerToken, next) }
	router.Get("/session/{key}", s.withLink(queryToken, s.page))
	router.Get("/api/{key}/events", s.withLink(socketToken, s.events))
	router.Get("/api/{key}/link", anyLink(checkLink))
	router.Post("/api/{key}/phone-link", anyLink(s.phoneLink))
	router.Post("/api/{key}/prompts", anyLink(linkCall(s.post)))
	router.Post("/api/{key}/writes", anyLink(linkCall(s.write)))
	router.Post("/api/{key}/writers", anyLink(s.adoptable))
	router.Post("/api/{key}/loads", anyLink(linkCall(s.claimLoad)))
	router.Post("/api/{key}/changes", anyLink(linkCall(s.changes)))
	router.Post("/api/{key}/sources", anyLink(linkCall(s.sources)))
	router.Post("/api/{key}/files", anyLink(linkCall(s.watchFiles)))
	router.Post("/api/{key}/diagrams", anyLink(linkCall(s.diagrams)))
	router.Get("/api/{key}/libraries", anyLink(s.libraries))
	router.Post("/api/{key}/placements", anyLink(linkCall(s.place)))
	router.Post("/api/{key}/attachments", anyLink(s.upload))
	router.Get("/api/{key}/attachments/{id}", s.withLink(queryToken, s.image))

	// What a tab reports reaches the agent with no name on it, so only the owner's is heard.
	owner := func(next linkHandler) http.HandlerFunc { return anyLink(forOwner(next)) }
	router.Post("/api/{key}/failures", owner(linkCall(s.reportFailures)))
	router.Post("/api/{key}/layout", owner(linkCall(s.reportLayout)))
	router.Post("/api/{key}/script-reports", owner(linkCall(s.reportScript)))
	router.Post("/api/{key}/snapshot-reports", owner(linkCall(s.reportSnapshot)))
	router.Get("/api/{key}/export", owner(s.export))
	router.Post("/api/{key}/export-report", owner(linkCall(s.exportReport)))
	router.Post("/api/{key}/tickets", owner(s.issueTicket))
	router.Post("/api/{key}/tickets/{id}", owner(s.outcome))
	router.Post("/api/{key}/share", owner(onceCall(&s.tickets, s.share)))
	router.Post("/api/{key}/end", owner(s.axiUserEnd))
	router.Get("/api/{key}/agent", owner(s.agentPlan))
	router.Post("/api/{key}/agent-start", owner(onceCall(&s.tickets, s.startTask)))
	router.Post("/api/{key}/task", owner(linkCall(s.reviewTask)))
	router.Post("/api/{key}/handoff", owner(linkCall(s.handOff)))

	router.Get(frame.Prefix+"{token}/*", s.withArtifact(s.artifact))
	router.Head(frame.Prefix+"{token}/*", s.withArtifact(s.artifact))
	router.Get(whiteboardPrefix+"frame/{token}", s.withArtifact(boardFrame))
	router.Options(frame.Prefix+"{token}/*", frame.AllowPreflight)
	return router
}

// jsonCall makes a handler of a function from a JSON body to a JSON answer.
func jsonCall[Request, Result any](call func(*http.Request, Request) (Result, error)) handler {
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
func linkCall[Request, Result any](call func(service.Access, Request) (Result, error)) linkHandler {
	return func(w http.ResponseWriter, r *http.Request, access service.Access) error {
		withAccess := func(_ *http.Request, request Request) (Result, error) { return call(access, request) }
		return jsonCall(withAccess)(w, r)
	}
}
