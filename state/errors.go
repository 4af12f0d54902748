//go:build cgo

package state

import (
	"errors"

	"github.com/mattn/go-sqlite3"
)

func isDamage(err error) bool {
	failure, _ := errors.AsType[sqlite3.Error](err)
	return failure.Code == sqlite3.ErrCorrupt || failure.Code == sqlite3.ErrNotADB || errors.Is(err, errDamaged)
}
