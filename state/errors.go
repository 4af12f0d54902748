//go:build cgo

package state

import (
	"errors"
	"fmt"
	"syscall"

	"github.com/mattn/go-sqlite3"
)

func isDamage(err error) bool {
	failure, _ := errors.AsType[sqlite3.Error](err)
	return failure.Code == sqlite3.ErrCorrupt || failure.Code == sqlite3.ErrNotADB || errors.Is(err, errDamaged)
}

// markIfFull makes SQLite's errors for a full disk match syscall.ENOSPC, as those of any other file do.
func markIfFull(err error) error {
	failure, _ := errors.AsType[sqlite3.Error](err)
	if failure.Code == sqlite3.ErrFull || failure.SystemErrno == syscall.ENOSPC {
		return fmt.Errorf("write the database: %w", syscall.ENOSPC)
	}
	return err
}
