package server

import (
	"context"
	"net/http"
	"time"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"

	"github.com/lavish-editor/lavish/internal/protocol"
	"github.com/lavish-editor/lavish/internal/service"
)

// events keeps one tab up to date. It is a WebSocket because browsers allow
// only six HTTP connections to a host, and people open more reviews than that.
func (s *server) events(w http.ResponseWriter, r *http.Request, access service.Access) error {
	s.background.Add(1)
	defer s.background.Done()
	socket, err := websocket.Accept(w, r, &websocket.AcceptOptions{Subprotocols: []string{protocol.SocketProtocol}})
	if err != nil {
		return nil // Accept has answered
	}
	defer func() { _ = socket.CloseNow() }()
	tab, err := s.Service.Join(access.Link)
	if err != nil {
		s.Log.Error("a tab could not join", "key", access.Link.Key, "error", err)
		return nil
	}
	asleep := make(chan bool, 1)
	go func() { asleep <- readUntilGone(socket) }()
	for {
		select {
		case wasAsleep := <-asleep:
			tab.Leave(wasAsleep)
			return nil
		case update, open := <-tab.Updates():
			if open && send(r.Context(), socket, protocol.ServerMessage{Update: &update}, 30*time.Second) == nil {
				continue
			}
			_ = socket.CloseNow()
			tab.Leave(<-asleep)
			return nil
		case <-r.Context().Done():
			_ = send(context.Background(), socket, protocol.ServerMessage{Stopping: true}, 200*time.Millisecond)
			tab.Leave(true)
			return nil
		}
	}
}

func send(ctx context.Context, socket *websocket.Conn, message protocol.ServerMessage, patience time.Duration) error {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	return wsjson.Write(ctx, socket, message)
}

// readUntilGone reports whether the tab went to sleep. A tab that closes says
// goodbye; one that was in the background and just vanished is a locked screen.
func readUntilGone(socket *websocket.Conn) (asleep bool) {
	var last protocol.TabMessage
	for {
		if err := wsjson.Read(context.Background(), socket, &last); err != nil {
			return last.Hidden && websocket.CloseStatus(err) == -1
		}
	}
}
