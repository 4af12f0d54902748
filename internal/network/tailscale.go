package network

import (
	"context"
	"fmt"
	"net/netip"
	"time"

	"github.com/lavish-editor/lavish/internal/network/tailnet"
	"github.com/lavish-editor/lavish/internal/review"
)

const (
	// tailscaleProblem is the subject of problems with Tailscale. No host has this name.
	tailscaleProblem = " tailscale"
	// commandWait is how long a command waits for the daemon, which takes a few milliseconds when it works.
	// After one such wait, commands do not wait again until the daemon has answered.
	commandWait = 150 * time.Millisecond
	// daemonTimeout bounds each request to the daemon.
	daemonTimeout = 3 * time.Second
	// visitorLifetime is how long a visitor's name is remembered.
	visitorLifetime = time.Minute
)

// lookup is the request to the daemon that is under way, if any.
type lookup struct {
	done   chan struct{}
	isSlow bool
}

// lookForTailscale asks in the background, and returns a function that waits a moment for the answer.
func (n *Network) lookForTailscale() (await func()) {
	n.mu.Lock()
	defer n.mu.Unlock()
	if n.lookup.done == nil {
		n.lookup.done = make(chan struct{})
		go n.askTailscale()
	}
	begun := n.lookup
	timeout := time.After(commandWait)
	return func() {
		if begun.isSlow {
			return
		}
		select {
		case <-begun.done:
		case <-timeout:
			n.mu.Lock()
			defer n.mu.Unlock()
			n.lookup.isSlow = n.lookup.done != nil
			if n.lookup.isSlow && n.asked.Automatic && !n.servesTailnet() {
				n.report(tailscaleProblem, "Tailscale has not answered, so there is no phone access yet")
			}
		}
	}
}

func (n *Network) askTailscale() {
	ctx, cancel := context.WithTimeout(context.Background(), daemonTimeout)
	defer cancel()
	status, err := n.tailscale.Status(ctx, n.port)
	n.mu.Lock()
	defer n.mu.Unlock()
	close(n.lookup.done)
	n.lookup = lookup{isSlow: err != nil}
	if err != nil {
		return // The last status may still be true.
	}
	if status.Address != n.status.Address || status.Name == "" {
		n.release(n.status.Address)
	}
	n.status = status
	n.report(tailscaleProblem, n.serveTailnet())
}

// serveTailnet listens at the tailnet address if that is wanted, and returns what prevents it, or "".
func (n *Network) serveTailnet() (problem string) {
	address := n.status.Address
	if !n.asked.Automatic || !address.IsValid() {
		n.release(address)
		return ""
	}
	if n.status.Name == "" {
		return "Tailscale is running without MagicDNS, so there is no phone access"
	}
	if err := n.listen(address); err != nil {
		return fmt.Sprintf("The Tailscale address %s is not served, so there is no phone access yet: %v", address, err)
	}
	return ""
}

func (n *Network) servesTailnet() bool {
	return n.status.Name != "" && n.listeners[n.status.Address] != nil
}

// IsTailnet reports whether a local address is this machine's address on the tailnet.
func (n *Network) IsTailnet(local netip.Addr) bool {
	n.mu.Lock()
	defer n.mu.Unlock()
	return local.IsValid() && local == n.status.Address
}

// Front returns the Funnel or Serve address that leads here, if there is one.
func (n *Network) Front() (front tailnet.Front) {
	n.mu.Lock()
	defer n.mu.Unlock()
	if len(n.status.Fronts) > 0 {
		front = n.status.Fronts[0]
	}
	return front
}

type visitor struct {
	name  string
	until time.Time
}

// Visitor names the person at a tailnet address, unless that is this machine's owner.
// It asks even a daemon that has been slow, because otherwise the visitor's note would pass as the owner's.
func (n *Network) Visitor(address netip.Addr) string {
	n.mu.Lock()
	known, status := n.visitors[address], n.status
	n.mu.Unlock()
	if time.Now().Before(known.until) || !status.Address.IsValid() {
		return known.name
	}
	ctx, cancel := context.WithTimeout(context.Background(), daemonTimeout)
	defer cancel()
	name, login := n.tailscale.Visitor(ctx, address, status.Owner)
	if name != "" && review.CheckAuthor(name) != nil {
		name = login
	}
	if ctx.Err() == nil {
		known.name = name
	}
	n.mu.Lock()
	defer n.mu.Unlock()
	if len(n.visitors) > 1000 {
		clear(n.visitors)
	}
	n.visitors[address] = visitor{known.name, time.Now().Add(visitorLifetime)}
	return known.name
}
