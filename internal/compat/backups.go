package compat

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"sync"

	"github.com/tailscale/hujson"

	"github.com/lavish-editor/lavish/internal/config"
	"github.com/lavish-editor/lavish/internal/review"
)

// This file holds the copies that are kept of lavish-axi's state.json.

// BackUp keeps a state.json beside it, never over an earlier one, and returns the path.
func BackUp(dir config.StateDir, content []byte) (string, error) {
	path := dir.StateFile() + ".bak"
	for n := 2; ; n++ {
		kept, err := os.ReadFile(path)
		if errors.Is(err, fs.ErrNotExist) {
			return path, config.KeepPrivate(path, content)
		}
		if err != nil || bytes.Equal(kept, content) {
			return path, err
		}
		path = fmt.Sprintf("%s.bak%d", dir.StateFile(), n)
	}
}

// Backups returns the paths of the copies that BackUp has made.
func Backups(dir config.StateDir) (paths []string) {
	isBackup := regexp.MustCompile(`^state\.json\.bak\d*$`)
	entries, _ := os.ReadDir(string(dir)) // A folder that cannot be read has none to offer.
	for _, entry := range entries {
		if isBackup.MatchString(entry.Name()) {
			paths = append(paths, filepath.Join(string(dir), entry.Name()))
		}
	}
	return paths
}

// Forget removes what lavish-axi left of some reviews: their whiteboards, and their part of each backup.
func Forget(dir config.StateDir, keys []string) error {
	var failures []error
	for _, key := range keys {
		failures = append(failures, os.RemoveAll(dir.OldWhiteboards(key)))
	}
	for _, path := range Backups(dir) {
		failures = append(failures, cutFromBackup(path, keys))
	}
	return errors.Join(failures...)
}

func cutFromBackup(path string, keys []string) error {
	content, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	body := bytes.TrimPrefix(content, []byte("\uFEFF"))
	rest := cutSessions(body, keys)
	if bytes.Equal(rest, body) {
		return nil
	}
	return config.KeepPrivate(path, rest)
}

// cutSessions leaves the other sessions as they were written.
func cutSessions(content []byte, keys []string) []byte {
	whole, err := hujson.Parse(content)
	if err != nil {
		return cutDamagedSessions(content, keys)
	}
	found := whole.Find("/sessions")
	if found == nil {
		return content
	}
	sessions, isObject := found.Value.(*hujson.Object)
	if !isObject {
		return content
	}
	sessions.Members = slices.DeleteFunc(sessions.Members, func(member hujson.ObjectMember) bool {
		// An import goes by the file, whatever key the session stands under.
		var session struct{ File string }
		err := json.Unmarshal(member.Value.Pack(), &session)
		return err == nil && slices.Contains(keys, review.Key(session.File))
	})
	return whole.Pack()
}

// cutDamagedSessions goes from a session's key to the next one, as salvage does.
func cutDamagedSessions(content []byte, keys []string) []byte {
	rest, end := slices.Clone(content), len(content)
	for _, at := range slices.Backward(findSessionKeys(content)) {
		start := at[0]
		if key := content[start+1 : start+1+review.KeyLength]; slices.Contains(keys, string(key)) {
			rest = slices.Delete(rest, start, end)
		}
		end = start
	}
	return rest
}

// Mentions returns a test for whether state.json or a backup names an image, which an import may then still need.
func Mentions(dir config.StateDir) func(id string) bool {
	readAll := sync.OnceValues(func() (all []byte, err error) {
		for _, path := range append(Backups(dir), dir.StateFile()) {
			content, err := os.ReadFile(path)
			if err != nil && !errors.Is(err, fs.ErrNotExist) {
				return nil, err
			}
			all = append(all, content...)
		}
		return all, nil
	})
	return func(id string) bool {
		all, err := readAll()
		return err != nil || bytes.Contains(all, []byte(id))
	}
}
