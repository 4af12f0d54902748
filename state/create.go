package state

import (
	"errors"
	"io/fs"
	"os"
)

// createIfMissing makes an empty database under another name and renames it, so that a start which is killed leaves
// nothing that looks like damage.
func createIfMissing(path string) error {
	if _, err := os.Stat(path); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	unfinished := path + ".new"
	// SQLite gives its side files the mode of the database. It discards those of an earlier try, since this is empty.
	if err := os.WriteFile(unfinished, nil, 0o600); err != nil {
		return err
	}
	db := connect(unfinished, readWrite, 1)
	_, err := db.Exec(`PRAGMA auto_vacuum = INCREMENTAL; PRAGMA journal_mode = WAL`)
	if err := errors.Join(err, db.Close()); err != nil {
		return err
	}
	return os.Rename(unfinished, path)
}

// DiscardIfEmpty removes a database that has no bytes and no log, as an earlier version left when its first start was
// killed. Open takes such a file for one that has lost its content, so call this only if it is known to have had none.
func DiscardIfEmpty(path string) {
	info, err := os.Stat(path)
	if _, hasLog := readMagic(path + "-wal"); err == nil && info.Size() == 0 && !hasLog {
		_ = os.Remove(path) // If it stays, Open sets it aside.
	}
}
