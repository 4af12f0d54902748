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
	_, _ = db.sql.Exec(`PRAGMA writable_schema = ON`)
	defer func() { _, _ = db.sql.Exec(`PRAGMA writable_schema = RESET`) }()
	if _, err := db.sql.Exec(`ATTACH ? AS old`, uriOf(damaged, "mode=ro")); err != nil {
		return 0
	}
	defer func() { _, _ = db.sql.Exec(`DETACH old`) }()
	// Parents were created before the tables that refer to them.
	for _, table := range readable[string](db, `SELECT name FROM main.sqlite_schema WHERE type = 'table' AND name NOT LIKE 'sqlite%' ORDER BY rowid`) {
		db.salvageTable(table)
	}
	_, _ = db.sql.Exec(`DELETE FROM main.reviews WHERE key NOT IN (SELECT review FROM main.links WHERE expires_at IS NULL)`)
	_ = db.sql.QueryRow(`SELECT count(*) FROM main.reviews`).Scan(&saved)
	return saved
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
		_, err := db.sql.Exec(fmt.Sprintf(`INSERT INTO main.%[1]q (%[2]s) SELECT %[2]s FROM old.%[1]q WHERE %[3]s`, table, columns[0], where), args...)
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
		for _, row := range readable[int64](db, fmt.Sprintf(`SELECT rowid FROM old.%q WHERE %s = ?`, table, owner), key) {
			copied("rowid = ?", row)
		}
	}
}

// readable returns a query's one column, as far as it can be read.
func readable[T any](db *DB, query string, args ...any) (values []T) {
	rows, err := db.sql.Query(query, args...)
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
