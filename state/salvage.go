package state

import (
	"fmt"
	"os"
)

// salvage copies what can be read of a damaged database, and returns how many reviews
// that makes. Whatever fails here is part of the damage.
func (db *DB) salvage(damaged string) (saved int) {
	if info, err := os.Stat(damaged); err != nil || info.Size() == 0 {
		return 0 // opening it would delete its log
	}
	// This lets SQLite read a file that is shorter than its header says.
	_, _ = db.writer.Exec(`PRAGMA writable_schema = ON`)
	defer func() { _, _ = db.writer.Exec(`PRAGMA writable_schema = RESET`) }()
	if _, err := db.writer.Exec(`ATTACH ? AS old`, uriOf(damaged, "mode=ro")); err != nil {
		return 0
	}
	defer func() { _, _ = db.writer.Exec(`DETACH old`) }()
	// Parents were created before the tables that refer to them.
	tables := readable[string](db,
		`SELECT name FROM main.sqlite_schema WHERE type = 'table' AND name NOT LIKE 'sqlite%' ORDER BY rowid`)
	for _, table := range tables {
		db.salvageTable(table)
	}
	_, _ = db.writer.Exec(`DELETE FROM main.reviews
		WHERE key NOT IN (SELECT review FROM main.links WHERE expires_at IS NULL)`)
	db.dropBrokenRevisions()
	_ = db.writer.QueryRow(`SELECT count(*) FROM main.reviews`).Scan(&saved)
	return saved
}

// dropBrokenRevisions forgets those that have lost a part, so that they count as no longer kept.
func (db *DB) dropBrokenRevisions() {
	for _, key := range readable[string](db, `SELECT DISTINCT review FROM main.revisions WHERE parts != ''`) {
		numbers := readable[int](db, `SELECT number FROM main.revisions WHERE review = ? AND parts != ''`, key)
		for _, number := range numbers {
			if _, err := db.Content(key, number); err != nil {
				_, _ = db.writer.Exec(`DELETE FROM main.revisions WHERE review = ? AND number = ?`, key, number)
			}
		}
	}
}

// salvageTable tries the table at once, then a review at a time, then a row at a time.
func (db *DB) salvageTable(table string) {
	// By name, since the damaged one may be of an earlier format.
	columns := readable[string](db, `SELECT group_concat(format('"%w"', name)) FROM pragma_table_info(?1, 'main')
		WHERE name IN (SELECT name FROM pragma_table_info(?1, 'old'))`, table)
	if len(columns) == 0 {
		return
	}
	copied := func(where string, args ...any) bool {
		const insert = `INSERT INTO main.%[1]q (%[2]s) SELECT %[2]s FROM old.%[1]q WHERE %[3]s`
		_, err := db.writer.Exec(fmt.Sprintf(insert, table, columns[0], where), args...)
		return err == nil
	}
	if copied("true") {
		return
	}
	owner, keys := "review", `SELECT key FROM main.reviews`
	if table == "reviews" {
		owner, keys = "key", `SELECT key FROM old.reviews`
	}
	for _, key := range readable[string](db, keys) {
		if copied(owner+" = ?", key) {
			continue
		}
		rows := fmt.Sprintf(`SELECT rowid FROM old.%q WHERE %s = ?`, table, owner)
		for _, row := range readable[int64](db, rows, key) {
			copied("rowid = ?", row)
		}
	}
}

// readable returns a query's one column, as far as it can be read.
func readable[T any](db *DB, query string, args ...any) (values []T) {
	rows, err := db.writer.Query(query, args...)
	if err != nil {
		return nil
	}
	defer func() { _, _ = rows.Err(), rows.Close() }()
	for rows.Next() {
		var value T
		if rows.Scan(&value) == nil {
			values = append(values, value)
		}
	}
	return values
}
