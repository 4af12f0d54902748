// Package state keeps reviews in SQLite. It holds the project's only SQL.
package state

import (
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"strings"

	_ "github.com/mattn/go-sqlite3" // the driver

	"github.com/lavish-editor/lavish/internal/protocol"
	"github.com/lavish-editor/lavish/internal/review"
)

const startAnew = "Run `lavish stop`, then `lavish <file>`"

// DB is an open database.
type DB struct {
	sql  *sql.DB
	path string
	// file is what path named when it was opened for writing.
	file os.FileInfo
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
	return db, markIfFull(err)
}

func openIntact(path string) (*DB, error) {
	if err := checkFiles(path); err != nil {
		return nil, err
	}
	// SQLite gives its side files the mode of the database.
	file, err := os.OpenFile(path, os.O_CREATE|os.O_RDWR, 0o600)
	if err != nil {
		return nil, err
	}
	info, err := file.Stat()
	if err := errors.Join(err, file.Close()); err != nil {
		return nil, err
	}
	db, err := connect(path, "_synchronous=FULL&_foreign_keys=on&_secure_delete=FAST&_txlock=immediate&_stmt_cache_size=32")
	if err != nil {
		return nil, err
	}
	if err := migrate(db, path); err != nil {
		return nil, errors.Join(fmt.Errorf("open %s: %w", path, err), db.Close())
	}
	return &DB{sql: db, path: path, file: info, OnUnusable: func(error) {}}, nil
}

// OpenReadOnly opens a database for reading, which is safe beside a running server.
func OpenReadOnly(path string) (*DB, error) {
	if _, err := os.Stat(path); err != nil {
		return nil, protocol.Failf(protocol.CodeNotFound, "there is no review")
	}
	db, err := connect(path, "mode=ro")
	if err != nil {
		return nil, err
	}
	_, pending, err := pendingMigrations(db)
	if err == nil && len(pending) > 0 {
		err = protocol.Failf(protocol.CodeServer, "the reviews are stored in an earlier format").WithHelp("Run `lavish stop`, then `lavish <file>`, which brings them up to date")
	}
	if err != nil {
		return nil, errors.Join(explainDamage(path, err, startAnew), db.Close())
	}
	return &DB{sql: db, path: path, OnUnusable: func(error) {}}, nil
}

func uriOf(path, options string) string {
	location := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/"), RawQuery: options}
	return location.String()
}

func connect(path, options string) (*sql.DB, error) {
	db, err := sql.Open("sqlite3", uriOf(path, "_busy_timeout=5000&"+options))
	if err != nil {
		return nil, err
	}
	db.SetMaxOpenConns(1)
	return db, nil
}

// Close closes the database.
func (db *DB) Close() error { return db.sql.Close() }

// Transact runs do in a transaction, which is committed if do returns nil.
func (db *DB) Transact(do func(review.Tx) error) error {
	if err := db.checkInPlace(); err != nil {
		db.OnUnusable(err)
		return err
	}
	err := transact(db.sql, func(t tx) error { return do(t) })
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
	if now, err := os.Stat(db.path); errors.Is(err, fs.ErrNotExist) || err == nil && !os.SameFile(now, db.file) {
		return protocol.Failf(protocol.CodeServer, "the database %s was removed or replaced while the server ran", db.path).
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
