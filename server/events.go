package server

import (
	"context"
	"errors"
	"net/http"
	"time"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"

	"github.com/lavish-editor/lavish/internal/hub"
	"github.com/lavish-editor/lavish/internal/protocol"
	"github.com/lavish-editor/lavish/internal/service"
)

const (
	sendTimeout = 30 * time.Second
	// pingPace is under the minute after which proxies close a quiet connection.
	pingPace = 25 * time.Second
)

// withSocket upgrades a request, and closes the socket once use returns or the other end stops answering.
func (s *server) withSocket(w http.ResponseWriter, r *http.Request, use func(*websocket.Conn)) error {
	s.background.Add(1)
	defer s.background.Done()
	// The guard has checked the origin, and knows of proxies.
	socket, err := websocket.Accept(w, r, &websocket.AcceptOptions{
		Subprotocols: []string{protocol.SocketProtocol}, InsecureSkipVerify: true,
	})
	if err != nil {
		// Accept has answered.
		return nil
	}
	defer func() { _ = socket.CloseNow() }()
	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()
	go keepAlive(ctx, socket)
	use(socket)
	return nil
}

func keepAlive(ctx context.Context, socket *websocket.Conn) {
	pings := time.Tick(pingPace)
	for {
		select {
		case <-ctx.Done():
			return
		case <-pings:
		}
		deadline, cancel := context.WithTimeout(ctx, sendTimeout)
		err := socket.Ping(deadline)
		cancel()
		if err != nil {
			_ = socket.CloseNow()
			return
		}
	}
}

// events keeps one tab up to date. It is a WebSocket because browsers allow
// only six HTTP connections to a host, and people open more reviews than that.
func (s *server) events(w http.ResponseWriter, r *http.Request, access service.Access) error {
	return s.withSocket(w, r, func(socket *websocket.Conn) {
		tab, err := s.hub.Join(access.Link, s.isFromThisMachine(r))
		if err != nil {
			s.Log.Warn("a tab could not join", "key", access.Link.Key, "error", err)
			_ = send(r.Context(), socket, protocol.ServerMessage{Hindrance: s.failure(r, err).Message}, sendTimeout)
			askToReconnect(socket)
			return
		}
		if access.Link.IsGuest() {
			defer time.AfterFunc(time.Until(access.Link.ExpiresAt), func() { _ = socket.CloseNow() }).Stop()
		}
		tab.Leave(s.relay(r.Context(), socket, tab, access))
	})
}

// relay passes updates on until the tab or the server goes, and reports whether the tab is expected back.
func (s *server) relay(ctx context.Context, socket *websocket.Conn, tab *hub.Tab, access service.Access) (asleep bool) {
	gone := make(chan bool, 1)
	go func() { gone <- readUntilGone(socket, func() error { return s.Service.Admit(access.Link, 0) }) }()
	for release := new(s.release()); ; release = nil {
		select {
		case asleep := <-gone:
			return asleep
		case update, open := <-tab.Updates():
			if !open {
				askToReconnect(socket)
				return <-gone
			}
			message := protocol.ServerMessage{Update: &update, Release: release}
			if err := send(ctx, socket, message, sendTimeout); err != nil {
				_ = socket.CloseNow()
				return <-gone
			}
		case <-ctx.Done():
			why, _ := errors.AsType[stopped](context.Cause(ctx))
			last := protocol.ServerMessage{Stopping: protocol.StopAsked, Reload: why.ReloadKey == access.Link.Key}
			if why.isReplaced() {
				last.Stopping = why.Reason
			}
			_ = send(context.Background(), socket, last, 200*time.Millisecond)
			return true
		}
	}
}

// askToReconnect closes a socket in good order. Firefox reports one that is just cut as an error of the page's.
func askToReconnect(socket *websocket.Conn) {
	_ = socket.Close(websocket.StatusTryAgainLater, "")
}

func send(ctx context.Context, socket *websocket.Conn, message any, timeout time.Duration) error {
	ctx, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	return wsjson.Write(ctx, socket, message)
}

// readUntilGone reports whether the tab went to sleep. A tab that closes says
// goodbye; one that was in the background and just vanished is a locked screen.
// A tab that wakes or asks is answered, since its socket can look open and be dead.
func readUntilGone(socket *websocket.Conn, admit func() error) (asleep bool) {
	var last protocol.TabMessage
	for {
		var next protocol.TabMessage
		err := wsjson.Read(context.Background(), socket, &next)
		if err == nil {
			err = admit()
		}
		if err != nil {
			return last.Hidden && websocket.CloseStatus(err) == -1
		}
		hasWoken := last.Hidden && !next.Hidden
		last = next
		if hasWoken || next.WantsAnswer {
			// A failure shows at the next read.
			_ = send(context.Background(), socket, protocol.ServerMessage{}, sendTimeout)
		}
	}
}
