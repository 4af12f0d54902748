package main

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"

	"github.com/coder/websocket"

	"github.com/lavish-editor/lavish/internal/protocol"
)

// link is a review's address. lavish-axi's has no token.
type link struct{ origin, key, token string }

func (l link) request(method, path string, body any) *http.Response {
	var encoded []byte
	if body != nil {
		encoded = must(json.Marshal(body))
	}
	request := must(http.NewRequest(method, l.origin+path, bytes.NewReader(encoded)))
	request.Header.Set("Authorization", "Bearer "+l.token)
	request.Header.Set("Origin", l.origin)
	request.Header.Set("Content-Type", "application/json")
	response := must(http.DefaultClient.Do(request))
	if response.StatusCode != http.StatusOK {
		panic(fmt.Sprint(path, ": ", response.Status, string(must(io.ReadAll(response.Body)))))
	}
	return response
}

func (l link) call(method, path string, body any) []byte {
	response := l.request(method, path, body)
	defer func() { check(response.Body.Close()) }()
	return must(io.ReadAll(response.Body))
}

func (l link) post(route string, body any) []byte {
	return l.call(http.MethodPost, "/api/"+l.key+"/"+route, body)
}

func (l link) send(notes ...map[string]string) { l.post("prompts", map[string]any{"prompts": notes}) }

// openTab connects as the review page does, and reads the review's state.
func (l link) openTab() *websocket.Conn {
	options := &websocket.DialOptions{
		Subprotocols: []string{protocol.SocketProtocol, protocol.SocketTokenPrefix + l.token},
	}
	//nolint:bodyclose // The socket owns the response's body.
	tab, _, err := websocket.Dial(context.Background(), l.origin+"/api/"+l.key+"/events", options)
	check(err)
	tab.SetReadLimit(-1)
	readUntil(tab, `"full"`)
	return tab
}

func readUntil(tab *websocket.Conn, wanted string) {
	for {
		_, message, err := tab.Read(context.Background())
		check(err)
		if bytes.Contains(message, []byte(wanted)) {
			return
		}
	}
}

// keepReading takes a tab's messages until it is closed.
func keepReading(tab *websocket.Conn) {
	for {
		if _, _, err := tab.Read(context.Background()); err != nil {
			return
		}
	}
}
