package server

import (
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strings"

	"github.com/go-chi/chi/v5"

	"github.com/lavish-editor/lavish/internal/protocol"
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
		forArtifact := strings.HasPrefix(r.URL.Path, artifactPrefix)
		if forArtifact {
			header.Set("Content-Security-Policy", "sandbox "+protocol.Sandbox)
			header.Set("Access-Control-Allow-Origin", "*")
		}
		if !isLoopbackHost(r.Host) {
			return protocol.Failf(protocol.CodeForbidden, "this server does not answer to the host %q", r.Host).
				WithHelp("Use the link that `lavish <file>` prints")
		}
		fromSandbox := forArtifact || strings.HasPrefix(r.URL.Path, whiteboardPrefix)
		if origin := originOf(r); origin != "" && !isOrigin(origin, r.Host) && (!fromSandbox || origin != "null") {
			return protocol.Failf(protocol.CodeForbidden, "requests from another origin are refused")
		}
		next.ServeHTTP(w, r)
		return nil
	})
}

func isLoopbackHost(host string) bool {
	name := (&url.URL{Host: host}).Hostname()
	address, err := netip.ParseAddr(name)
	return strings.EqualFold(name, "localhost") || err == nil && address.IsLoopback()
}

// originOf ignores the referrer of a read, since a link may be followed from anywhere.
func originOf(r *http.Request) string {
	if origin := r.Header.Get("Origin"); origin != "" || r.Method == http.MethodGet || r.Method == http.MethodHead {
		return origin
	}
	return r.Header.Get("Referer")
}

func isOrigin(address, host string) bool {
	parsed, err := url.Parse(address)
	return err == nil && parsed.Scheme == "http" && strings.EqualFold(parsed.Host, host)
}

// isDirect reports whether the request came from this machine and through no proxy.
func isDirect(r *http.Request) bool {
	host, _, _ := net.SplitHostPort(r.RemoteAddr)
	proxied := slices.ContainsFunc([]string{"Forwarded", "Via", "X-Forwarded-For", "X-Forwarded-Host", "X-Forwarded-Proto", "X-Real-Ip"},
		func(name string) bool { return r.Header[name] != nil })
	return net.ParseIP(host).IsLoopback() && !proxied
}

func (s *server) requireControl(next http.Handler) http.Handler {
	return s.handle(func(w http.ResponseWriter, r *http.Request) error {
		if !isDirect(r) {
			return protocol.Failf(protocol.CodeForbidden, "this route does not answer through a proxy")
		}
		if !protocol.SameSecret(bearerToken(r), s.ControlToken) {
			return protocol.Failf(protocol.CodeUnauthorized, "this route needs the control token").
				WithHelp("Send the file control-token from the state folder as `Authorization: Bearer <token>`")
		}
		next.ServeHTTP(w, r)
		return nil
	})
}

// withLink lets in the holder of one of the review's links.
func (s *server) withLink(token func(*http.Request) string, next func(http.ResponseWriter, *http.Request, service.Access) error) http.HandlerFunc {
	return s.handle(func(w http.ResponseWriter, r *http.Request) error {
		access, err := s.Service.ByLinkToken(chi.URLParam(r, "key"), token(r))
		if err != nil {
			return err
		}
		defer s.idle.busy()()
		return next(w, r, access)
	})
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
