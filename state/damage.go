package state

import (
	"database/sql"
	"encoding/binary"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/lavish-editor/lavish/internal/review"
)

// checkedUpTo is the size up to which a database is checked whole at each start. In a larger one, damage is found when
// it is read.
const checkedUpTo = 2 << 20

// logMagic starts a write-ahead log. Its last bit gives the byte order.
const logMagic = 0x377f0682

var errDamaged = errors.New("the database is damaged")

// markerOf is a file that tells the next server to set the database aside.
func markerOf(path string) string { return path + ".suspect" }

// checkFiles finds what SQLite would pass over in silence, deleting the log: a database
// that was emptied, and a log that has no database or that is not one.
func checkFiles(path string) error {
	info, err := os.Stat(path)
	if err == nil && info.Size() == 0 {
		return errDamaged
	}
	isMissing := errors.Is(err, fs.ErrNotExist)
	magic, hasLog := readMagic(path + "-wal")
	if hasLog && (isMissing || magic&^1 != logMagic) {
		return errDamaged
	}
	return nil
}

// readMagic returns the first four bytes of a file, and whether they could be read.
func readMagic(path string) (magic uint32, ok bool) {
	file, err := os.Open(path)
	if err != nil {
		return 0, false
	}
	defer func() { _ = file.Close() }()
	err = binary.Read(file, binary.BigEndian, &magic)
	return magic, err == nil
}

// checkWhole returns errDamaged for a database that is marked, has lost its format, or fails SQLite's own check.
func checkWhole(db *sql.DB, path string, format int) error {
	if _, err := os.Stat(markerOf(path)); err == nil {
		return errDamaged
	}
	if format == 0 {
		// A database that was restored from a dump has its tables, and no longer says their format.
		var tables int
		if err := db.QueryRow("SELECT count(*) FROM sqlite_schema").Scan(&tables); err != nil {
			return err
		}
		if tables > 0 {
			return errDamaged
		}
	}
	info, err := os.Stat(path)
	if err != nil {
		return err
	}
	if info.Size() > checkedUpTo {
		return nil
	}
	var verdict string
	if err := db.QueryRow("PRAGMA quick_check(1)").Scan(&verdict); err != nil {
		return err
	}
	if verdict != "ok" {
		return errDamaged
	}
	return nil
}

// explainDamage leaves the marker, and says what to do. Any other error passes.
func explainDamage(path string, err error, next string) error {
	if !isDamage(err) {
		return markIfFull(err)
	}
	// If the marker cannot be written, the next server meets the damage again.
	_ = os.WriteFile(markerOf(path), nil, 0o600)
	return review.Failf(review.CodeServer, "the database %s is damaged: %v", path, err).
		WithHelp(next + ": it is then set aside, and what can be read is kept")
}

// asideInfix stands between the database's name and the time, in the name of one that was set aside.
const asideInfix = ".damaged-"

// SetAside returns the files of the damaged databases that this one has replaced.
func (db *DB) SetAside() (paths []string) {
	dir, name := filepath.Split(db.path)
	entries, _ := os.ReadDir(dir) // The database itself is in this folder.
	for _, entry := range entries {
		if strings.HasPrefix(entry.Name(), name+asideInfix) {
			paths = append(paths, dir+entry.Name())
		}
	}
	return paths
}

// replaceDamaged moves a database aside and starts another, with what can still be read.
func replaceDamaged(path string) (*DB, error) {
	aside := path + asideInfix + time.Now().UTC().Format("20060102T150405.000")
	// The log goes first: a new database must never meet it.
	for _, suffix := range []string{"-wal", "-shm", ""} {
		if err := os.Rename(path+suffix, aside+suffix); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return nil, err
		}
	}
	if err := os.Remove(markerOf(path)); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	db, err := openIntact(path)
	if err != nil {
		return nil, err
	}
	saved := db.salvage(aside)
	db.Warning = fmt.Sprintf("The database was damaged, and is set aside as %s. "+
		"Reviews saved from it: %d; notes may be missing from them. "+
		"Any other starts anew, with a new link", aside, saved)
	return db, nil
}
