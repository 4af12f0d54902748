package config

import (
	"io/fs"
	"os"
)

// KeepOwner does nothing here, where a new file takes its folder's permissions.
func KeepOwner(*os.File, fs.FileInfo) {}
