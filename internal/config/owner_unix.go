//go:build unix

package config

import (
	"io/fs"
	"os"
	"syscall"
)

// KeepOwner gives a file the owner of the one that it replaces, where this process may do that.
func KeepOwner(file *os.File, replaced fs.FileInfo) {
	if owner, known := replaced.Sys().(*syscall.Stat_t); known {
		_ = file.Chown(int(owner.Uid), int(owner.Gid))
	}
}
