package server

import (
	"net/http"
	"slices"
	"time"

	"github.com/coder/websocket"

	"github.com/lavish-editor/lavish/chrome"
	"github.com/lavish-editor/lavish/internal/protocol"
)

// inboxPace is the least time between two lists, since every keystroke in a review changes it.
const inboxPace = 300 * time.Millisecond

func (s *server) inboxLinks(_ *http.Request, asked protocol.Reach) (protocol.Links, error) {
	time.AfterFunc(time.Minute, s.idle.busy()) // even with no open review, the browser must find a server
	return s.linksTo("/inbox?t="+s.InboxToken, asked), nil
}

func (s *server) withInbox(token func(*http.Request) string, next func(http.ResponseWriter, *http.Request) error) http.HandlerFunc {
	return s.handle(func(w http.ResponseWriter, r *http.Request) error {
		if !protocol.SameSecret(token(r), s.InboxToken) {
			return protocol.Failf(protocol.CodeUnauthorized, "this link is incomplete or no longer valid").WithHelp("Run `lavish inbox` to get the link")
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
		inbox := s.Service.OpenInbox()
		defer inbox.Close()
		ctx, again := socket.CloseRead(r.Context()), time.Tick(pingPace)
		for sent := []protocol.InboxRow(nil); ; {
			rows, err := inbox.Rows()
			if err == nil && (sent == nil || !slices.Equal(rows, sent)) {
				sent, err = rows, send(ctx, socket, protocol.InboxMessage{Reviews: rows}, sendPatience)
			}
			if err != nil {
				return
			}
			select {
			case <-inbox.Changed():
				select {
				case <-time.After(inboxPace):
				case <-ctx.Done():
				}
			case <-again: // an agent stops counting as working with no commit to say so
			case <-ctx.Done():
				return
			}
		}
	})
}
