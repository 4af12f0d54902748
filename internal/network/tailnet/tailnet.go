// Package tailnet asks this machine's Tailscale daemon where it can be reached, and by whom.
package tailnet

import (
	"cmp"
	"context"
	"net"
	"net/netip"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"tailscale.com/client/local"
	"tailscale.com/paths"
	"tailscale.com/tailcfg"
)

// Off is the socket setting that keeps Lavish from asking.
const Off = "off"

// Daemon is the local Tailscale daemon, which may not be there.
type Daemon struct {
	client local.Client
	// signs are paths that show that Tailscale is installed. The daemon is asked only if one of them exists.
	signs []string
}

// New returns the daemon at a socket, or for "" the system's.
func New(socket string) *Daemon {
	d := &Daemon{}
	switch {
	case socket == Off:
	case socket == "" && runtime.GOOS == "darwin":
		d.signs = []string{"/Applications/Tailscale.app", "/Library/Tailscale", paths.DefaultTailscaledSocket()}
	case socket == "" && runtime.GOOS == "windows":
		d.signs = []string{filepath.Join(os.Getenv("ProgramFiles"), "Tailscale")}
	default:
		socket = cmp.Or(socket, paths.DefaultTailscaledSocket())
		d.signs, d.client.OmitAuth = []string{socket}, true
		// The library's own dialer keeps trying for seconds.
		d.client.Dial = func(ctx context.Context, _, _ string) (net.Conn, error) {
			return new(net.Dialer).DialContext(ctx, "unix", socket)
		}
	}
	return d
}

// Status is what the daemon says of this machine. It is zero if the daemon is absent or down.
type Status struct {
	Address netip.Addr
	// Name is empty without MagicDNS.
	Name  string
	Owner tailcfg.UserID
	// Fronts are the Funnel and Serve addresses that lead to our port, public ones first.
	Fronts []Front
}

// Status fails only if the daemon did not answer in time.
func (d *Daemon) Status(ctx context.Context, port int) (status Status, err error) {
	if !slices.ContainsFunc(d.signs, exists) {
		return status, nil
	}
	answer, err := d.client.StatusWithoutPeers(ctx)
	if err != nil || answer.BackendState != "Running" || answer.Self == nil {
		return status, ctx.Err()
	}
	at := slices.IndexFunc(answer.TailscaleIPs, netip.Addr.Is4)
	if at >= 0 && !answer.TailscaleIPs[at].IsUnspecified() {
		status.Address = answer.TailscaleIPs[at]
	}
	status.Owner = answer.Self.UserID
	if answer.CurrentTailnet != nil && answer.CurrentTailnet.MagicDNSEnabled {
		status.Name = strings.ToLower(strings.TrimSuffix(answer.Self.DNSName, "."))
	}
	if served, err := d.client.GetServeConfig(ctx); err == nil {
		status.Fronts = frontsOf(served, port)
	}
	return status, nil
}

// Visitor names the person at an address, or returns "" for the owner and for someone unknown.
func (d *Daemon) Visitor(ctx context.Context, address netip.Addr, owner tailcfg.UserID) (name, login string) {
	who, err := d.client.WhoIs(ctx, address.String())
	switch {
	case err != nil || who.Node == nil || who.UserProfile == nil:
		return "", ""
	case who.Node.IsTagged():
		device, _, _ := strings.Cut(who.Node.Name, ".")
		return device, who.Node.Name
	case who.UserProfile.ID == owner:
		return "", ""
	}
	return cmp.Or(who.UserProfile.DisplayName, who.UserProfile.LoginName), who.UserProfile.LoginName
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}
