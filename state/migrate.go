package state

import (
	"database/sql"
	"embed"
	"fmt"
	"io/fs"

	"github.com/lavish-editor/lavish/internal/review"
)

// A migration is never edited once released: add the next file instead. The
// database's user_version counts those applied.
//
//go:embed migrations/*.sql
var migrationFiles embed.FS

// pendingMigrations returns the format of db and the files that it lacks. A
// newer format is an error.
func pendingMigrations(db *sql.DB) (format int, files []string, err error) {
	files, err = fs.Glob(migrationFiles, "migrations/*.sql")
	if err != nil {
		return 0, nil, err
	}
	if err := db.QueryRow("PRAGMA user_version").Scan(&format); err != nil {
		return 0, nil, err
	}
	if format > len(files) {
		return 0, nil, newerFormat(format, len(files))
	}
	return format, files[format:], nil
}

func newerFormat(format, known int) error {
	const message = "a newer Lavish wrote the database in the state folder (format %d; this one reads up to %d), " +
		"so it is left untouched"
	return review.Failf(review.CodeServer, message, format, known).WithHelp(
		"Run `lavish update`, or use the newer one",
		"Set LAVISH_AXI_STATE_DIR to another folder to go on with this one",
	)
}

func migrate(db *sql.DB, path string) (isUpgraded bool, err error) {
	format, files, err := pendingMigrations(db)
	if err != nil {
		return false, err
	}
	if err := checkWhole(db, path, format); err != nil {
		return false, err
	}
	// This is the first write. It comes after the checks, so that a database that is refused stays untouched.
	if _, err := db.Exec("PRAGMA journal_mode = WAL"); err != nil {
		return false, err
	}
	for i, name := range files {
		script, err := migrationFiles.ReadFile(name)
		if err != nil {
			return false, err
		}
		err = transact(db, func(t tx) error {
			return t.exec(fmt.Sprintf("%s\nPRAGMA user_version = %d", script, format+i+1))
		})
		if err != nil {
			return false, fmt.Errorf("%s: %w", name, err)
		}
	}
	return len(files) > 0, nil
}
