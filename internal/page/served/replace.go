package served

import (
	"bytes"
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/lavish-editor/lavish/internal/config"
	"github.com/lavish-editor/lavish/internal/review"
)

// ErrChanged is the refusal to write over something that the writer has not seen.
func ErrChanged() error {
	return review.Failf(review.CodeConflict, "the file has changed meanwhile")
}

// Replace gives a file new content in one step and keeps its mode, provided
// that it still holds what is expected.
func (s *Folder) Replace(name string, expected, content []byte) error {
	file, err := s.Reopen(name)
	if err != nil {
		return err
	}
	_ = file.Close()
	if !holds(file.Path, expected) {
		return ErrChanged()
	}
	if file.Info.Mode().Perm()&0o200 == 0 {
		return review.Failf(review.CodeConflict, "%s is read-only", name)
	}
	err = writeOver(file, expected, content)
	if err != nil && !review.HasCode(err, review.CodeConflict) {
		return review.Failf(review.CodeConflict, "%s cannot be written (%v)", name, err)
	}
	return err
}

// writeOver writes the content to a new file with the same owner and mode, and swaps that in.
func writeOver(file *File, expected, content []byte) error {
	temp, err := os.CreateTemp(filepath.Dir(file.Path), ".lavish-edit-*")
	if err != nil {
		return err
	}
	defer func() { _ = os.Remove(temp.Name()) }()
	err = fill(temp, content, file.Info)
	err = errors.Join(err, temp.Close())
	if err != nil {
		return err
	}
	return swapIn(temp.Name(), file.Path, expected, content)
}

// fill writes the content to the disk, and gives the new file the owner and mode of the original.
func fill(temp *os.File, content []byte, original fs.FileInfo) error {
	if _, err := temp.Write(content); err != nil {
		return err
	}
	config.KeepOwner(temp, original)
	if err := temp.Chmod(original.Mode().Perm()); err != nil {
		return err
	}
	return temp.Sync()
}

func holds(path string, content []byte) bool {
	found, err := os.ReadFile(path)
	return err == nil && bytes.Equal(found, content)
}

// renameIn leaves a moment, between the check and the rename, in which another save would be lost.
func renameIn(temp, path string, expected []byte) error {
	if !holds(path, expected) {
		return ErrChanged()
	}
	return os.Rename(temp, path)
}
