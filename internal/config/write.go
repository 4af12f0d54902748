package config

import (
	"crypto/rand"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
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

// Rewrite replaces a person's file in one step, and lastingly. A link to it stays one, and it keeps its mode and owner.
func Rewrite(path string, content []byte) error {
	const maxLinks = 40
	// Not EvalSymlinks, which gives up on a link to a file that is still to be written.
	for range maxLinks {
		target, err := os.Readlink(path)
		if err != nil {
			break
		} else if dir, err := filepath.EvalSymlinks(filepath.Dir(path)); err == nil && !filepath.IsAbs(target) {
			target = filepath.Join(dir, target)
		}
		path = target
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	existing, err := os.Stat(path)
	if err != nil {
		return replace(path, content, 0o666, (*os.File).Sync)
	}
	return replace(path, content, 0o600, func(temp *os.File) error {
		KeepOwner(temp, existing)
		return errors.Join(temp.Chmod(existing.Mode().Perm()), temp.Sync())
	})
}

func replace(path string, content []byte, mode fs.FileMode, finish func(*os.File) error) error {
	temp, err := os.OpenFile(filepath.Join(filepath.Dir(path), ".write-"+rand.Text()), os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if err != nil {
		return err
	}
	_, err = temp.Write(content)
	if err = errors.Join(err, finish(temp), temp.Close()); err == nil {
		err = os.Rename(temp.Name(), path)
	}
	if err != nil {
		_ = os.Remove(temp.Name())
	}
	return err
}

// MakePrivate closes a folder and all in it to other users.
func MakePrivate(root string) error {
	return filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.Type()&fs.ModeSymlink != 0 {
			return err
		} else if entry.IsDir() {
			return os.Chmod(path, 0o700)
		}
		return os.Chmod(path, 0o600)
	})
}
