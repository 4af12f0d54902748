// Package blob keeps attached files on disk, each under the hash of its content.
package blob

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
)

// Folder holds a folder of files for each review.
type Folder string

// Incoming is a file that has been received and not yet kept.
type Incoming struct {
	Content
	// ID is the content's SHA-256, with the extension of the type that it was found to be.
	ID   string
	Size int64
	temp string
}

// Path is where a review's file is kept.
func (f Folder) Path(key, id string) string { return filepath.Join(string(f), key, id) }

func (f Folder) incoming() string { return filepath.Join(string(f), "incoming") }

// Receive writes body to the disk and finds out what it is. The caller must Keep or Discard it.
func (f Folder) Receive(body io.Reader, declaredType string) (in Incoming, err error) {
	if err := os.MkdirAll(f.incoming(), 0o700); err != nil {
		return in, err
	}
	file, err := os.CreateTemp(f.incoming(), "")
	if err != nil {
		return in, err
	}
	in.temp = file.Name()
	hash := sha256.New()
	in.Size, err = io.Copy(io.MultiWriter(file, hash), body)
	if err == nil {
		in.Content = sniff(io.NewSectionReader(file, 0, in.Size), declaredType)
		err = file.Sync()
	}
	err = errors.Join(err, file.Close())
	if err != nil {
		in.Discard()
	}
	in.ID = hex.EncodeToString(hash.Sum(nil)) + in.extension
	return in, err
}

// Discard removes a received file, unless it has been kept.
func (in Incoming) Discard() { _ = os.Remove(in.temp) }

// Keep moves a received file to its Path.
func (f Folder) Keep(key string, in Incoming) error {
	dir := f.Path(key, "")
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return err
	}
	if err := os.Rename(in.temp, f.Path(key, in.ID)); err != nil {
		return err
	}
	// The rename must outlast a power cut, as the row that names it will. Not every system can sync a folder.
	if opened, err := os.Open(dir); err == nil {
		_ = opened.Sync()
		_ = opened.Close()
	}
	return nil
}

// Inspect returns the type and size of a file that is already at its Path, and closes that file to other users.
func (f Folder) Inspect(key, id string) (content Content, size int64, err error) {
	file, err := os.Open(f.Path(key, id))
	if err != nil {
		return content, 0, err
	}
	defer func() { _ = file.Close() }()
	_ = file.Chmod(0o600) // The state folder around it is private in any case.
	size, err = file.Seek(0, io.SeekEnd)
	if err != nil {
		return content, 0, err
	}
	return sniff(io.NewSectionReader(file, 0, size), ""), size, nil
}

// Has reports whether the file is on the disk.
func (f Folder) Has(key, id string) bool {
	_, err := os.Stat(f.Path(key, id))
	return !errors.Is(err, fs.ErrNotExist)
}

// Remove deletes one file. With an empty id, it deletes all the files of the review.
func (f Folder) Remove(key, id string) error { return os.RemoveAll(f.Path(key, id)) }

// ClearIncoming removes what a server that was killed had half received.
func (f Folder) ClearIncoming() error { return os.RemoveAll(f.incoming()) }
