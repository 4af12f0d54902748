package service

import (
	"bytes"
	"errors"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/lavish-editor/lavish/internal/compat"
	"github.com/lavish-editor/lavish/internal/config"
	"github.com/lavish-editor/lavish/internal/review"
)

// stateFilePace is how long state.json may lag behind a send.
const stateFilePace = 200 * time.Millisecond

// stateFile is state.json: read when another program wrote it, and otherwise derived for outside readers.
type stateFile struct {
	// stale, timer and warnings are guarded by Service.mu, and the rest by lock.
	stale    map[string]bool
	timer    *time.Timer
	warnings []string

	lock sync.Mutex
	// linkBase is nil while no server is running. entries were made with base.
	linkBase func() string
	base     string
	entries  map[string][]byte
	// known is the file as it was when it was last written or imported.
	known  os.FileInfo
	unkept bool
}

// ImportState takes in a state.json that Lavish did not write, and says what came of it.
func (s *Service) ImportState() (notices []string) {
	s.stateFile.lock.Lock()
	defer s.stateFile.lock.Unlock()
	notice, err := s.importIfForeign()
	if err != nil {
		notice = s.warn("state.json could not be imported, and is left as it is: %v", err)
	}
	return strings.FieldsFunc(notice, func(r rune) bool { return r == '\n' })
}

func (s *Service) importIfForeign() (notice string, err error) {
	f, dir := &s.stateFile, s.options.StateDir
	info, err := os.Stat(dir.StateFile())
	if err != nil || f.known != nil && os.SameFile(info, f.known) && info.ModTime().Equal(f.known.ModTime()) && info.Size() == f.known.Size() {
		f.unkept = f.unkept || err != nil
		return "", nil
	}
	content, err := compat.ReadForeign(dir)
	if content == nil {
		return "", err
	}
	sessions, damage := compat.Parse(content)
	// lavish-axi writes in place, so a file that is being written looks damaged.
	if wait := 300*time.Millisecond - time.Since(info.ModTime()).Abs(); damage != nil && wait > 0 {
		time.Sleep(wait)
		if again, _ := compat.ReadForeign(dir); again != nil {
			content = again
			sessions, damage = compat.Parse(content)
		}
	}
	backup, err := compat.BackUp(dir, content)
	for i := 0; err == nil && i < len(sessions); i++ {
		var left error
		left, err = s.importSession(sessions[i])
		damage = errors.Join(damage, left)
	}
	if err != nil {
		return "", err
	}
	f.known, f.unkept = info, true
	if damage != nil {
		return s.warn("lavish-axi's state is damaged (%s). Reviews imported from it: %d. The original is kept as %s; a mended copy, saved as state.json, is imported too",
			strings.ReplaceAll(damage.Error(), "\n", "; "), len(sessions), backup), nil
	}
	notice = fmt.Sprintf("Reviews imported from lavish-axi: %d. Its state.json is kept as %s", len(sessions), backup)
	s.options.Log.Info(notice)
	return notice, nil
}

// Warn keeps a warning about the state folder for the next open.
func (s *Service) Warn(warning string) { s.warn("%s", warning) }

func (s *Service) warn(format string, args ...any) string {
	warning := fmt.Sprintf(format, args...)
	s.mu.Lock()
	defer s.mu.Unlock()
	if !slices.Contains(s.stateFile.warnings, warning) {
		s.options.Log.Warn(warning)
		s.stateFile.warnings = append(s.stateFile.warnings, warning)
	}
	return warning
}

// TakeWarnings returns what has not been told yet.
func (s *Service) TakeWarnings() string {
	s.mu.Lock()
	defer s.mu.Unlock()
	warnings := s.stateFile.warnings
	s.stateFile.warnings = nil
	return strings.Join(warnings, ". ")
}

// KeepStateFile keeps state.json current until stop is called.
func (s *Service) KeepStateFile(linkBase func() string) (stop func()) {
	set := func(to func() string) {
		s.stateFile.lock.Lock()
		defer s.stateFile.lock.Unlock()
		s.stateFile.linkBase = to
	}
	set(linkBase)
	s.markStale("")
	return func() {
		s.SyncStateFile()
		set(nil)
	}
}

// markStale has a review's entry, or for "" every one, written soon.
func (s *Service) markStale(key string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.stateFile.stale[key] = true; s.stateFile.timer == nil {
		s.stateFile.timer = time.AfterFunc(stateFilePace, s.SyncStateFile)
	}
}

// SyncStateFile makes state.json current. Its failure fails nothing else.
func (s *Service) SyncStateFile() {
	f := &s.stateFile
	f.lock.Lock()
	defer f.lock.Unlock()
	if f.linkBase == nil {
		return
	}
	_, err := s.importIfForeign()
	err = errors.Join(err, s.refreshEntries())
	if err == nil && f.unkept {
		// Looked at once more, since reading the reviews took time.
		if _, err = s.importIfForeign(); err == nil {
			err = config.WritePrivate(s.options.StateDir.StateFile(), compat.Derive(f.entries))
		}
		if f.unkept = err != nil; err == nil {
			f.known, _ = os.Stat(s.options.StateDir.StateFile()) // without it, the file is read
		}
	}
	if err != nil {
		s.warn("state.json is not up to date: %v", err)
	}
}

func (s *Service) refreshEntries() error {
	f := &s.stateFile
	s.mu.Lock()
	stale := slices.Collect(maps.Keys(f.stale))
	if clear(f.stale); f.timer != nil {
		f.timer.Stop()
		f.timer = nil
	}
	s.mu.Unlock()
	if base := f.linkBase(); base != f.base || slices.Contains(stale, "") {
		f.base, f.entries, f.unkept, stale = base, map[string][]byte{}, true, []string{""}
	}
	err := s.options.Store.Transact(func(tx review.Tx) error {
		for _, key := range stale {
			found, err := tx.Summaries(key)
			if err != nil {
				return err
			} else if len(found) == 0 {
				delete(f.entries, key)
				f.unkept = true
			}
			for _, summary := range found {
				if entry := compat.EntryOf(summary, f.base); !bytes.Equal(entry, f.entries[summary.Key]) {
					f.entries[summary.Key], f.unkept = entry, true
				}
			}
		}
		return nil
	})
	if err != nil {
		f.base = "" // so that all are read next time
	}
	return err
}
