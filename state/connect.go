package state

import (
	"context"
	"database/sql"
	"database/sql/driver"
	"errors"
	"net/url"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/mattn/go-sqlite3"
)

// The options of the one connection that writes, and of those that read.
const (
	readWrite = "_synchronous=FULL&_foreign_keys=on&_secure_delete=on&_txlock=immediate&_stmt_cache_size=64"
	readOnly  = "mode=ro&_stmt_cache_size=64"
)

// busyTimeoutMS is how long a statement waits for another connection's lock.
const busyTimeoutMS = 5000

func uriOf(path, options string) string {
	location := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/"), RawQuery: options}
	return location.String()
}

// connect returns a pool that opens its connections when they are first used.
func connect(path, options string, connections int) *sql.DB {
	db := sql.OpenDB(connector{uriOf(path, "_busy_timeout="+strconv.Itoa(busyTimeoutMS)+"&"+options)})
	db.SetMaxOpenConns(connections)
	db.SetMaxIdleConns(connections)
	return db
}

// connector sets on each connection what the driver has no option for.
type connector struct{ uri string }

func (connector) Driver() driver.Driver { return &sqlite3.SQLiteDriver{} }

func (c connector) Connect(ctx context.Context) (driver.Conn, error) {
	conn, err := c.Driver().Open(c.uri)
	if err != nil {
		return nil, err
	}
	// On macOS a plain sync leaves a commit in the drive's cache. Elsewhere this changes nothing.
	if _, err := conn.(driver.ExecerContext).ExecContext(ctx, "PRAGMA fullfsync = ON", nil); err != nil {
		return nil, errors.Join(err, conn.Close())
	}
	return conn, nil
}
