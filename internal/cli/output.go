package cli

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"golang.org/x/term"

	"github.com/lavish-editor/lavish/internal/agent"
	"github.com/lavish-editor/lavish/internal/agent/toon"
	"github.com/lavish-editor/lavish/internal/compat"
	"github.com/lavish-editor/lavish/internal/config"
	"github.com/lavish-editor/lavish/internal/protocol"
)

// longOutput is the size past which agents' shells start to cut output.
const longOutput = 10_000

const keepResults = 7 * 24 * time.Hour

// session is the block that most results start with.
type session struct {
	File         string           `json:"file"`
	URL          string           `json:"url,omitempty"`
	Status       protocol.Status  `json:"status"`
	SessionEnded bool             `json:"session_ended,omitempty"`
	EndedBy      protocol.Party   `json:"ended_by,omitempty"`
	Verdict      protocol.Verdict `json:"verdict,omitempty"`
	Unanswered   int              `json:"unanswered,omitempty"`
	Wake         bool             `json:"wake,omitempty"`
	FullOutput   string           `json:"full_output,omitempty"`
}

func (a *app) encode(result any) (_ []byte, err error) {
	if a.asAxi {
		result, err = axiShape(result)
		if err != nil {
			return nil, err
		}
	}
	marshal := toon.Marshal
	if a.json {
		marshal = protocol.Encode
	}
	encoded, err := marshal(result)
	return append(encoded, '\n'), err
}

// print returns nil only if stdout took every byte.
func (a *app) print(result any) error {
	encoded, err := a.encode(result)
	if err != nil {
		return err
	}
	return a.write(encoded)
}

func (a *app) write(output []byte) error {
	if _, err := a.stdout.Write(output); err != nil {
		return fmt.Errorf("cannot print the result: %w", err)
	}
	return nil
}

// printLong also saves a long result to a file, and then sets the result's fields first and last to the file's path.
// They stand at its two ends, since a shell that cuts output keeps one end or the other.
func (a *app) printLong(target agent.Target, result any, first, last *string) error {
	encoded, err := a.encode(result)
	if err != nil {
		return err
	}
	if len(encoded) <= longOutput {
		return a.write(encoded)
	}
	path, err := a.saveResult(target, encoded)
	if err != nil {
		a.progress("This result is long, and no copy could be saved: %v", err)
		return a.write(encoded)
	}
	*first, *last = path, path
	return a.print(result)
}

func (a *app) saveResult(target agent.Target, encoded []byte) (string, error) {
	extension := ".toon"
	if a.json {
		extension = ".json"
	}
	name := target.Key() + "-" + protocol.Key(string(encoded)) + extension
	dir := a.settings.StateDir.Results()
	old, _ := os.ReadDir(dir) // a missing folder has nothing to clear
	for _, entry := range old {
		if info, err := entry.Info(); err == nil && time.Since(info.ModTime()) > keepResults {
			_ = os.Remove(filepath.Join(dir, entry.Name()))
		}
	}
	path := filepath.Join(dir, name)
	if config.WritePrivate(path, encoded) == nil {
		return path, nil
	}
	// An agent's sandbox may allow writing to the temporary folder alone.
	path = filepath.Join(os.TempDir(), "lavish-"+name)
	return path, config.WritePrivate(path, encoded)
}

// removeResults deletes the saved results of one review.
func (a *app) removeResults(target agent.Target) {
	for dir, prefix := range map[string]string{a.settings.StateDir.Results(): "", os.TempDir(): "lavish-"} {
		entries, _ := os.ReadDir(dir) // a missing folder has nothing to clear
		for _, entry := range entries {
			if strings.HasPrefix(entry.Name(), prefix+target.Key()+"-") {
				_ = os.Remove(filepath.Join(dir, entry.Name()))
			}
		}
	}
}

func isTerminal(file *os.File) bool { return term.IsTerminal(int(file.Fd())) }

// progress writes one line to stderr.
func (a *app) progress(format string, args ...any) {
	line := "[lavish] " + fmt.Sprintf(format, args...)
	if a.asAxi {
		line = "[" + compat.Name + "] " + asAxi(fmt.Sprintf(format, args...))
	}
	_, _ = fmt.Fprintln(a.stderr, line)
}
