package file

import (
	"crypto/sha256"
	"encoding/hex"
	"io"
	"path/filepath"
	"sync"
	"time"

	"github.com/lavish-editor/lavish/internal/page/served"
	"github.com/lavish-editor/lavish/internal/review"
	"github.com/lavish-editor/lavish/internal/subject"
)

// This file says which files a review uses, and what each holds now.

// Inventory implements subject.Comparer. A review uses what its pages refer to, and whatever else they have loaded.
func (f *File) Inventory(shown []string) subject.Inventory {
	names := f.folder.Named(review.MaxUsedFiles)
	for _, path := range shown {
		if name := f.folder.NameOf(filepath.ToSlash(path)); name != "" {
			names = append(names, name)
		}
	}
	var inventory subject.Inventory
	var watched []string
	isListed := map[string]bool{}
	for _, name := range names {
		if isListed[name] {
			continue
		}
		isListed[name] = true
		version, exists := f.versionOf(name)
		if exists && len(inventory.Files) == review.MaxUsedFiles {
			inventory.Partial = true
			break
		}
		if exists {
			inventory.Files = append(inventory.Files, version)
		}
		// A file that is missing is watched too, since it may be about to be written.
		if name != f.entry && len(watched) < review.MaxUsedFiles {
			watched = append(watched, name)
		}
	}
	f.watchListed(watched)
	return inventory
}

// versionOf reports false for a file that is missing, or cannot be read.
func (f *File) versionOf(name string) (review.FileVersion, bool) {
	file, err := f.folder.Reopen(name)
	if err != nil {
		return review.FileVersion{}, false
	}
	defer func() { _ = file.Close() }()
	hash, err := f.hashes.of(file)
	return review.FileVersion{Name: name, Hash: hash, Size: file.Info.Size()}, err == nil
}

// Read implements subject.Comparer.
func (f *File) Read(version review.FileVersion) ([]byte, bool) {
	content, err := f.readNow(version.Name)
	return content, err == nil && hashOf(content) == version.Hash
}

func (f *File) readNow(name string) ([]byte, error) {
	file, err := f.folder.Reopen(name)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	return file.ReadAll()
}

func (f *File) wasSavedSince(name string, moment time.Time) bool {
	file, err := f.folder.Open(name)
	if err != nil {
		return false
	}
	defer func() { _ = file.Close() }()
	return file.Info.ModTime().After(moment)
}

// hashes remembers those of files for as long as they stay the same. The zero value is ready.
type hashes struct {
	mu     sync.Mutex
	byName map[string]knownHash
}

type knownHash struct {
	hash string
	read served.Reading
}

// of returns a file's hash. One that is too large to be read at every send is known by its size and time instead.
func (h *hashes) of(file *served.File) (string, error) {
	if file.Info.Size() > review.MaxArtifactBytes {
		return file.Stamp(), nil
	}
	h.mu.Lock()
	known := h.byName[file.Name]
	h.mu.Unlock()
	if known.read.StillHolds(file.Info) {
		return known.hash, nil
	}

	known.read = served.ReadingOf(file)
	sum := sha256.New()
	if _, err := io.Copy(sum, file); err != nil {
		return "", err
	}
	known.hash = hex.EncodeToString(sum.Sum(nil))

	h.mu.Lock()
	defer h.mu.Unlock()
	if h.byName == nil || len(h.byName) > 2*review.MaxUsedFiles {
		h.byName = map[string]knownHash{}
	}
	h.byName[file.Name] = known
	return known.hash, nil
}
