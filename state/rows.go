package state

import (
	"database/sql"
	"errors"
	"strings"

	"github.com/lavish-editor/lavish/internal/review"
)

// tx implements review.Tx, and so review.Reader too.
type tx struct{ sql *sql.Tx }

func (t tx) exec(query string, args ...any) error {
	_, err := t.sql.Exec(query, args...)
	return err
}

// insert completes a statement with a row of values.
func (t tx) insert(into string, values []any) error {
	return t.exec(into+` VALUES (?`+strings.Repeat(", ?", len(values)-1)+`)`, values...)
}

// selectAll runs a query and scans each row into the fields of a new T.
func selectAll[T any](t tx, fields func(*T) []any, query string, args ...any) ([]T, error) {
	rows, err := t.sql.Query(query, args...)
	if err != nil {
		return nil, err
	}
	defer func() { _ = rows.Close() }()
	var all []T
	for rows.Next() {
		var one T
		if err := rows.Scan(fields(&one)...); err != nil {
			return nil, err
		}
		all = append(all, one)
	}
	return all, rows.Err()
}

// selectOne is selectAll for one row, and returns nil when there is none.
func selectOne[T any](t tx, fields func(*T) []any, query string, args ...any) (*T, error) {
	all, err := selectAll(t, fields, query, args...)
	if len(all) == 0 {
		return nil, err
	}
	return &all[0], err
}

// selectValue runs a query that always has one row of one column.
func selectValue[T any](t tx, query string, args ...any) (value T, err error) {
	err = t.sql.QueryRow(query, args...).Scan(&value)
	return value, err
}

// only is the fields of a row that has one column.
func only[T any](value *T) []any { return []any{value} }

func (t tx) Attempt(do func() error) error {
	if err := t.exec(`SAVEPOINT attempt`); err != nil {
		return err
	}
	failure := do()
	if failure != nil {
		// SQLite has rolled everything back by itself after some failures, such as a full disk. Going on is then
		// unsafe, so the caller must not be able to take the failure for a rule's refusal.
		if err := t.exec(`ROLLBACK TO attempt`); err != nil {
			if _, isRefusal := errors.AsType[*review.Failure](failure); isRefusal {
				return err
			}
			return failure
		}
	}
	if err := t.exec(`RELEASE attempt`); err != nil {
		return err
	}
	return failure
}
