package service

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/lavish-editor/lavish/internal/config"
	"github.com/lavish-editor/lavish/internal/review"
	"github.com/lavish-editor/lavish/internal/service/blob"
)

// This file removes the files of the state folder that have no row, such as a crash leaves. It touches only plain
// files with a name that Lavish gives, in the place where Lavish puts them, and it follows no link.

// orphanAge spares a file that another process is still writing, or is about to name.
const orphanAge = time.Hour

// RemoveOrphans deletes the files that have no row. isWanted spares an attachment, by its id.
func (s *Service) RemoveOrphans(isWanted func(id string) bool) error {
	// The rows may be in a damaged database, which someone can still mend.
	if len(s.SetAside()) > 0 {
		return nil
	}
	dir := s.options.StateDir
	failures := []error{
		s.removeOld(string(dir), func(string) (bool, error) { return false, nil }),
		s.removeOld(dir.Results(), s.isOrphanResult),
	}
	for _, key := range keysIn(dir.Attachments()) {
		failures = append(failures, s.removeOrphanAttachments(key, isWanted))
	}
	for _, key := range keysIn(dir.Tasks()) {
		failures = append(failures, s.removeOrphanLogs(key))
	}
	return errors.Join(failures...)
}

// keysIn returns the names of the folders that belong to a review.
func keysIn(dir string) (keys []string) {
	entries, _ := os.ReadDir(dir) // A missing folder has nothing to clear.
	for _, entry := range entries {
		if entry.IsDir() && review.IsKey(entry.Name()) {
			keys = append(keys, entry.Name())
		}
	}
	return keys
}

// removeOld deletes the old files of a folder that are orphans, or whose writing never finished.
func (s *Service) removeOld(dir string, isOrphan func(name string) (bool, error)) error {
	entries, _ := os.ReadDir(dir) // A missing folder has nothing to clear.
	for _, entry := range entries {
		if !s.isOldFile(entry) {
			continue
		}
		hasNoRow, err := isOrphan(entry.Name())
		if err != nil {
			return err
		}
		if !hasNoRow && !config.IsTemporary(entry.Name()) {
			continue
		}
		if err := os.Remove(filepath.Join(dir, entry.Name())); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	return nil
}

func (s *Service) isOldFile(entry fs.DirEntry) bool {
	info, err := entry.Info()
	return err == nil && info.Mode().IsRegular() && s.options.Now().Sub(info.ModTime()) > orphanAge
}

// removeOrphanAttachments holds the locks under which an upload or an import puts a file ahead of its row.
func (s *Service) removeOrphanAttachments(key string, isWanted func(id string) bool) error {
	return s.withLock(key, func(*room) error {
		s.storing.Lock()
		defer s.storing.Unlock()
		stored, err := read(s.options.Store, func(reader review.Reader) ([]string, error) {
			return reader.BlobIDs(key)
		})
		if err != nil {
			return err
		}
		dir := s.blobs.Path(key, "")
		err = s.removeOld(dir, func(name string) (bool, error) {
			return blob.IsID(name) && !slices.Contains(stored, name) && !isWanted(name), nil
		})
		_ = os.Remove(dir) // This fails unless it is empty.
		return err
	})
}

func (s *Service) removeOrphanLogs(key string) error {
	dir := s.options.StateDir.TaskLogs(key)
	err := s.removeOld(dir, func(name string) (bool, error) {
		id, _ := strconv.Atoi(strings.TrimSuffix(name, ".log")) // Any other name fails the next check.
		if name != strconv.Itoa(id)+".log" {
			return false, nil
		}
		task, err := s.Task(id)
		return task == nil || task.Key != key, err
	})
	if err != nil {
		return err
	}
	isGone, err := s.hasNoReview(key)
	if isGone {
		_ = os.Remove(dir) // This fails unless it is empty.
	}
	return err
}

func (s *Service) isOrphanResult(name string) (bool, error) {
	key, isResult := config.ReviewOfResult(name)
	if !isResult {
		return false, nil
	}
	return s.hasNoReview(key)
}

func (s *Service) hasNoReview(key string) (bool, error) {
	found, err := read(s.options.Store, func(reader review.Reader) (*review.Review, error) {
		return reader.Review(key)
	})
	return found == nil && err == nil, err
}

// removeOutput deletes what agents and commands have printed about a review.
func (s *Service) removeOutput(key string) error {
	dir := s.options.StateDir
	failures := []error{os.RemoveAll(dir.TaskLogs(key))}
	entries, _ := os.ReadDir(dir.Results()) // A missing folder has nothing to clear.
	for _, entry := range entries {
		if owner, isResult := config.ReviewOfResult(entry.Name()); isResult && owner == key {
			failures = append(failures, os.Remove(filepath.Join(dir.Results(), entry.Name())))
		}
	}
	return errors.Join(failures...)
}
