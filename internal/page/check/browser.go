// Package check renders a page in a headless browser and runs the layout audit on it. It needs no review.
package check

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strings"
	"sync"

	"github.com/lavish-editor/lavish/internal/protocol"
	"github.com/lavish-editor/lavish/internal/review"
)

// Browser is a running Chrome, Chromium or Edge. It is driven over pipes: no port is
// opened for other users to reach, and it quits by itself if this process is killed.
type Browser struct {
	process  *exec.Cmd
	profile  string
	commands *os.File
	messages chan message
	stderr   tail
	lastID   int
}

// message is an answer, which has an ID, or an event.
type message struct {
	ID     int
	Method string
	Params json.RawMessage
	Result json.RawMessage
	Error  *struct{ Message string }
}

// Launch starts a browser with a profile of its own. Offline keeps it from resolving any name.
func Launch(program string, offline bool) (_ *Browser, err error) {
	b := &Browser{messages: make(chan message, 64)}
	if b.profile, err = os.MkdirTemp("", "lavish-check-"); err != nil {
		return nil, err
	}
	b.process = exec.Command(program, "--headless", "--remote-debugging-pipe", "--user-data-dir="+b.profile, "--no-startup-window",
		"--no-first-run", "--no-default-browser-check", "--disable-extensions", "--disable-component-update", "--disable-background-networking",
		"--disable-sync", "--disable-default-apps", "--disable-component-extensions-with-background-pages", "--disable-breakpad",
		"--disable-gpu", "--disable-dev-shm-usage", "--hide-scrollbars", "--mute-audio", "--password-store=basic", "--use-mock-keychain",
		// Even with no window it would prepare the address bar's popups, and search the network for screens to cast to.
		"--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,PreloadTopChromeWebUI,MediaRouter")
	if os.Geteuid() == 0 {
		b.process.Args = append(b.process.Args, "--no-sandbox") // it refuses to start as root otherwise
	}
	if offline {
		b.process.Args = append(b.process.Args, "--no-proxy-server", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1")
	}
	b.process.Env, b.process.Stderr = append(os.Environ(), "BREAKPAD_DUMP_LOCATION="+b.profile), &b.stderr
	theirInput, commands, inputErr := os.Pipe()
	answers, theirOutput, outputErr := os.Pipe()
	if err = errors.Join(inputErr, outputErr); err == nil {
		err = start(b.process, theirInput, theirOutput)
	}
	_, _ = theirInput.Close(), theirOutput.Close()
	if err != nil {
		_, _, _ = commands.Close(), answers.Close(), os.RemoveAll(b.profile)
		return nil, protocol.Failf(protocol.CodeNoBrowser, "cannot start %s: %v", program, err).WithHelp(howToName)
	}
	b.commands = commands
	go b.read(answers)
	return b, nil
}

func (b *Browser) read(answers io.ReadCloser) {
	defer close(b.messages)
	defer func() { _ = answers.Close() }()
	for lines := bufio.NewReader(answers); ; {
		var next message
		if text, err := lines.ReadBytes(0); err != nil {
			return
		} else if json.Unmarshal(text[:len(text)-1], &next) == nil {
			b.messages <- next
		}
	}
}

// Close ends the browser with all its processes, and removes its profile.
func (b *Browser) Close() {
	go func() {
		for range b.messages { // the reader must not be left blocked
		}
	}()
	kill(b.process)
	_, _ = b.commands.Close(), b.process.Wait()
	removeSingleton(b.profile)
	_ = os.RemoveAll(b.profile)
}

// session is one tab, or with no id the browser itself.
type session struct {
	*Browser
	id string
	// heard gets each event that comes while a call waits.
	heard func(message)
}

func (s session) call(ctx context.Context, method string, params map[string]any, result any) error {
	s.lastID++
	request, _ := json.Marshal(struct { // plain values always encode
		ID      int            `json:"id"`
		Session string         `json:"sessionId,omitempty"`
		Method  string         `json:"method"`
		Params  map[string]any `json:"params,omitempty"`
	}{s.lastID, s.id, method, params})
	_, _ = s.commands.Write(append(request, 0)) // a browser that has gone closes its other pipe too
	for {
		select {
		case <-ctx.Done():
			return context.Cause(ctx)
		case next, open := <-s.messages:
			switch {
			case !open:
				return protocol.Failf(protocol.CodeNoBrowser, "the browser quit: %s", s.stderr.String()).WithHelp(howToName)
			case next.ID == 0 && s.heard != nil:
				s.heard(next)
			case next.ID != s.lastID:
			case next.Error != nil:
				return fmt.Errorf("%s: %s", method, next.Error.Message)
			case result == nil:
				return nil
			default:
				return json.Unmarshal(next.Result, result)
			}
		}
	}
}

// tail keeps the last that a program said.
type tail struct {
	mu   sync.Mutex
	last string
}

func (t *tail) Write(text []byte) (int, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.last = review.Clip(strings.TrimSpace(string(text)), 2*protocol.MaxQuoteLength)
	return len(text), nil
}

func (t *tail) String() string {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.last
}
