// Package check renders a page in a headless browser and runs the layout audit on it. It needs no review.
package check

import (
	"bufio"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strings"
	"sync"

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
func Launch(program string, offline bool) (*Browser, error) {
	profile, err := os.MkdirTemp("", "lavish-check-")
	if err != nil {
		return nil, err
	}
	b := &Browser{profile: profile, messages: make(chan message, 64)}
	b.process = exec.Command(program, browserFlags(profile, offline)...)
	b.process.Env = append(os.Environ(), "BREAKPAD_DUMP_LOCATION="+profile)
	b.process.Stderr = &b.stderr
	if err := b.startOnPipes(); err != nil {
		_ = os.RemoveAll(profile)
		return nil, noBrowser("cannot start %s: %v", program, err)
	}
	return b, nil
}

func browserFlags(profile string, offline bool) []string {
	flags := []string{
		"--headless", "--remote-debugging-pipe", "--user-data-dir=" + profile, "--no-startup-window",
		"--no-first-run", "--no-default-browser-check", "--disable-extensions", "--disable-component-update",
		"--disable-background-networking", "--disable-sync", "--disable-default-apps",
		"--disable-component-extensions-with-background-pages", "--disable-breakpad", "--disable-gpu",
		"--disable-dev-shm-usage", "--hide-scrollbars", "--mute-audio", "--password-store=basic", "--use-mock-keychain",
		// Even with no window it would prepare the address bar's popups, and search the network for screens.
		"--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,PreloadTopChromeWebUI,MediaRouter",
	}
	if os.Geteuid() == 0 {
		flags = append(flags, "--no-sandbox") // The browser refuses to start as root without this.
	}
	if offline {
		flags = append(flags, "--no-proxy-server", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1")
	}
	return flags
}

// startOnPipes closes the browser's ends of the pipes in this process, so that a browser that quits is noticed.
func (b *Browser) startOnPipes() error {
	theirInput, commands, err := os.Pipe()
	if err != nil {
		return err
	}
	defer func() { _ = theirInput.Close() }()
	answers, theirOutput, err := os.Pipe()
	if err != nil {
		_ = commands.Close()
		return err
	}
	defer func() { _ = theirOutput.Close() }()
	if err := start(b.process, theirInput, theirOutput); err != nil {
		_ = commands.Close()
		_ = answers.Close()
		return err
	}
	b.commands = commands
	go b.read(answers)
	return nil
}

func (b *Browser) read(answers io.ReadCloser) {
	defer close(b.messages)
	defer func() { _ = answers.Close() }()
	lines := bufio.NewReader(answers)
	for {
		text, err := lines.ReadBytes(0)
		if err != nil {
			return
		}
		var next message
		if json.Unmarshal(text[:len(text)-1], &next) == nil {
			b.messages <- next
		}
	}
}

// Close ends the browser with all its processes, and removes its profile.
func (b *Browser) Close() {
	go func() {
		for range b.messages { // Draining the messages lets the reader end.
		}
	}()
	kill(b.process)
	_ = b.commands.Close()
	_ = b.process.Wait()
	removeSingleton(b.profile)
	_ = os.RemoveAll(b.profile)
}

// session is one tab, or with no id the browser itself.
type session struct {
	*Browser
	id string
	// onEvent gets each event that arrives while a call waits.
	onEvent func(message)
}

func (s session) call(ctx context.Context, method string, params map[string]any, result any) error {
	s.lastID++
	request, _ := json.Marshal(struct { // Plain values always encode.
		ID      int            `json:"id"`
		Session string         `json:"sessionId,omitempty"`
		Method  string         `json:"method"`
		Params  map[string]any `json:"params,omitempty"`
	}{s.lastID, s.id, method, params})
	_, _ = s.commands.Write(append(request, 0)) // If the browser has quit, that shows below.
	for {
		select {
		case <-ctx.Done():
			return context.Cause(ctx)
		case next, open := <-s.messages:
			switch {
			case !open:
				return noBrowser("the browser quit: %s", s.stderr.String())
			case next.ID == 0 && s.onEvent != nil:
				s.onEvent(next)
			case next.ID != s.lastID:
				// This is an event that nobody wants, or the answer to a call that timed out.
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

// tail keeps the last thing that a program printed.
type tail struct {
	mu   sync.Mutex
	last string
}

func (t *tail) Write(text []byte) (int, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.last = review.Clip(strings.TrimSpace(string(text)), 2*review.MaxQuoteLength)
	return len(text), nil
}

func (t *tail) String() string {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.last
}
