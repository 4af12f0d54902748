package network

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"net"
	"net/netip"
	"slices"
	"time"
)

const resolveTimeout = 500 * time.Millisecond

func (n *Network) serveHost(host string) {
	address, err := resolve(host)
	n.mu.Lock()
	defer n.mu.Unlock()
	if err == nil {
		err = n.listen(address)
	}
	if err != nil {
		n.report(host, fmt.Sprintf("%s is not served: %v", host, err))
		return
	}
	n.addresses[host] = address
	n.report(host, "")
}

func resolve(host string) (netip.Addr, error) {
	ctx, cancel := context.WithTimeout(context.Background(), resolveTimeout)
	defer cancel()
	found, err := net.DefaultResolver.LookupNetIP(ctx, "ip", host)
	if err != nil {
		return netip.Addr{}, errors.New("its name does not resolve")
	}
	first := slices.IndexFunc(found, func(address netip.Addr) bool { return address.Unmap().Is4() })
	return found[max(first, 0)].Unmap(), nil
}

// listen is the only place where an address is bound. It refuses an address that stands for every interface.
func (n *Network) listen(address netip.Addr) error {
	if address.IsUnspecified() {
		return errors.New("it stands for every interface, so name one address")
	}
	if address == loopback || n.listeners[address] != nil {
		return nil
	}
	listener, err := net.Listen("tcp", netip.AddrPortFrom(address, uint16(n.port)).String())
	if failed, ok := errors.AsType[*net.OpError](err); ok {
		return failed.Err
	}
	if err != nil {
		return err
	}
	n.log.Info("listening", "address", listener.Addr())
	n.listeners[address] = listener
	n.serve(listener)
	return nil
}

// release stops listening at an address, unless it was also asked for by name.
func (n *Network) release(address netip.Addr) {
	listener := n.listeners[address]
	isAskedFor := slices.Contains(slices.Collect(maps.Values(n.addresses)), address)
	if listener == nil || isAskedFor {
		return
	}
	n.log.Info("no longer listening", "address", listener.Addr())
	_ = listener.Close()
	delete(n.listeners, address)
}

// report records a problem, and logs it the first time. An empty problem clears the subject's earlier one.
func (n *Network) report(subject, problem string) {
	if problem == "" {
		delete(n.problems, subject)
	} else if n.problems[subject] != problem {
		n.problems[subject] = problem
		n.log.Warn(problem)
	}
}
