package served

import (
	"io/fs"
	"os"
	"time"
)

// timestampStep is the coarsest step in which file systems keep times. Two saves within one step can leave a file
// with the same time and size, so a file that is so new is compared by its content.
const timestampStep = 2 * time.Second

// Reading is how a file stood when it was read. The zero value holds for no file.
type Reading struct {
	info fs.FileInfo
	// isSettled says that the file was old enough for any later save to show in info.
	isSettled bool
}

// ReadingOf is for a file that is about to be read.
func ReadingOf(file *File) Reading {
	return Reading{info: file.Info, isSettled: time.Since(file.Info.ModTime()).Abs() > timestampStep}
}

// StillHolds reports whether a file is sure to be as it was read.
func (r Reading) StillHolds(info fs.FileInfo) bool {
	if !r.isSettled || !os.SameFile(r.info, info) {
		return false
	}
	return info.ModTime().Equal(r.info.ModTime()) && info.Size() == r.info.Size() && info.Mode() == r.info.Mode()
}
