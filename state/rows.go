package state

import (
	"database/sql"
	"database/sql/driver"
	"encoding/json"
	"fmt"
	"strings"
	"time"

	"github.com/lavish-editor/lavish/internal/protocol"
)

// tx implements review.Tx.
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

// instant stores a time as milliseconds, and the zero time as NULL.
type instant struct{ *time.Time }

func (i instant) Value() (driver.Value, error) {
	if i.IsZero() {
		return nil, nil
	}
	return i.UnixMilli(), nil
}

func (i instant) Scan(value any) error {
	if ms, ok := value.(int64); ok {
		*i.Time = time.UnixMilli(ms)
	}
	return nil
}

// jsonText stores a value as JSON, and a nil one as NULL.
type jsonText struct{ value any }

func (j jsonText) Value() (driver.Value, error) {
	encoded, err := protocol.Encode(j.value)
	if err != nil || string(encoded) == "null" {
		return nil, err
	}
	return string(encoded), nil
}

func (j jsonText) Scan(value any) error {
	switch value := value.(type) {
	case nil:
		return nil
	case string:
		return json.Unmarshal([]byte(value), j.value)
	default:
		return fmt.Errorf("expected JSON text, found %T", value)
	}
}
