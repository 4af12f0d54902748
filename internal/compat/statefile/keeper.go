// Package statefile keeps state.json, which lavish-axi used as its store and other programs read. It imports one that
// Lavish did not write, and otherwise derives it from the database.
package statefile

import (
	"bytes"
	"errors"
	"fmt"
	"log/slog"
	"maps"
	"os"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/lavish-editor/lavish/internal/compat"
	"github.com/lavish-editor/lavish/internal/config"
	"github.com/lavish-editor/lavish/internal/service"
)

// pace is how long state.json may lag behind a send.
const pace = 200 * time.Millisecond

// everyReview stands in for a key.
const everyReview = ""

// Keeper keeps the state.json of one state folder.
type Keeper struct {
	service *service.Service
	dir     config.StateDir
	log     *slog.Logger

	// lock spans reading or writing the file, and guards the fields below it. It is taken before any review's lock.
	lock sync.Mutex
	// linkBase is nil while no server is running. The entries were made with base.
	linkBase func() string
	base     string
	entries  map[string][]byte
	// known is the file as it was when it was last written or imported, and outdated says that it has to be written.
	known    os.FileInfo
	outdated bool

	// mu guards the rest, and is never held across a call.
	mu       sync.Mutex
	stale    map[string]bool
	timer    *time.Timer
	warnings []string
}

// New returns a Keeper that hears the service. It writes nothing before Keep.
func New(reviews *service.Service, dir config.StateDir, log *slog.Logger) *Keeper {
	k := &Keeper{service: reviews, dir: dir, log: log, stale: map[string]bool{}}
	reviews.Subscribe(k.hear)
	return k
}

func (k *Keeper) hear(event service.Event) {
	switch event := event.(type) {
	case service.Changed:
		if event.Listed {
			k.markStale(event.Review.Key)
		}
	case service.Forgotten:
		k.markStale(event.Key)
	}
}

// Keep keeps state.json current until stop is called. linkBase returns the address that its links start with.
func (k *Keeper) Keep(linkBase func() string) (stop func()) {
	k.setLinkBase(linkBase)
	k.markStale(everyReview)
	return func() {
		k.Sync()
		k.setLinkBase(nil)
	}
}

func (k *Keeper) setLinkBase(linkBase func() string) {
	k.lock.Lock()
	defer k.lock.Unlock()
	k.linkBase = linkBase
}

// markStale has a review's entry written soon.
func (k *Keeper) markStale(key string) {
	k.mu.Lock()
	defer k.mu.Unlock()
	k.stale[key] = true
	if k.timer == nil {
		k.timer = time.AfterFunc(pace, k.Sync)
	}
}

func (k *Keeper) takeStale() []string {
	k.mu.Lock()
	defer k.mu.Unlock()
	stale := slices.Collect(maps.Keys(k.stale))
	clear(k.stale)
	if k.timer != nil {
		k.timer.Stop()
		k.timer = nil
	}
	return stale
}

// Sync makes state.json current. Its failure fails nothing else.
func (k *Keeper) Sync() {
	k.lock.Lock()
	defer k.lock.Unlock()
	if k.linkBase == nil {
		// Keep starts with every review, so none has to be remembered until then.
		k.takeStale()
		return
	}
	// The entries are refreshed even if the import fails, since that also clears the timer.
	_, importErr := k.importIfForeign()
	err := errors.Join(importErr, k.refreshEntries())
	if err == nil && k.outdated {
		err = k.write()
	}
	if err != nil {
		k.Warn(fmt.Sprintf("state.json is not up to date: %v", err))
	}
}

// Forget takes reviews that have been deleted out of state.json, and out of what lavish-axi left.
func (k *Keeper) Forget(keys []string) error {
	k.Sync()
	k.lock.Lock()
	defer k.lock.Unlock()
	return compat.Forget(k.dir, keys)
}

func (k *Keeper) refreshEntries() error {
	stale := k.takeStale()
	if base := k.linkBase(); base != k.base || slices.Contains(stale, everyReview) {
		k.base, k.entries, k.outdated = base, map[string][]byte{}, true
		stale = []string{everyReview}
	}
	for _, key := range stale {
		if err := k.refresh(key); err != nil {
			// Forgetting the base has every review read the next time.
			k.base = ""
			return err
		}
	}
	return nil
}

func (k *Keeper) refresh(key string) error {
	found, err := k.service.Summaries(key)
	if err != nil {
		return err
	}
	if len(found) == 0 {
		delete(k.entries, key)
		k.outdated = true
	}
	for _, summary := range found {
		entry := compat.EntryOf(summary, k.base)
		if !bytes.Equal(entry, k.entries[summary.Key]) {
			k.entries[summary.Key] = entry
			k.outdated = true
		}
	}
	return nil
}

func (k *Keeper) write() error {
	// The file is looked at once more, since reading the reviews took time.
	if _, err := k.importIfForeign(); err != nil {
		return err
	}
	if err := config.WritePrivate(k.dir.StateFile(), compat.Derive(k.entries)); err != nil {
		return err
	}
	k.outdated = false
	// If this fails, the file is read to see whose it is.
	k.known, _ = os.Stat(k.dir.StateFile())
	return nil
}

// Warn keeps a warning about the state folder for the next open.
func (k *Keeper) Warn(warning string) {
	k.mu.Lock()
	isNew := !slices.Contains(k.warnings, warning)
	if isNew {
		k.warnings = append(k.warnings, warning)
	}
	k.mu.Unlock()
	if isNew {
		k.log.Warn(warning)
	}
}

// TakeWarnings returns what has not been told yet.
func (k *Keeper) TakeWarnings() string {
	k.mu.Lock()
	defer k.mu.Unlock()
	warnings := k.warnings
	k.warnings = nil
	return strings.Join(warnings, ". ")
}
