package server

import (
	"cmp"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strings"

	"github.com/lavish-editor/lavish/internal/config"
	"github.com/lavish-editor/lavish/internal/protocol"
	"github.com/lavish-editor/lavish/internal/review"
)

// This file works out where a request came from.

var proxyHeaders = []string{
	"Forwarded", "Via", "X-Forwarded-For", "X-Forwarded-Host", "X-Forwarded-Proto", "X-Forwarded-Server", "X-Real-Ip",
	"Cf-Connecting-Ip", "Tailscale-User-Login", "Tailscale-Funnel-Request",
}

// isProxied goes by the marks that proxies leave. One of them is HTTP/1.0, which nginx speaks unless told otherwise.
func isProxied(r *http.Request) bool {
	hasHeader := func(name string) bool { return r.Header[name] != nil }
	return !r.ProtoAtLeast(1, 1) || slices.ContainsFunc(proxyHeaders, hasHeader)
}

// endsOf returns the two addresses of the request's connection.
func endsOf(r *http.Request) (local, remote netip.Addr) {
	if address, ok := r.Context().Value(http.LocalAddrContextKey).(*net.TCPAddr); ok {
		local = address.AddrPort().Addr().Unmap()
	}
	// net/http wrote the address, so it parses.
	peer, _ := netip.ParseAddrPort(r.RemoteAddr)
	return local, peer.Addr().Unmap()
}

// isDirect reports whether the request came over loopback and through no proxy.
func (s *server) isDirect(r *http.Request) bool {
	local, _ := endsOf(r)
	if !local.IsLoopback() || s.network.IsTailnet(local) {
		return false
	}
	return protocol.IsLoopback(config.HostName(r.Host)) && !isProxied(r)
}

// isOverTailnet reports whether the request came straight to the tailnet address.
func (s *server) isOverTailnet(r *http.Request) bool {
	local, _ := endsOf(r)
	return s.network.IsTailnet(local) && !isProxied(r)
}

// isFromThisMachine reports whether the request is direct, or came from this machine to another of its own addresses.
func (s *server) isFromThisMachine(r *http.Request) bool {
	if s.isDirect(r) {
		return true
	}
	local, remote := endsOf(r)
	return local == remote && !local.IsLoopback() && !isProxied(r)
}

// visitorOf returns the name of another person of the tailnet who made the request, or "". It trusts the headers of
// Tailscale Serve, since whoever can forge them holds the link already.
func (s *server) visitorOf(r *http.Request) string {
	local, remote := endsOf(r)
	if s.isOverTailnet(r) {
		return s.network.Visitor(remote)
	}
	cameThroughServe := local.IsLoopback() && r.Header.Get("Tailscale-User-Login") != ""
	if !cameThroughServe {
		return ""
	}
	client, err := netip.ParseAddr(r.Header.Get("X-Forwarded-For"))
	if err != nil {
		return ""
	}
	return s.network.Visitor(client)
}

// hostOf is the host that the browser asked for.
func hostOf(r *http.Request) string {
	forwarded, _, _ := strings.Cut(r.Header.Get("X-Forwarded-Host"), ",")
	return strings.ToLower(cmp.Or(strings.TrimSpace(forwarded), r.Host))
}

// checkHosts refuses a host that this server does not answer to. It also refuses one that could not stand in a header,
// since a page's policy names its host.
func (s *server) checkHosts(r *http.Request) error {
	for _, host := range []string{r.Host, hostOf(r)} {
		isPlain := strings.Trim(strings.ToLower(host), "abcdefghijklmnopqrstuvwxyz0123456789.-_:[]") == ""
		if !isPlain || !s.network.Answers(config.HostName(host)) {
			return review.Failf(review.CodeForbidden, "this server does not answer to the host %q", host).
				WithHelp("Use the link that `lavish <file>` prints, or list a proxy's host in LAVISH_AXI_ALLOWED_HOSTS")
		}
	}
	return nil
}

// originOf returns the address of the page that made the request. It ignores the referrer of a read, since a link may
// be followed from anywhere.
func originOf(r *http.Request) string {
	if origin := r.Header.Get("Origin"); origin != "" {
		return origin
	}
	if r.Method == http.MethodGet || r.Method == http.MethodHead {
		return ""
	}
	return r.Header.Get("Referer")
}

// isOwnOrigin reports whether address is of a page that this server served. It does not compare schemes, since a proxy
// may not pass the scheme on.
func (s *server) isOwnOrigin(address string, r *http.Request) bool {
	origin, err := url.Parse(strings.ToLower(address))
	if err != nil || origin.Scheme != "http" && origin.Scheme != "https" {
		return false
	}
	host, name := hostOf(r), origin.Hostname()
	if origin.Host == host {
		return true
	}
	// A proxy may drop the port. On loopback, another port is another program.
	if name == host && !protocol.IsLoopback(name) {
		return true
	}
	// A known proxy on this machine may drop the host too.
	local, _ := endsOf(r)
	return local.IsLoopback() && protocol.IsLoopback(config.HostName(host)) && s.network.IsProxy(name)
}
