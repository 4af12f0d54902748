package config

import (
	"crypto/rand"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// WritePrivate replaces a file in one step, readable by its owner alone.
func WritePrivate(path string, content []byte) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	return replace(path, content, 0o600, func(*os.File) error { return nil })
}

// KeepPrivate is WritePrivate for a file that must outlast a power cut.
func KeepPrivate(path string, content []byte) error {
	return replace(path, content, 0o600, (*os.File).Sync)
}

// Rewrite replaces a person's file in one step, and syncs it to the disk. The file keeps its mode and owner, and a
// symbolic link to it stays a link.
func Rewrite(path string, content []byte) error {
	path = followLinks(path)
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	existing, err := os.Stat(path)
	if err != nil {
		return replace(path, content, 0o666, (*os.File).Sync)
	}
	return replace(path, content, 0o600, func(temp *os.File) error {
		KeepOwner(temp, existing)
		if err := temp.Chmod(existing.Mode().Perm()); err != nil {
			return err
		}
		return temp.Sync()
	})
}

// followLinks returns where a path leads. Unlike filepath.EvalSymlinks, it can follow a link to a missing file.
func followLinks(path string) string {
	const maxLinks = 40
	for range maxLinks {
		target, err := os.Readlink(path)
		if err != nil {
			break
		}
		if dir, err := filepath.EvalSymlinks(filepath.Dir(path)); err == nil && !filepath.IsAbs(target) {
			target = filepath.Join(dir, target)
		}
		path = target
	}
	return path
}

const tempPrefix = ".write-"

// IsTemporary reports whether a name is one under which a file is written before it takes its place.
func IsTemporary(name string) bool {
	random, hasPrefix := strings.CutPrefix(name, tempPrefix)
	return hasPrefix && len(random) == len(rand.Text()) && random == strings.ToUpper(random)
}

// replace writes a temporary file beside path, lets finish work on it, and renames it to path.
func replace(path string, content []byte, mode fs.FileMode, finish func(*os.File) error) error {
	tempPath := filepath.Join(filepath.Dir(path), tempPrefix+rand.Text())
	temp, err := os.OpenFile(tempPath, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if err != nil {
		return err
	}
	_, err = temp.Write(content)
	if err == nil {
		err = finish(temp)
	}
	err = errors.Join(err, temp.Close())
	if err == nil {
		err = os.Rename(tempPath, path)
	}
	if err != nil {
		_ = os.Remove(tempPath)
	}
	return err
}

// MakePrivate closes a folder and all in it to other users.
func MakePrivate(root string) error {
	return filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.Type()&fs.ModeSymlink != 0 {
			return err
		}
		if entry.IsDir() {
			return os.Chmod(path, 0o700)
		}
		return os.Chmod(path, 0o600)
	})
}
