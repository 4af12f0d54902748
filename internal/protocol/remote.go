package protocol

import (
	"fmt"
	"net/netip"
	"net/url"
	"slices"
	"strings"

	"github.com/lavish-editor/lavish/internal/review"
)

// This file holds what commands say to the server about addresses, guests and upgrades.

// Reach is where a server is asked to be reachable.
type Reach struct {
	// Automatic adds the tailnet address. Only the command that starts the server decides that.
	Automatic bool     `json:"automatic,omitempty"`
	Hosts     []string `json:"hosts,omitempty"`
	LinkHost  string   `json:"link_host,omitempty"`
	Allowed   []string `json:"allowed_hosts,omitempty"`
}

// Add takes on another's hosts.
func (r *Reach) Add(other Reach) {
	r.Hosts, r.Allowed = union(r.Hosts, other.Hosts), union(r.Allowed, other.Allowed)
	if other.LinkHost != "" && other.LinkHost != r.LinkHost {
		r.Allowed = union(r.Allowed, []string{other.LinkHost})
	}
}

func union(list, more []string) []string {
	for _, each := range more {
		if !slices.Contains(list, each) {
			list = append(slices.Clip(list), each)
		}
	}
	return list
}

// IsLoopback reports whether a host, without its port, can only mean this machine.
func IsLoopback(name string) bool {
	address, err := netip.ParseAddr(name)
	return strings.EqualFold(name, "localhost") || err == nil && address.IsLoopback()
}

// IsLocal reports whether an address works on this machine only.
func IsLocal(address string) bool {
	parsed, err := url.Parse(address)
	return err == nil && IsLoopback(parsed.Hostname())
}

// LocalBase is what links start with on this machine.
func LocalBase(port int) string { return fmt.Sprintf("http://127.0.0.1:%d", port) }

// ParseBase reads the address of a server, or of a proxy in front of one, that the named flag or setting gives.
func ParseBase(name, address string) (string, error) {
	parsed, err := url.Parse(address)
	if err != nil || parsed.Scheme != "http" && parsed.Scheme != "https" || parsed.Hostname() == "" {
		return "", review.Failf(review.CodeValidation,
			"%s must be an address such as https://review.example.com, not %q", name, address)
	}
	if strings.Trim(parsed.Path, "/") != "" || parsed.RawQuery != "" || parsed.User != nil {
		return "", review.Failf(review.CodeValidation,
			"%s must be a scheme and a host alone: Lavish cannot be served under a path", name)
	}
	return parsed.Scheme + "://" + strings.ToLower(parsed.Host), nil
}

// ShutdownRequest is the body of POST /shutdown, which may have none.
type ShutdownRequest struct {
	Reason StopReason `json:"reason,omitempty"`
	// ReloadKey is the review whose pages are to reload once the next server answers.
	ReloadKey string `json:"reload_key,omitempty"`
}

// InviteRequest is the body of POST /api/<key>/invites. With no name it changes nothing.
type InviteRequest struct {
	Name      string `json:"name,omitempty"`
	Revoke    bool   `json:"revoke,omitempty"`
	ExpiresMS int64  `json:"expires_ms,omitempty"`
	// AtLeast leaves a link that lasts longer as it is.
	AtLeast bool   `json:"at_least,omitempty"`
	BaseURL string `json:"base_url,omitempty"`
	Reach   Reach  `json:"reach,omitzero"`
}

// Invite is a guest's link.
type Invite struct {
	Name      string `json:"name"`
	URL       string `json:"url"`
	ExpiresAt string `json:"expires_at"`
}

// InviteResult lists the links that work. Audience says who can reach the one that was just made.
type InviteResult struct {
	Invites        []Invite `json:"invites"`
	Audience       string   `json:"audience,omitempty"`
	NetworkWarning string   `json:"network_warning,omitempty"`
}

// Links are two addresses of one page: the widest that the server has, and one for this machine.
type Links struct {
	URL            string `json:"url"`
	LocalURL       string `json:"local_url"`
	NetworkWarning string `json:"network_warning,omitempty"`
}
