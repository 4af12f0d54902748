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
	tailscaleProblem = " tailscale" // no host has this name
	// A daemon that works answers in a few milliseconds. One that has kept us waiting is not waited for again until it answers.
	shortPatience = 150 * time.Millisecond
	longPatience  = 3 * time.Second
	rememberFor   = time.Minute
)

// lookup is the question to the daemon that is under way, if any.
type lookup struct {
	done   chan struct{}
	isSlow bool
}

// lookForTailscale asks in the background, and returns how to wait a moment for the answer.
func (n *Network) lookForTailscale() (await func()) {
	n.mu.Lock()
	defer n.mu.Unlock()
	if n.lookup.done == nil {
		n.lookup.done = make(chan struct{})
		go n.askTailscale()
	}
	begun, patience := n.lookup, time.After(shortPatience)
	return func() {
		if begun.isSlow {
			return
		}
		select {
		case <-begun.done:
		case <-patience:
			n.mu.Lock()
			defer n.mu.Unlock()
			if n.lookup.isSlow = n.lookup.done != nil; n.lookup.isSlow && n.asked.Automatic && !n.servesTailnet() {
				n.report(tailscaleProblem, "Tailscale has not answered, so there is no phone access yet")
			}
		}
	}
}

func (n *Network) askTailscale() {
	ctx, cancel := context.WithTimeout(context.Background(), longPatience)
	defer cancel()
	status, err := n.tailscale.Status(ctx, n.port)
	n.mu.Lock()
	defer n.mu.Unlock()
	close(n.lookup.done)
	if n.lookup = (lookup{isSlow: err != nil}); err != nil {
		return // what it said last may still hold
	}
	if status.Address != n.status.Address || status.Name == "" {
		n.release(n.status.Address)
	}
	n.status = status
	problem := ""
	if !n.asked.Automatic || !status.Address.IsValid() {
		n.release(status.Address)
	} else if status.Name == "" {
		problem = "Tailscale is running without MagicDNS, so there is no phone access"
	} else if err := n.listen(status.Address); err != nil {
		problem = fmt.Sprintf("The Tailscale address %s is not served, so there is no phone access yet: %v", status.Address, err)
	}
	n.report(tailscaleProblem, problem)
}

func (n *Network) servesTailnet() bool {
	return n.status.Name != "" && n.listeners[n.status.Address] != nil
}

// IsTailnet reports whether an address of this machine's is its one on the tailnet.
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
// It asks even a daemon that has been slow, or a busy moment would put the owner's name on their note.
func (n *Network) Visitor(address netip.Addr) string {
	n.mu.Lock()
	known, status := n.visitors[address], n.status
	n.mu.Unlock()
	if time.Now().Before(known.until) || !status.Address.IsValid() {
		return known.name
	}
	ctx, cancel := context.WithTimeout(context.Background(), longPatience)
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
	n.visitors[address] = visitor{known.name, time.Now().Add(rememberFor)}
	return known.name
}
