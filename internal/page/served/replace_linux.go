package served

import (
	"golang.org/x/sys/unix"
)

// swapIn exchanges the two files and only then looks at the one that came out,
// so a save that got in first is noticed and put back.
func swapIn(temp, path string, expected, content []byte) error {
	exchange := func() error { return unix.Renameat2(unix.AT_FDCWD, temp, unix.AT_FDCWD, path, unix.RENAME_EXCHANGE) }
	if err := exchange(); err != nil {
		return renameIn(temp, path, expected) // Some file systems cannot exchange files.
	}
	if holds(temp, expected) {
		return nil
	}
	// If what comes back is not ours, a still newer save has landed on it, and that one wins.
	if err := exchange(); err != nil {
		return err
	}
	if !holds(temp, content) {
		if err := exchange(); err != nil {
			return err
		}
	}
	return ErrChanged()
}
