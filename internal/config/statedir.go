package config

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/lavish-editor/lavish/internal/protocol"
	"github.com/lavish-editor/lavish/internal/review"
)

const otherStateDir = "Set LAVISH_AXI_STATE_DIR to a folder of your own that you can write to, " +
	"and run the command again"

// StateDir is the absolute path of the state folder.
type StateDir string

func (d StateDir) join(name string) string { return filepath.Join(string(d), name) }

// Database holds every review.
func (d StateDir) Database() string { return d.join("lavish.db") }

// Log is the detached server's log.
func (d StateDir) Log() string { return d.join("server.log") }

// ServerLock is held by the server for as long as it runs.
func (d StateDir) ServerLock() string { return d.join("server.lock") }

// ProcessLock is held by the server in a way that tells its process id.
func (d StateDir) ProcessLock() string { return d.join("process.lock") }

// StartLock is held by a command while it starts the server.
func (d StateDir) StartLock() string { return d.join("start.lock") }

// Bundles caches the review page's compiled scripts and styles.
func (d StateDir) Bundles() string { return d.join("bundles") }

// Attachments holds the images and files of notes.
func (d StateDir) Attachments() string { return d.join("attachments") }

// Libraries is where the person puts Excalidraw libraries.
func (d StateDir) Libraries() string { return d.join("excalidraw-libraries") }

// Whiteboard is where `setup whiteboard` builds the whiteboard.
func (d StateDir) Whiteboard() string { return d.join("whiteboard-build") }

// Plugin is the Agent Plugin that clients are pointed at.
func (d StateDir) Plugin() string { return d.join("plugin") }

// CopilotStamp says which version of the plugin Copilot CLI has copied.
func (d StateDir) CopilotStamp() string { return d.join("copilot-plugin") }

// StateFile is where lavish-axi kept its reviews, and where outside programs look for ours.
func (d StateDir) StateFile() string { return d.join("state.json") }

// OldWhiteboards is where lavish-axi kept a review's whiteboards.
func (d StateDir) OldWhiteboards(key string) string { return filepath.Join(d.join("whiteboards"), key) }

// Agent holds the command that tasks run.
func (d StateDir) Agent() string { return d.join("agent.json") }

// Tasks holds a folder of logs for each review.
func (d StateDir) Tasks() string { return d.join("tasks") }

// TaskLogs holds those of one review.
func (d StateDir) TaskLogs(key string) string { return filepath.Join(d.Tasks(), key) }

// Bin is first on a task's PATH.
func (d StateDir) Bin() string { return d.join("bin") }

// Results holds copies of long command output.
func (d StateDir) Results() string { return d.join("results") }

// ReviewOfResult returns the key with which the name of a file in Results starts, and whether Lavish gave that name.
func ReviewOfResult(name string) (key string, isResult bool) {
	stem, extension, _ := strings.Cut(name, ".")
	key, digest, _ := strings.Cut(stem, "-")
	return key, review.IsKey(key) && review.IsKey(digest) && (extension == "toon" || extension == "json")
}

func (d StateDir) controlToken() string { return d.join("control-token") }
func (d StateDir) port() string         { return d.join("server.port") }

// Prepare creates the folder and closes it to other users.
func (d StateDir) Prepare() error {
	if err := os.MkdirAll(string(d), 0o700); err != nil {
		return d.Unusable(err)
	}
	info, err := os.Stat(string(d))
	switch {
	case err != nil:
		return d.Unusable(err)
	case info.Mode()&fs.ModeSticky != 0:
		return d.Unusable(errors.New("it is shared with other users"))
	case info.Mode().Perm()&0o077 != 0:
		if err := os.Chmod(string(d), info.Mode().Perm()&0o700); err != nil {
			return d.Unusable(err)
		}
	}
	return nil
}

// Unusable explains a failure to read or write the folder.
func (d StateDir) Unusable(cause error) error {
	if failure, explained := errors.AsType[*review.Failure](cause); explained {
		return failure
	}
	if full := protocol.DiskFull(cause); full != nil {
		return full
	}
	return review.Failf(review.CodeServer, "cannot use the state folder %s: %v", d, cause).WithHelp(otherStateDir)
}

// ControlToken returns the agent's credential, or "" before a server made one.
func (d StateDir) ControlToken() (string, error) { return d.readToken(d.controlToken()) }

// EnsureControlToken is ControlToken for the holder of the server lock, and
// makes one if there is none.
func (d StateDir) EnsureControlToken() (string, error) { return d.ensureToken(d.controlToken()) }

// EnsureInboxToken is the same for the inbox's credential.
func (d StateDir) EnsureInboxToken() (string, error) { return d.ensureToken(d.join("inbox-token")) }

func (d StateDir) readToken(path string) (string, error) {
	token, err := os.ReadFile(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return "", d.Unusable(err)
	}
	return strings.TrimSpace(string(token)), nil
}

func (d StateDir) ensureToken(path string) (string, error) {
	token, err := d.readToken(path)
	if token != "" || err != nil {
		return token, err
	}
	token = review.NewToken()
	if err := WritePrivate(path, []byte(token)); err != nil {
		return "", d.Unusable(err)
	}
	return token, nil
}

// RecordPort tells commands with another port setting where the server is.
func (d StateDir) RecordPort(port int) error {
	if err := WritePrivate(d.port(), []byte(strconv.Itoa(port))); err != nil {
		return d.Unusable(err)
	}
	return nil
}

// ForgetPort undoes RecordPort.
func (d StateDir) ForgetPort() error { return os.Remove(d.port()) }

// RecordedPort returns the port of the last server that did not stop cleanly, or 0.
func (d StateDir) RecordedPort() int {
	text, _ := os.ReadFile(d.port()) // A file that cannot be read gives 0.
	port, _ := strconv.Atoi(string(text))
	return port
}
