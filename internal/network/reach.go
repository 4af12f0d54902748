// Package network decides where the server listens besides 127.0.0.1, which names it answers to, and which
// address a link gets.
package network

import (
	"context"
	"log/slog"
	"maps"
	"net"
	"net/netip"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/lavish-editor/lavish/internal/network/tailnet"
	"github.com/lavish-editor/lavish/internal/protocol"
)

// refreshInterval is how often addresses are checked when no command asks, since they can come and go.
const refreshInterval = 10 * time.Second

var loopback = netip.MustParseAddr("127.0.0.1")

// Network is the server's addresses. It only ever adds to what it has been asked for.
type Network struct {
	port      int
	tailscale *tailnet.Daemon
	log       *slog.Logger
	serve     func(net.Listener)

	mu    sync.Mutex
	asked protocol.Reach
	// addresses has the address of each host that is served, and problems says why the others are not.
	addresses map[string]netip.Addr
	problems  map[string]string
	listeners map[netip.Addr]net.Listener
	// proxied are the hosts of guests' links.
	proxied  map[string]bool
	status   tailnet.Status
	lookup   lookup
	visitors map[netip.Addr]visitor
}

// New returns a Network that passes each listener that it opens to serve, which must close it.
func New(
	port int, asked protocol.Reach, tailscale *tailnet.Daemon, log *slog.Logger, serve func(net.Listener),
) *Network {
	n := &Network{
		port:      port,
		tailscale: tailscale,
		log:       log,
		serve:     serve,
		asked:     protocol.Reach{Automatic: asked.Automatic, LinkHost: asked.LinkHost},
		addresses: map[string]netip.Addr{},
		problems:  map[string]string{},
		listeners: map[netip.Addr]net.Listener{},
		proxied:   map[string]bool{},
		visitors:  map[netip.Addr]visitor{},
	}
	n.asked.Add(asked)
	return n
}

// Run keeps the addresses up to date until ctx ends.
func (n *Network) Run(ctx context.Context) {
	ticks := time.Tick(refreshInterval)
	for {
		n.Refresh(protocol.Reach{})
		select {
		case <-ticks:
		case <-ctx.Done():
			return
		}
	}
}

// Refresh adds what a command's settings ask for, and tries every address that is not served.
func (n *Network) Refresh(asked protocol.Reach) {
	n.mu.Lock()
	n.asked.Add(asked)
	unserved := slices.DeleteFunc(slices.Clone(n.asked.Hosts), n.isServed)
	n.mu.Unlock()
	await := n.lookForTailscale()
	for _, host := range unserved {
		n.serveHost(host)
	}
	await()
}

// Current is what a server that replaces this one must be asked for. It leaves out addresses that are gone.
func (n *Network) Current() protocol.Reach {
	n.mu.Lock()
	defer n.mu.Unlock()
	current := n.asked
	current.Hosts = slices.DeleteFunc(slices.Clone(current.Hosts), func(host string) bool { return !n.isServed(host) })
	return current
}

// Base is what links start with, for a command with these settings. The warning says what could not be served.
func (n *Network) Base(asked protocol.Reach) (base, warning string) {
	n.mu.Lock()
	defer n.mu.Unlock()
	var warnings []string
	for _, subject := range slices.Sorted(maps.Keys(n.problems)) {
		if subject != tailscaleProblem || len(asked.Hosts) == 0 {
			warnings = append(warnings, n.problems[subject])
		}
	}
	host, wanted := loopback.String(), slices.Concat(asked.Hosts, n.asked.Hosts)
	switch {
	case len(asked.Hosts) == 0 && n.servesTailnet():
		host = n.status.Name
	case asked.LinkHost != "":
		host = asked.LinkHost
	case n.asked.LinkHost != "":
		host = n.asked.LinkHost
	case len(wanted) > 0 && n.isServed(wanted[0]):
		host = wanted[0]
	}
	return "http://" + net.JoinHostPort(host, strconv.Itoa(n.port)), strings.Join(warnings, ". ")
}

// Allow makes the server answer to the host of a proxy's address.
func (n *Network) Allow(base string) {
	n.mu.Lock()
	defer n.mu.Unlock()
	if name := hostOf(base); name != "" && !protocol.IsLoopback(name) && !n.isOwn(name) {
		n.proxied[name] = true
	}
}

// Answers reports whether requests may name a host, which has no port.
func (n *Network) Answers(name string) bool {
	if protocol.IsLoopback(name) || n.IsProxy(name) {
		return true
	}
	n.mu.Lock()
	defer n.mu.Unlock()
	return n.isOwn(name) || n.isAllowed(name)
}

// isAllowed reports whether the settings name a host, or allow every host.
func (n *Network) isAllowed(name string) bool {
	if name == "" {
		return false
	}
	return name == n.asked.LinkHost || slices.Contains(n.asked.Allowed, name) || slices.Contains(n.asked.Allowed, "*")
}

// IsProxy reports whether a host is known to be a proxy in front of this server.
func (n *Network) IsProxy(name string) bool {
	n.mu.Lock()
	defer n.mu.Unlock()
	isListed := slices.Contains(n.asked.Allowed, name) && !protocol.IsLoopback(name)
	isFront := slices.ContainsFunc(n.status.Fronts, func(front tailnet.Front) bool { return hostOf(front.URL) == name })
	return n.proxied[name] || isListed || isFront
}

func (n *Network) isServed(host string) bool { return n.addresses[host].IsValid() }

// isOwn reports whether the server itself listens at a host.
func (n *Network) isOwn(name string) bool {
	address, _ := netip.ParseAddr(name) // A name gives the invalid address, at which nothing listens.
	isTailnetName := name == n.status.Name && n.servesTailnet()
	return n.isServed(name) || n.listeners[address] != nil || isTailnetName
}

func hostOf(base string) string {
	parsed, err := url.Parse(base)
	if err != nil {
		return ""
	}
	return strings.ToLower(parsed.Hostname())
}
