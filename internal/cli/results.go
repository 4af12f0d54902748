package cli

import (
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/lavish-editor/lavish/internal/agent"
	"github.com/lavish-editor/lavish/internal/config"
	"github.com/lavish-editor/lavish/internal/review"
)

// This file keeps copies of the results that are too long for an agent's shell.

// longOutput is the size past which agents' shells start to cut output.
const longOutput = 10_000

const keepResults = 7 * 24 * time.Hour

// tempPrefix starts the name of a result that is saved in the temporary folder.
const tempPrefix = "lavish-"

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
	name := target.Key() + "-" + review.Digest(string(encoded)) + extension
	dir := a.settings.StateDir.Results()
	removeOldResults(dir)
	path := filepath.Join(dir, name)
	if config.WritePrivate(path, encoded) == nil {
		return path, nil
	}
	// An agent's sandbox may allow writing to the temporary folder alone.
	path = filepath.Join(os.TempDir(), tempPrefix+name)
	return path, config.WritePrivate(path, encoded)
}

func removeOldResults(dir string) {
	entries, _ := os.ReadDir(dir) // A missing folder has nothing to clear.
	for _, entry := range entries {
		info, err := entry.Info()
		if err == nil && time.Since(info.ModTime()) > keepResults {
			_ = os.Remove(filepath.Join(dir, entry.Name()))
		}
	}
}

// removeTempResults deletes those of a review's saved results that the server cannot know of.
func removeTempResults(key string) {
	dir, prefix := os.TempDir(), tempPrefix+key+"-"
	entries, _ := os.ReadDir(dir) // A missing folder has nothing to clear.
	for _, entry := range entries {
		if strings.HasPrefix(entry.Name(), prefix) {
			_ = os.Remove(filepath.Join(dir, entry.Name()))
		}
	}
}
