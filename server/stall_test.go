package server

import (
	"bytes"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"runtime"
	"runtime/pprof"
	"strings"
	"testing"
	"time"

	"github.com/lavish-editor/lavish/internal/protocol"
)

func (w *world) await(what func() string) {
	w.t.Helper()
	for again, deadline := time.Tick(10*time.Millisecond), time.Now().Add(30*time.Second); what() != ""; <-again {
		if time.Now().After(deadline) {
			w.t.Fatal(what())
		}
	}
}

func stacks() string {
	var all bytes.Buffer
	_ = pprof.Lookup("goroutine").WriteTo(&all, 2)
	return all.String()
}

func (w *world) dial(request string) net.Conn {
	conn, err := net.Dial("tcp", strings.TrimPrefix(w.origin, "http://"))
	must(w.t, err)
	w.t.Cleanup(func() { _ = conn.Close() })
	_, err = io.WriteString(conn, request)
	must(w.t, err)
	return conn
}

func (o *opened) stall() (sender, reader net.Conn) {
	must(o.t, os.WriteFile(filepath.Join(o.dir, "big.txt"), make([]byte, 32<<20), 0o600))
	const unfinished = "%s HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer %s\r\nContent-Length: 99\r\n\r\n{"
	sender = o.dial(fmt.Sprintf(unfinished, o.route("prompts"), o.token))
	reader = o.dial("GET /artifact/" + o.artifactToken + "/big.txt HTTP/1.1\r\nHost: localhost\r\n\r\n")
	_, err := reader.Read(make([]byte, 1))
	must(o.t, err)
	return sender, reader
}

func TestStalledClientsHoldUpNobody(t *testing.T) {
	if testing.Short() {
		t.Skip("this test is slow: it writes until the clients' buffers are full")
	}
	o := newWorld(t).open("plan.html", "<p>a")
	o.stall()
	o.tab() // which reads nothing more
	for i := range 40 {
		o.control("agent-reply", protocol.ReplyRequest{Text: fmt.Sprint(i, strings.Repeat(" word", 50_000))})
	}
	waiting := o.listen(protocol.PollRequest{})
	if o.send("Shorter"); len(waiting.result().Prompts) != 1 {
		t.Error("the note did not arrive")
	}
}

func TestStalledClientsAreDroppedButNotAWaitingPoll(t *testing.T) {
	if testing.Short() {
		t.Skip("this test is slow: it waits out the stall timeout")
	}
	o := newImpatientWorld(t, time.Second).open("plan.html", "<p>a")
	waiting := o.listen(protocol.PollRequest{})
	sender, reader := o.stall()
	if answer, _ := io.ReadAll(sender); !strings.Contains(string(answer), "cut short") {
		t.Errorf("got %s", answer)
	}
	o.await(func() string {
		return map[bool]string{true: "the file is still being served"}[strings.Contains(stacks(), "http.ServeContent")]
	})
	if rest, _ := io.Copy(io.Discard, reader); rest >= 32<<20 {
		t.Error("the whole file was sent")
	}
	if o.send("Shorter"); len(waiting.result().Prompts) != 1 {
		t.Error("the note did not arrive")
	}
}

func TestAnEndedReviewLeavesNothingBehind(t *testing.T) {
	w := newWorld(t)
	round := func(name string) {
		o := w.open(name, `<link rel=stylesheet href=a.css><p>a`)
		must(t, os.WriteFile(filepath.Join(w.dir, "a.css"), nil, 0o600))
		tab, _ := o.tab()
		o.call("GET /artifact/"+o.artifactToken+"/a.css", "", nil)
		waiting := o.listen(protocol.PollRequest{})
		must(t, os.WriteFile(o.file, []byte("<p>b"), 0o600))
		o.upload("", pngOf(1))
		o.control("agent-end", nil)
		waiting.result()
		waiting.hangUp()
		must(t, tab.CloseNow())
	}
	held := func() (goroutines, descriptors int, watches bool) {
		http.DefaultClient.CloseIdleConnections()
		open, _ := os.ReadDir("/proc/self/fd") // elsewhere than on Linux, goroutines alone are counted
		return runtime.NumGoroutine(), len(open), strings.Contains(stacks(), "fsnotify")
	}
	// The first starts what lasts as long as the server.
	round("first.html")
	goroutines, descriptors, _ := held()
	for i := range 20 {
		round(fmt.Sprint(i, ".html"))
	}
	w.await(func() string {
		if g, d, watches := held(); g > goroutines || d > descriptors || watches {
			return fmt.Sprintf("goroutines went from %d to %d, and descriptors from %d to %d:\n%s",
				goroutines, g, descriptors, d, stacks())
		}
		return ""
	})
}
