package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strings"

	"github.com/coder/websocket"

	"github.com/lavish-editor/lavish/internal/protocol"
)

// This file holds the calls that the holder of a review's link makes.

// post sends a body to the prompts route of a link.
func post(link, body string) error {
	status, answer, err := callLink(link, "prompts", strings.NewReader(body))
	if err == nil && status != http.StatusOK {
		err = fmt.Errorf("%d: %s", status, answer)
	}
	return err
}

// routeOf returns the address of one of a link's routes, and its token.
func routeOf(link, name string) (address, token string) {
	page, token, _ := strings.Cut(link, "?t=")
	return strings.Replace(page, "/session/", "/api/", 1) + "/" + name, token
}

func callLink(link, route string, body io.Reader) (status int, answer string, err error) {
	address, token := routeOf(link, route)
	request, err := http.NewRequest(http.MethodPost, address, body)
	if err != nil {
		return 0, "", err
	}
	request.Header.Set("Authorization", "Bearer "+token)
	return exchange(request)
}

// exchange uses a connection of its own, since the tests kill servers.
func exchange(request *http.Request) (status int, answer string, err error) {
	request.Close = true
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return 0, "", err
	}
	text, err := io.ReadAll(response.Body)
	return response.StatusCode, string(text), errors.Join(err, response.Body.Close())
}

// openTab connects to a link's WebSocket, as the review page does.
func openTab(ctx context.Context, link string) (*websocket.Conn, error) {
	address, token := routeOf(link, "events")
	options := &websocket.DialOptions{
		Subprotocols: []string{protocol.SocketProtocol, protocol.SocketTokenPrefix + token},
	}
	socket, _, err := websocket.Dial(ctx, address, options) //nolint:bodyclose // the socket owns it
	if err != nil {
		return nil, err
	}
	socket.SetReadLimit(-1)
	return socket, nil
}
