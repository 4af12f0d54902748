package server

import (
	"cmp"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/lavish-editor/lavish/internal/network/qr"
	"github.com/lavish-editor/lavish/internal/protocol"
	"github.com/lavish-editor/lavish/internal/review"
	"github.com/lavish-editor/lavish/internal/service"
)

// linksTo brings the addresses up to date, and returns those of a path.
func (s *server) linksTo(path string, asked protocol.Reach) protocol.Links {
	s.network.Refresh(asked)
	base, warning := s.network.Base(asked)
	return protocol.Links{URL: base + path, LocalURL: protocol.LocalBase(s.Config.Port) + path, NetworkWarning: warning}
}

// longestInviteMS keeps a link's lifetime from overflowing a time.Duration.
const longestInviteMS = 1 << 42

// invite makes, prolongs or revokes the link that is named, if any, and lists the guests' links that work.
func (s *server) invite(r *http.Request, request protocol.InviteRequest) (result protocol.InviteResult, err error) {
	key := s.keyIn(r)
	switch {
	case request.Revoke:
		err = s.Service.Revoke(key, request.Name)
	case request.Name != "":
		result, err = s.inviteGuest(key, request)
	}
	if err != nil {
		return result, err
	}
	guests, err := s.Service.Guests(key)
	result.Invites = []protocol.Invite{}
	for _, link := range guests {
		s.network.Allow(link.Base)
		result.Invites = append(result.Invites, protocol.Invite{
			Name:      link.Name,
			URL:       protocol.Link(link.Base, link.Key, link.Token),
			ExpiresAt: link.ExpiresAt.UTC().Format(time.RFC3339),
		})
	}
	return result, err
}

func (s *server) inviteGuest(key string, request protocol.InviteRequest) (protocol.InviteResult, error) {
	request.BaseURL = cmp.Or(request.BaseURL, s.baseInUse(key, request.Name))
	base, result, err := s.baseForGuest(request)
	if err != nil {
		return result, err
	}
	lasts := time.Duration(min(request.ExpiresMS, longestInviteMS)) * time.Millisecond
	asked := review.Invitation{Name: request.Name, Lasts: lasts, AtLeast: request.AtLeast, Base: base}
	return result, s.Service.Invite(key, asked)
}

// baseInUse returns the tunnel or proxy through which a guest comes already, so that prolonging their link does not
// move it.
func (s *server) baseInUse(key, name string) string {
	// If this fails, so does the invitation itself.
	guests, _ := s.Service.Guests(key)
	at := review.FindGuest(guests, name)
	ownBases := []string{protocol.LocalBase(s.Config.Port), s.linkBase(), s.network.Front().URL}
	if at < 0 || slices.Contains(ownBases, guests[at].Base) {
		return ""
	}
	return guests[at].Base
}

// baseForGuest chooses the widest address there is.
func (s *server) baseForGuest(request protocol.InviteRequest) (base string, about protocol.InviteResult, err error) {
	own := s.linksTo("", request.Reach)
	switch front := s.network.Front(); {
	case request.BaseURL != "":
		base, err = protocol.ParseBase("--base-url", request.BaseURL)
		about.Audience = "whoever reaches " + base
	case front.Public:
		base, about.Audience = front.URL, "anyone on the internet, through Tailscale Funnel"
	case front.URL != "":
		base, about.Audience = front.URL, "your tailnet, through Tailscale Serve"
	case protocol.IsLocal(own.URL):
		base, about.Audience, about.NetworkWarning = own.URL, "this machine only", own.NetworkWarning
	default:
		base, about.Audience = own.URL, "whoever reaches "+own.URL
	}
	return base, about, err
}

// phoneLink gives the caller's own link at an address that another device can reach.
func (s *server) phoneLink(w http.ResponseWriter, r *http.Request, access service.Access) error {
	link, base := protocol.PhoneLink{}, access.Link.Base
	if !access.Link.IsGuest() {
		own := s.linksTo("", protocol.Reach{})
		base, link.Warning = own.URL, own.NetworkWarning
		if protocol.IsLocal(base) {
			base = cmp.Or(s.network.Front().URL, base)
		}
	}
	// The guard has seen that the origin is one of ours.
	if origin := r.Header.Get("Origin"); protocol.IsLocal(base) && strings.HasPrefix(origin, "http") {
		base = origin
	}
	if !protocol.IsLocal(base) {
		link.URL = protocol.Link(base, access.Link.Key, access.Link.Token)
		link.Code = qr.Rows(link.URL)
	}
	return respond(w, link)
}
