//go:build !linux

package site

import (
	"io/fs"
	"os"
)

func swapIn(temp, path string, expected, _ []byte) error { return renameIn(temp, path, expected) }

func keepOwner(*os.File, fs.FileInfo) {}
