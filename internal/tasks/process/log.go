package process

import (
	"io"
	"os"
	"strings"
	"sync"

	"github.com/lavish-editor/lavish/internal/config"
	"github.com/lavish-editor/lavish/internal/text"
)

// Only the end of what an agent prints is kept. These are the limits for its log and for its reply.
const (
	maxLogBytes    = 256 << 10
	maxOutputBytes = 64 << 10
)

// tail keeps the end of what is written to it.
type tail struct {
	limit int

	mu      sync.Mutex
	kept    []byte
	written int64
}

func (t *tail) Write(chunk []byte) (int, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.kept = append(t.kept, chunk...)
	t.written += int64(len(chunk))
	if len(t.kept) > 2*t.limit {
		t.kept = append(t.kept[:0], t.kept[len(t.kept)-t.limit:]...)
	}
	return len(chunk), nil
}

func (t *tail) read() (end string, written int64) {
	t.mu.Lock()
	defer t.mu.Unlock()
	return string(t.kept[max(len(t.kept)-t.limit, 0):]), t.written
}

func (t *tail) reply() string {
	end, written := t.read()
	if written > int64(len(end)) {
		return "*The start of this output is left out.*\n\n" + readable(fromLineStart(end))
	}
	return readable(end)
}

// logFile is a tail that is copied to a file now and then, so that the file stays small however much is printed.
type logFile struct {
	tail
	path    string
	flushed int64
}

// openLog continues the log of the task's earlier runs.
func openLog(path string) *logFile {
	log := &logFile{tail: tail{limit: maxLogBytes}, path: path}
	log.kept, _ = os.ReadFile(path) // A first run has no log yet.
	return log
}

// flush reports whether the file has grown.
func (l *logFile) flush() bool {
	end, written := l.read()
	if written == l.flushed {
		return false
	}
	if err := config.WritePrivate(l.path, []byte(end)); err != nil {
		return false
	}
	l.flushed = written
	return true
}

// LogTail returns the last lines of a log as plain text, and whether there is a log.
func LogTail(path string) (string, bool) {
	const size, lines = 4 << 10, 40
	file, err := os.Open(path)
	if err != nil {
		return "", false
	}
	defer func() { _ = file.Close() }()
	_, err = file.Seek(-size, io.SeekEnd) // This fails for a shorter file, which is then read whole.
	content, _ := io.ReadAll(file)
	text := string(content)
	if err == nil {
		text = fromLineStart(text)
	}
	all := strings.Split(readable(text), "\n")
	return strings.Join(all[max(len(all)-lines, 0):], "\n"), true
}

func fromLineStart(text string) string {
	if _, rest, found := strings.Cut(text, "\n"); found && strings.TrimSpace(rest) != "" {
		return rest
	}
	return text
}

var escapes = text.Regexp(`\x1b(\[[0-?]*[ -/]*[@-~]|\][^\a\x1b\n]*(\a|\x1b\\)|[ -/]*[0-~])` +
	`|[\x00-\x08\x0b\x0c\x0e-\x1f\x7f]`)

// readable removes what only a terminal can show: escapes, control characters, and text that a carriage return
// wrote over.
func readable(text string) string {
	lines := strings.Split(escapes().ReplaceAllString(strings.ToValidUTF8(text, "\uFFFD"), ""), "\n")
	for i, line := range lines {
		line = strings.TrimRight(line, "\r")
		lines[i] = line[strings.LastIndexByte(line, '\r')+1:]
	}
	return strings.TrimLeft(strings.TrimRight(strings.Join(lines, "\n"), " \t\n"), "\n")
}
