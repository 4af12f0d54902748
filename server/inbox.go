package server

import (
	"context"
	"net/http"
	"slices"
	"time"

	"github.com/coder/websocket"

	"github.com/lavish-editor/lavish/chrome"
	"github.com/lavish-editor/lavish/internal/hub"
	"github.com/lavish-editor/lavish/internal/protocol"
	"github.com/lavish-editor/lavish/internal/review"
)

// inboxPace is the least time between two lists, since every keystroke in a review changes it.
const inboxPace = 300 * time.Millisecond

func (s *server) inboxLinks(_ *http.Request, asked protocol.Reach) (protocol.Links, error) {
	// Even with no open review, the browser must find a server.
	time.AfterFunc(time.Minute, s.idle.busy())
	return s.linksTo("/inbox?t="+s.InboxToken, asked), nil
}

func (s *server) withInbox(token func(*http.Request) string, next handler) http.HandlerFunc {
	return s.handle(func(w http.ResponseWriter, r *http.Request) error {
		if !protocol.SameSecret(token(r), s.InboxToken) {
			return review.Failf(review.CodeUnauthorized, "this link is incomplete or no longer valid").
				WithHelp("Run `lavish inbox` to get the link")
		}
		defer s.idle.busy()()
		return next(w, r)
	})
}

func (s *server) inboxPage(w http.ResponseWriter, r *http.Request) error {
	setPagePolicy(w, r)
	return chrome.RenderInbox(w, "/assets/"+s.assets.hash())
}

func (s *server) inboxEvents(w http.ResponseWriter, r *http.Request) error {
	return s.withSocket(w, r, func(socket *websocket.Conn) {
		inbox := s.hub.OpenInbox()
		defer inbox.Close()
		ctx := socket.CloseRead(r.Context())
		var sent []protocol.InboxRow
		for ctx.Err() == nil {
			rows, err := inbox.Rows()
			if err != nil {
				return
			}
			if sent == nil || !slices.Equal(rows, sent) {
				if err := send(ctx, socket, protocol.InboxMessage{Reviews: rows}, sendTimeout); err != nil {
					return
				}
				sent = rows
			}
			awaitInboxChange(ctx, inbox)
		}
	})
}

func awaitInboxChange(ctx context.Context, inbox *hub.Inbox) {
	select {
	case <-inbox.Changed():
	case <-time.After(pingPace):
		// An agent stops counting as working with no commit to say so.
		return
	case <-ctx.Done():
	}
	select {
	case <-time.After(inboxPace):
	case <-ctx.Done():
	}
}
