//go:build !cgo

package state

// Without cgo the SQLite driver compiles but fails when first used, so the
// build is stopped here with the reason as the compiler's message.
var _ int = "Lavish needs cgo for SQLite: install a C compiler and build with CGO_ENABLED=1"

func isDamage(error) bool { return false }

func markIfFull(err error) error { return err }
