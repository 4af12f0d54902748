// Package state keeps reviews in SQLite. It holds the project's only SQL.
package state

import (
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"sync"

	"github.com/lavish-editor/lavish/internal/review"
)

const startAnew = "Run `lavish stop`, then `lavish <file>`"

const maxReaders = 4

// DB is an open database.
type DB struct {
	// writer is nil if the database was opened for reading.
	writer, readers *sql.DB
	path            string
	// file is what path named when it was opened for writing.
	file os.FileInfo
	// isUpgraded says that it was of an earlier format when it was opened.
	isUpgraded bool
	// erasing spans an Erase or a Purge.
	erasing sync.Mutex
	// scratchDir holds the database if that is only a copy, and goes with it.
	scratchDir string
	// Warning is set if this database replaces a damaged one.
	Warning string
	// OnUnusable is called when a transaction meets damage, or finds the file gone.
	OnUnusable func(cause error)
}

// Open opens the database at path for writing, creating and migrating it as
// needed. One process at a time may do so.
func Open(path string) (*DB, error) {
	db, err := openIntact(path)
	if isDamage(err) {
		db, err = replaceDamaged(path)
	}
	if err != nil {
		return nil, markIfFull(err)
	}
	if db.isUpgraded {
		db.rebuildAfterUpgrade()
	}
	return db, nil
}

func openIntact(path string) (*DB, error) {
	if err := checkFiles(path); err != nil {
		return nil, err
	}
	if err := createIfMissing(path); err != nil {
		return nil, err
	}
	// SQLite would settle for reading a file that cannot be written to.
	file, err := os.OpenFile(path, os.O_RDWR, 0)
	if err != nil {
		return nil, err
	}
	info, err := file.Stat()
	if err := errors.Join(err, file.Close()); err != nil {
		return nil, err
	}
	writer := connect(path, readWrite, 1)
	isUpgraded, err := migrate(writer, path)
	if err != nil {
		return nil, errors.Join(fmt.Errorf("open %s: %w", path, err), writer.Close())
	}
	db := &DB{
		writer: writer, readers: connect(path, readOnly, maxReaders), path: path, file: info,
		isUpgraded: isUpgraded, OnUnusable: func(error) {},
	}
	// A server that was killed may have left parts behind. If they cannot be deleted now, they only take up room.
	_ = db.Sweep("")
	return db, nil
}

// OpenReadOnly opens a database for reading, which is safe beside a running server.
func OpenReadOnly(path string) (*DB, error) {
	if _, err := os.Stat(path); err != nil {
		return nil, review.Failf(review.CodeNotFound, "there is no review")
	}
	readers := connect(path, readOnly, 1)
	_, pending, err := pendingMigrations(readers)
	if err != nil {
		return nil, errors.Join(explainDamage(path, err, startAnew), readers.Close())
	}
	if len(pending) > 0 {
		defer func() { _ = readers.Close() }()
		return openUpgradedCopy(readers)
	}
	return &DB{readers: readers, path: path, OnUnusable: func(error) {}}, nil
}

// openUpgradedCopy is for a database of an earlier format. Only a server may migrate the database itself, since an
// earlier server may still be using it.
func openUpgradedCopy(original *sql.DB) (*DB, error) {
	dir, err := os.MkdirTemp("", "lavish-")
	if err != nil {
		return nil, err
	}
	path := filepath.Join(dir, "lavish.db")
	if _, err := original.Exec("VACUUM INTO ?", path); err != nil {
		return nil, errors.Join(err, os.RemoveAll(dir))
	}
	db, err := openIntact(path)
	if err != nil {
		return nil, errors.Join(err, os.RemoveAll(dir))
	}
	db.scratchDir = dir
	return db, nil
}

// Close closes the database. The writer goes last, since only it can fold the log back into the file.
func (db *DB) Close() error {
	err := db.readers.Close()
	if db.writer == nil {
		return err
	}
	err = errors.Join(err, db.writer.Close())
	if db.scratchDir == "" {
		return err
	}
	return errors.Join(err, os.RemoveAll(db.scratchDir))
}

// Transact runs do in a transaction, which is committed if do returns nil.
func (db *DB) Transact(do func(review.Tx) error) error {
	return db.write(func(t tx) error { return do(t) })
}

// Read lets do read the database as it was at one moment.
func (db *DB) Read(do func(review.Reader) error) error {
	return db.read(func(t tx) error { return do(t) })
}

func (db *DB) write(do func(tx) error) error {
	if db.writer == nil {
		return errors.New("the database was opened for reading")
	}
	return db.use(db.writer, do)
}

func (db *DB) read(do func(tx) error) error { return db.use(db.readers, do) }

func (db *DB) use(connections *sql.DB, do func(tx) error) error {
	if err := db.checkInPlace(); err != nil {
		db.OnUnusable(err)
		return err
	}
	err := transact(connections, do)
	explained := explainDamage(db.path, err, "Run the command again")
	if isDamage(err) {
		db.OnUnusable(explained)
	}
	return explained
}

// checkInPlace keeps notes from being accepted into a file that nobody can open again.
func (db *DB) checkInPlace() error {
	if db.file == nil {
		return nil
	}
	now, err := os.Stat(db.path)
	isReplaced := err == nil && !os.SameFile(now, db.file)
	if isReplaced || errors.Is(err, fs.ErrNotExist) {
		return review.Failf(review.CodeServer, "the database %s was removed or replaced while the server ran", db.path).
			WithHelp("Run `lavish <file>`, which starts another server")
	}
	return nil
}

func transact(db *sql.DB, do func(tx) error) error {
	begun, err := db.Begin()
	if err != nil {
		return err
	}
	defer func() { _ = begun.Rollback() }()
	if err := do(tx{begun}); err != nil {
		return err
	}
	return begun.Commit()
}
