package state

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"time"
)

// This file sees to it that nothing of an erased review stays in the database's files.

// rebuiltUpTo is the size up to which rebuilding the whole database is short enough to be one step.
const rebuiltUpTo = 16 << 20

// upgradeRebuildTime leaves room within the time that a command waits for the server to start.
const upgradeRebuildTime = 8 * time.Second

// Purge clears what erased reviews have left in the files, and gives their space back. It does nothing if no review
// has been erased since it last succeeded.
func (db *DB) Purge() error {
	db.erasing.Lock()
	defer db.erasing.Unlock()
	marker := unpurgedMarkerOf(db.path)
	if _, err := os.Stat(marker); errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	// Space is given back first, since the rest needs some.
	if err := db.releaseFreePages(); err != nil {
		return err
	}
	if err := errors.Join(db.dropStaleCopies(), db.emptyLog()); err != nil {
		return markIfFull(err)
	}
	return os.Remove(marker)
}

// space is how a database uses its file.
type space struct {
	usedBytes int64
	// canShrink is false for a database that an earlier version made, until it is rebuilt.
	canShrink bool
}

func (t tx) space() (s space, err error) {
	err = t.sql.QueryRow(`SELECT (page_count - freelist_count) * page_size, auto_vacuum != 0
		FROM pragma_page_count, pragma_freelist_count, pragma_page_size, pragma_auto_vacuum`).
		Scan(&s.usedBytes, &s.canShrink)
	return s, err
}

func (db *DB) releaseFreePages() error {
	return db.inSteps(func(t tx) (isDone bool, err error) {
		// It yields an empty row for each page that it has released.
		released, err := selectAll(t, func(*struct{}) []any { return nil }, `PRAGMA incremental_vacuum(64)`)
		return len(released) == 0, err
	})
}

// dropStaleCopies is needed although deleted rows are overwritten: when SQLite moves a row to another page, it may
// leave a copy in the unused part of the old one. Only writing the pages anew gets rid of those.
func (db *DB) dropStaleCopies() error {
	var now space
	var tables []string
	err := db.write(func(t tx) (err error) {
		if now, err = t.space(); err != nil {
			return err
		}
		tables, err = selectAll(t, only[string],
			`SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT LIKE 'sqlite%'`)
		return err
	})
	if err != nil {
		return err
	}
	if now.usedBytes <= rebuiltUpTo || !now.canShrink {
		return rebuild(context.Background(), db.writer)
	}
	for _, table := range tables {
		// These hold no notes, and would keep other reviews waiting.
		if slices.Contains(bulkTables, table) {
			continue
		}
		if err := db.rewrite(table); err != nil {
			return fmt.Errorf("rewrite %s: %w", table, err)
		}
	}
	return db.releaseFreePages()
}

// rebuild writes the whole database anew, in a form that can shrink.
func rebuild(ctx context.Context, writer *sql.DB) error {
	_, err := writer.ExecContext(ctx, `PRAGMA auto_vacuum = INCREMENTAL; VACUUM`)
	return err
}

// rebuildAfterUpgrade is for a database that an earlier version made. It runs before any review can be kept waiting.
// If it fails or takes too long, the first Purge does the same.
func (db *DB) rebuildAfterUpgrade() {
	var now space
	err := db.read(func(t tx) (err error) {
		now, err = t.space()
		return err
	})
	if err != nil || now.canShrink {
		return
	}
	ctx, cancel := context.WithTimeout(context.Background(), upgradeRebuildTime)
	defer cancel()
	_ = rebuild(ctx, db.writer)
	_, _ = db.tryToEmptyLog()
}

// rewrite empties a table, which wipes all its pages, and fills it again in the same transaction.
func (db *DB) rewrite(table string) error {
	// Emptying a table must not delete the rows that refer to it.
	return db.withSetting(`foreign_keys`, "OFF", "ON", func(conn *sql.Conn) error {
		begun, err := conn.BeginTx(context.Background(), nil)
		if err != nil {
			return err
		}
		defer func() { _ = begun.Rollback() }()
		_, err = begun.Exec(fmt.Sprintf(`CREATE TEMP TABLE kept AS SELECT * FROM main.%[1]q NOT INDEXED;
			DELETE FROM main.%[1]q;
			INSERT INTO main.%[1]q SELECT * FROM temp.kept;
			DROP TABLE temp.kept`, table))
		if err != nil {
			return err
		}
		return begun.Commit()
	})
}

// withSetting has the writer to itself while a pragma has another value than its usual one.
func (db *DB) withSetting(pragma string, value, usual any, do func(*sql.Conn) error) error {
	ctx := context.Background()
	conn, err := db.writer.Conn(ctx)
	if err != nil {
		return err
	}
	defer func() { _ = conn.Close() }()
	if _, err := conn.ExecContext(ctx, fmt.Sprintf(`PRAGMA %s = %v`, pragma, value)); err != nil {
		return err
	}
	err = do(conn)
	_, resetErr := conn.ExecContext(ctx, fmt.Sprintf(`PRAGMA %s = %v`, pragma, usual))
	return errors.Join(err, resetErr)
}

// emptyLog folds the log into the database and cuts it to nothing. That has to wait for every reader, and so is tried
// again and again, since other reviews could not write during one long wait.
func (db *DB) emptyLog() error {
	deadline := time.Now().Add(busyTimeoutMS * time.Millisecond)
	for {
		isEmpty, err := db.tryToEmptyLog()
		if isEmpty || err != nil {
			return err
		}
		if time.Now().After(deadline) {
			return errors.New("another program is reading the database")
		}
		time.Sleep(stepTime)
	}
}

func (db *DB) tryToEmptyLog() (isEmpty bool, err error) {
	var isBusy bool
	err = db.withSetting(`busy_timeout`, stepTime.Milliseconds(), busyTimeoutMS, func(conn *sql.Conn) error {
		row := conn.QueryRowContext(context.Background(), `PRAGMA wal_checkpoint(TRUNCATE)`)
		return row.Scan(&isBusy, new(int), new(int))
	})
	return err == nil && !isBusy, err
}
