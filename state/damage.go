package state

import (
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"time"

	"github.com/lavish-editor/lavish/internal/protocol"
)

// checkedUpTo is the size to which a database is checked whole at each start. In a larger one, damage is found when it is read.
const checkedUpTo = 2 << 20

var errDamaged = errors.New("the database is damaged")

// markerOf is a file that tells the next server to set the database aside.
func markerOf(path string) string { return path + ".suspect" }

func checkWhole(db *sql.DB, path string) error {
	if _, err := os.Stat(markerOf(path)); err == nil {
		return errDamaged
	} else if info, err := os.Stat(path); err != nil || info.Size() > checkedUpTo {
		return err
	}
	var verdict string
	if err := db.QueryRow("PRAGMA quick_check(1)").Scan(&verdict); err != nil || verdict == "ok" {
		return err
	}
	return errDamaged
}

// explainDamage leaves the marker, and says what to do. Any other error passes.
func explainDamage(path string, err error, next string) error {
	if !isDamage(err) {
		return err
	}
	_ = os.WriteFile(markerOf(path), nil, 0o600) // without it, the damage is met again
	return protocol.Failf(protocol.CodeServer, "the database %s is damaged: %v", path, err).WithHelp(next + ": it is then set aside, and the reviews that can be read are kept")
}

// replaceDamaged moves a database aside and starts another, with each review that can still be read whole.
func replaceDamaged(path string) (*DB, error) {
	aside := path + ".damaged-" + time.Now().UTC().Format("20060102T150405.000")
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
	if err == nil {
		db.Warning = fmt.Sprintf("The database was damaged, and is set aside as %s. Reviews saved from it: %d. Any other starts anew, with a new link", aside, db.salvage(aside))
	}
	return db, err
}

// salvage returns how many reviews it copied. Whatever fails here is part of the damage.
func (db *DB) salvage(damaged string) (saved int) {
	if _, err := db.sql.Exec(`ATTACH ? AS old`, uriOf(damaged, "mode=ro")); err != nil {
		return 0
	}
	defer func() { _, _ = db.sql.Exec(`DETACH old`) }()
	var keys, tables []string
	word := func(text *string) []any { return []any{text} }
	_ = transact(db.sql, func(t tx) error {
		// Parents were created before the tables that refer to them.
		tables, _ = selectAll(t, word, `SELECT name FROM main.sqlite_schema AS each WHERE type = 'table'
			AND EXISTS (SELECT 1 FROM pragma_table_info(each.name) WHERE name = 'review') ORDER BY rowid`)
		keys, _ = selectAll(t, word, `SELECT key FROM old.reviews`)
		return nil
	})
	for _, key := range keys {
		if transact(db.sql, func(t tx) error {
			err := t.exec(`INSERT INTO main.reviews SELECT * FROM old.reviews WHERE key = ?`, key)
			for _, table := range tables {
				err = errors.Join(err, t.exec(fmt.Sprintf(`INSERT INTO main.%[1]q SELECT * FROM old.%[1]q WHERE review = ?`, table), key))
			}
			return err
		}) == nil {
			saved++
		}
	}
	return saved
}
