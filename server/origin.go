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
	return !r.ProtoAtLeast(1, 1) || slices.ContainsFunc(proxyHeaders, func(name string) bool { return r.Header[name] != nil })
}

// endsOf returns the two addresses of the request's connection.
func endsOf(r *http.Request) (local, remote netip.Addr) {
	if address, ok := r.Context().Value(http.LocalAddrContextKey).(*net.TCPAddr); ok {
		local = address.AddrPort().Addr().Unmap()
	}
	peer, _ := netip.ParseAddrPort(r.RemoteAddr) // the server wrote it
	return local, peer.Addr().Unmap()
}

// isDirect reports whether the request came over loopback and through no proxy.
func (s *server) isDirect(r *http.Request) bool {
	local, _ := endsOf(r)
	return local.IsLoopback() && !s.network.IsTailnet(local) && protocol.IsLoopback(config.HostName(r.Host)) && !isProxied(r)
}

// isOverTailnet reports whether the request came straight to the tailnet address.
func (s *server) isOverTailnet(r *http.Request) bool {
	local, _ := endsOf(r)
	return s.network.IsTailnet(local) && !isProxied(r)
}

func (s *server) isFromThisMachine(r *http.Request) bool {
	local, remote := endsOf(r)
	return s.isDirect(r) || local == remote && !local.IsLoopback() && !isProxied(r)
}

// visitorOf names another person of the tailnet. Whoever can forge Serve's headers holds the link already.
func (s *server) visitorOf(r *http.Request) string {
	local, remote := endsOf(r)
	if s.isOverTailnet(r) {
		return s.network.Visitor(remote)
	} else if behind, err := netip.ParseAddr(r.Header.Get("X-Forwarded-For")); err == nil && local.IsLoopback() && r.Header.Get("Tailscale-User-Login") != "" {
		return s.network.Visitor(behind)
	}
	return ""
}

// hostOf is the host that the browser asked for.
func hostOf(r *http.Request) string {
	forwarded, _, _ := strings.Cut(r.Header.Get("X-Forwarded-Host"), ",")
	return strings.ToLower(cmp.Or(strings.TrimSpace(forwarded), r.Host))
}

// checkHosts also keeps out what could not stand in a header, since a page's policy names its host.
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

// originOf ignores the referrer of a read, since a link may be followed from anywhere.
func originOf(r *http.Request) string {
	if origin := r.Header.Get("Origin"); origin != "" || r.Method == http.MethodGet || r.Method == http.MethodHead {
		return origin
	}
	return r.Header.Get("Referer")
}

// isOwnOrigin leaves the scheme out, which a proxy may not pass on. Nor may it pass on the port, or the host at all.
func (s *server) isOwnOrigin(address string, r *http.Request) bool {
	origin, err := url.Parse(strings.ToLower(address))
	if err != nil || origin.Scheme != "http" && origin.Scheme != "https" {
		return false
	}
	host, name := hostOf(r), origin.Hostname()
	local, _ := endsOf(r)
	return origin.Host == host || name == host && !protocol.IsLoopback(name) ||
		local.IsLoopback() && protocol.IsLoopback(config.HostName(host)) && s.network.IsProxy(name)
}
