// Package setup registers Lavish with agents and editors, and disturbs nothing else in their settings.
package setup

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/lavish-editor/lavish/internal/config"
	"github.com/lavish-editor/lavish/internal/text"
)

// Options are what every set-up needs.
type Options struct {
	Home     string
	StateDir config.StateDir
	// Binary is the path by which hooks run Lavish.
	Binary         string
	DryRun, Remove bool
}

// Status is what became of one client.
type Status string

// The statuses.
const (
	Installed  Status = "installed"
	Registered Status = "registered"
	Current    Status = "current"
	Removed    Status = "removed"
	Absent     Status = "absent"
	// Manual says that the person has to make the change by hand, and Failed that an error stopped it.
	Manual Status = "manual"
	Failed Status = "failed"
)

// Outcome is one row of the result.
type Outcome struct {
	Client string `json:"client"`
	Status Status `json:"status"`
	Detail string `json:"detail"`
}

// manualError says why Lavish will not edit a file.
type manualError struct{ reason string }

func (m manualError) Error() string { return m.reason }

// outcome sums up one client. Its status is added if something was installed.
func (o Options) outcome(client string, added Status, detail string, changed bool, err error) Outcome {
	result := Outcome{client, Current, detail}
	_, manual := errors.AsType[manualError](err)
	switch {
	case manual:
		result.Status, result.Detail = Manual, fmt.Sprintf("%s was left untouched: %v", detail, err)
	case err != nil:
		result.Status, result.Detail = Failed, err.Error()
	case o.Remove && !changed:
		result.Status = Absent
	case changed && o.DryRun && o.Remove:
		result.Status = "would-remove"
	case changed && o.DryRun:
		result.Status = "would-change"
	case o.Remove:
		result.Status = Removed
	case changed:
		result.Status = added
	}
	return result
}

// folder returns a tool's own folder: the one that its setting names, or else the usual one under the home.
func (o Options) folder(setting string, usual ...string) string {
	named := os.Getenv(setting)
	if rest, fromHome := strings.CutPrefix(named, "~/"); fromHome {
		return filepath.Join(o.Home, rest)
	}
	return cmp.Or(named, filepath.Join(append([]string{o.Home}, usual...)...))
}

func (o Options) claudeFolder() string  { return o.folder("CLAUDE_CONFIG_DIR", ".claude") }
func (o Options) copilotFolder() string { return o.folder("COPILOT_HOME", ".copilot") }
func (o Options) configFolder() string  { return o.folder("XDG_CONFIG_HOME", ".config") }

func (o Options) openCodeFolder() string {
	return cmp.Or(os.Getenv("OPENCODE_CONFIG_DIR"), filepath.Join(o.configFolder(), "opencode"))
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

// update replaces a file's content with what change makes of it. A missing file is passed as nil, and a nil result
// removes the file.
func (o Options) update(path string, change func([]byte) ([]byte, error)) (changed bool, err error) {
	before, err := os.ReadFile(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return false, err
	}
	after, err := change(before)
	if err != nil || bytes.Equal(before, after) {
		return false, err
	}
	if info, err := os.Stat(path); err == nil && info.Mode().Perm()&0o200 == 0 {
		return false, manualError{"it is read-only"}
	}
	switch {
	case o.DryRun:
		return true, nil
	case after == nil:
		return true, os.Remove(path)
	}
	return true, config.Rewrite(path, after)
}

// signature is in each file that Lavish or lavish-axi writes, and not in one that merely shares the name.
var signature = text.Regexp(`lavish-axi|lavish (poll|setup)|"name": "lavish"`)

// place writes a file that is wholly Lavish's, or removes it.
func (o Options) place(path string, content []byte) (changed bool, err error) {
	return o.update(path, func(before []byte) ([]byte, error) {
		switch {
		case len(before) > 0 && !signature().Match(before):
			return nil, manualError{"it is not Lavish's"}
		case o.Remove:
			return nil, nil
		}
		return content, nil
	})
}

// pruneUpTo removes the folders that a removal has left empty, from dir up to and including top.
func (o Options) pruneUpTo(dir, top string) {
	for o.Remove && !o.DryRun && len(dir) >= len(top) {
		if info, err := os.Lstat(dir); err != nil || !info.IsDir() {
			return
		}
		if err := os.Remove(dir); err != nil {
			return // The folder is not empty.
		}
		dir = filepath.Dir(dir)
	}
}
