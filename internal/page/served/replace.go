package served

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"

	"github.com/lavish-editor/lavish/internal/config"
	"github.com/lavish-editor/lavish/internal/protocol"
)

// ErrChanged is the refusal to write over something that the writer has not seen.
func ErrChanged() error {
	return protocol.Failf(protocol.CodeConflict, "the file has changed meanwhile")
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
		return protocol.Failf(protocol.CodeConflict, "%s is read-only", name)
	}
	err = writeOver(file, expected, content)
	if err != nil && !protocol.HasCode(err, protocol.CodeConflict) {
		return protocol.Failf(protocol.CodeConflict, "%s cannot be written (%v)", name, err)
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
	_, err = temp.Write(content)
	config.KeepOwner(temp, file.Info)
	err = errors.Join(err, temp.Chmod(file.Info.Mode().Perm()), temp.Sync(), temp.Close())
	if err != nil {
		return err
	}
	return swapIn(temp.Name(), file.Path, expected, content)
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
