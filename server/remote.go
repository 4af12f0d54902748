package server

import (
	"cmp"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/go-chi/chi/v5"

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

func (s *server) invite(r *http.Request, request protocol.InviteRequest) (result protocol.InviteResult, err error) {
	if request.Name != "" && !request.Revoke {
		request.BaseURL = cmp.Or(request.BaseURL, s.baseInUse(chi.URLParam(r, "key"), request.Name))
		if request.BaseURL, result, err = s.baseForGuest(request); err != nil {
			return result, err
		}
	}
	guests, err := s.Service.Invite(chi.URLParam(r, "key"), request)
	result.Invites = []protocol.Invite{}
	for _, link := range guests {
		s.network.Allow(link.Base)
		result.Invites = append(result.Invites, protocol.Invite{
			Name: link.Name, URL: protocol.Link(link.Base, link.Key, link.Token), ExpiresAt: link.ExpiresAt.UTC().Format(time.RFC3339),
		})
	}
	return result, err
}

// baseInUse returns the tunnel or proxy through which a guest comes already, so that prolonging their link does not move it.
func (s *server) baseInUse(key, name string) string {
	guests, _ := s.Service.Invite(key, protocol.InviteRequest{}) // the invitation itself fails in the same way
	own, _ := s.network.Base(protocol.Reach{})
	if at := review.FindGuest(guests, name); at >= 0 && !slices.Contains([]string{protocol.LocalBase(s.Config.Port), own, s.network.Front().URL}, guests[at].Base) {
		return guests[at].Base
	}
	return ""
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
