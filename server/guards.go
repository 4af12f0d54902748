package server

import (
	"cmp"
	"net/http"
	"path/filepath"
	"strings"

	"github.com/go-chi/chi/v5"

	"github.com/lavish-editor/lavish/internal/page/frame"
	"github.com/lavish-editor/lavish/internal/protocol"
	"github.com/lavish-editor/lavish/internal/review"
	"github.com/lavish-editor/lavish/internal/service"
)

// guard runs before every route. The Host check stops DNS rebinding, and the
// Origin check stops other sites and the artifact itself from calling the API.
func (s *server) guard(next http.Handler) http.Handler {
	return s.handle(func(w http.ResponseWriter, r *http.Request) error {
		header := w.Header()
		header.Set("Cache-Control", "no-store")
		header.Set("Referrer-Policy", "no-referrer")
		header.Set("X-Content-Type-Options", "nosniff")
		forArtifact := strings.HasPrefix(r.URL.Path, frame.Prefix)
		if forArtifact {
			frame.SetHeaders(header)
		}
		if err := s.checkHosts(r); err != nil {
			return err
		}
		fromSandbox := forArtifact || strings.HasPrefix(r.URL.Path, whiteboardPrefix)
		origin := originOf(r)
		isExpected := origin == "" || s.isOwnOrigin(origin, r) || fromSandbox && origin == "null"
		if !isExpected {
			return review.Failf(review.CodeForbidden, "requests from another origin are refused")
		}
		next.ServeHTTP(w, r)
		return nil
	})
}

// requireLoopback is for the routes that open paths, make links or stop the server.
func (s *server) requireLoopback(next http.Handler) http.Handler {
	return s.handle(func(w http.ResponseWriter, r *http.Request) error {
		if !s.isDirect(r) {
			return review.Failf(review.CodeForbidden, "only a command on the server's own machine can do that")
		}
		next.ServeHTTP(w, r)
		return nil
	})
}

func (s *server) requireControl(next http.Handler) http.Handler {
	return s.handle(func(w http.ResponseWriter, r *http.Request) error {
		if !s.isDirect(r) && !s.isOverTailnet(r) {
			return review.Failf(review.CodeForbidden,
				"this route answers only on loopback and the tailnet address, and never through a proxy")
		}
		if !protocol.SameSecret(bearerToken(r), s.ControlToken) {
			return review.Failf(review.CodeUnauthorized, "this route needs the control token").
				WithHelp("Send the file control-token from the state folder as `Authorization: Bearer <token>`")
		}
		next.ServeHTTP(w, r)
		return nil
	})
}

type linkHandler func(http.ResponseWriter, *http.Request, service.Access) error

// withLink lets in the holder of one of the review's links.
func (s *server) withLink(token func(*http.Request) string, next linkHandler) http.HandlerFunc {
	return s.handle(func(w http.ResponseWriter, r *http.Request) error {
		if err := refuseTokenInAddress(r); err != nil && token(r) == "" {
			return err
		}
		access, err := s.Service.ByLinkToken(chi.URLParam(r, "key"), token(r))
		if err != nil {
			return err
		}
		defer s.idle.busy()()
		if !access.Link.IsGuest() && r.Method == http.MethodPost {
			access.Link.Name = cmp.Or(s.visitorOf(r), access.Link.Name)
		}
		return s.admit(w, r, access, next)
	})
}

// refuseTokenInAddress explains a call that was put together from a link, with the token left in it.
func refuseTokenInAddress(r *http.Request) error {
	if !strings.HasPrefix(r.URL.Path, "/api/") || queryToken(r) == "" {
		return nil
	}
	return review.Failf(review.CodeUnauthorized, "the link's token goes in a header, not in the address").
		WithHelp("A link ends in `<key>?t=<token>`. Call /api/<key>/... with `Authorization: Bearer <token>`")
}

// withArtifact lets in the holder of a token that reads a review's files.
func (s *server) withArtifact(next linkHandler) http.HandlerFunc {
	return s.handle(func(w http.ResponseWriter, r *http.Request) error {
		access, err := s.Service.ByArtifactToken(chi.URLParam(r, "token"))
		if review.HasCode(err, review.CodeUnauthorized) {
			// One "../" too many puts a file's name where the token was. Only the shape is looked at, so nothing leaks.
			if review.LooksLikeArtifactToken(chi.URLParam(r, "token")) {
				return review.Failf(review.CodeNotFound, "this link is no longer valid")
			}
			return review.Failf(review.CodeNotFound, "that is outside the served folder")
		}
		if err != nil {
			return err
		}
		return s.admit(w, r, access, next)
	})
}

// admit holds a guest to their limits, and keeps this machine's paths out of what they are told.
func (s *server) admit(w http.ResponseWriter, r *http.Request, access service.Access, next linkHandler) error {
	if !access.Link.IsGuest() {
		return next(w, r, access)
	}
	size := r.ContentLength
	if size < 0 {
		size, r.Body = review.MaxBodyBytes, http.MaxBytesReader(w, r.Body, review.MaxBodyBytes)
	}
	if err := s.Service.Admit(access.Link, size); err != nil {
		w.Header().Set("Retry-After", "5")
		return err
	}
	err := next(w, r, access)
	if err == nil {
		return nil
	}
	failure := s.failure(r, err)
	if failure.Code == review.CodeServer {
		return review.Failf(failure.Code, "the server could not do that")
	}
	message := strings.ReplaceAll(failure.Message, access.Review.Root+string(filepath.Separator), "")
	return review.Failf(failure.Code, "%s", message)
}

// forOwner refuses a guest.
func forOwner(next linkHandler) linkHandler {
	return func(w http.ResponseWriter, r *http.Request, access service.Access) error {
		if err := access.Link.RequireOwner("do that"); err != nil {
			return err
		}
		return next(w, r, access)
	}
}

func bearerToken(r *http.Request) string {
	scheme, token, _ := strings.Cut(r.Header.Get("Authorization"), " ")
	if !strings.EqualFold(scheme, "Bearer") {
		return ""
	}
	return strings.TrimSpace(token)
}

func queryToken(r *http.Request) string { return r.URL.Query().Get("t") }

func socketToken(r *http.Request) string {
	for offered := range strings.SplitSeq(r.Header.Get("Sec-WebSocket-Protocol"), ",") {
		if token, found := strings.CutPrefix(strings.TrimSpace(offered), protocol.SocketTokenPrefix); found {
			return token
		}
	}
	return ""
}
