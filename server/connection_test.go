package server

import (
	"slices"
	"strings"
	"testing"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"

	"github.com/lavish-editor/lavish/internal/protocol"
)

func TestATabOrAnInboxThatAsksGetsASignOfLife(t *testing.T) {
	o := newWorld(t).open("plan.html", "<p>a")
	tab, _ := o.tab()
	options := &websocket.DialOptions{
		Subprotocols: []string{protocol.SocketProtocol, protocol.SocketTokenPrefix + inboxToken},
	}
	address := o.origin + "/api/inbox/events"
	inbox, _, err := websocket.Dial(t.Context(), address, options) //nolint:bodyclose // the socket owns it
	must(t, err)
	defer func() { _ = inbox.CloseNow() }()
	for _, socket := range []*websocket.Conn{tab, inbox} {
		must(t, wsjson.Write(t.Context(), socket, protocol.TabMessage{WantsAnswer: true}))
		for isEmpty := false; !isEmpty; {
			var message map[string]any
			must(t, wsjson.Read(t.Context(), socket, &message))
			isEmpty = len(message) == 0
		}
	}
}

func TestWhatAnEarlierReleaseLeftInABrowserGoesWithTheLinkThatWroteIt(t *testing.T) {
	o := newWorld(t).open("plan.html", "<p>a")
	sales, design := o.invite("Sales"), o.invite("Design")
	o.write(protocol.Write{Writer: "owners", Seq: 1, Read: &protocol.Read{}})
	design.write(protocol.Write{Writer: "designs", Seq: 1, Read: &protocol.Read{}})
	o.revoke("Design")
	asked := protocol.Writers{Writers: []string{"owners", "designs", "unheard"}}
	throughProxy := []string{"X-Forwarded-For", "192.0.2.1"}
	for _, each := range []struct {
		link    *opened
		headers []string
		want    []string
	}{
		{o, nil, []string{"owners", "unheard"}},
		{o.invite("Design"), nil, []string{"designs"}},
		{sales, nil, nil},
		{sales, throughProxy, []string{"unheard"}},
	} {
		got := o.call(o.route("writers"), each.link.token, asked, each.headers...)
		named := slices.DeleteFunc(slices.Clone(asked.Writers), func(writer string) bool {
			return !strings.Contains(got.body, writer)
		})
		if !strings.Contains(got.body, `"writers"`) || !slices.Equal(named, each.want) {
			t.Errorf("got %s, want %v", got.body, each.want)
		}
	}
}

func TestARevokedGuestWhoOpensAFileIsToldOfTheLink(t *testing.T) {
	o := newWorld(t).open("plan.html", "<p>a")
	guest := o.invite("Design")
	o.revoke("Design")
	if got := guest.fetch("plan.html"); !strings.Contains(got.body, "no longer valid") {
		t.Error(got.body)
	}
	if got := o.call("GET /artifact/assets/a.css", "", nil); !strings.Contains(got.body, "outside the served folder") {
		t.Error(got.body)
	}
}
