package document

import (
	"bytes"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"syscall"

	"github.com/lavish-editor/lavish/internal/review"
)

// IsPage reports whether a file of that name is a page that can be reviewed.
func IsPage(name string) bool {
	extension := strings.ToLower(filepath.Ext(name))
	return extension == ".html" || extension == ".htm" || isMarkdown(name)
}

func isMarkdown(name string) bool {
	extension := strings.ToLower(filepath.Ext(name))
	return extension == ".md" || extension == ".markdown"
}

// Index is the page that a folder stands for.
const Index = "index.html"

// Locate returns the canonical path of the page that a path names.
func Locate(path string) (string, error) {
	path, err := Canonical(path)
	if err != nil {
		return path, err
	}
	index := filepath.Join(path, Index)
	if _, err := os.Lstat(index); err == nil {
		return Canonical(index)
	}
	return path, nil
}

// Canonical returns the absolute path with symbolic links resolved. The parts
// that do not exist are kept, so that a deleted file still names its review.
func Canonical(path string) (string, error) {
	if runtime.GOOS == "windows" {
		path = NativeWindowsPath(path)
	}
	if !filepath.IsAbs(path) {
		dir, err := os.Getwd()
		if err != nil {
			return "", err
		}
		if filepath.VolumeName(path) != "" || strings.HasPrefix(path, string(filepath.Separator)) {
			return canonicalDrivePath(path)
		}
		// Not Join: "link/.." must go through the link, as it does for the system.
		path = dir + string(filepath.Separator) + path
	}
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		return resolved, nil
	}
	path = filepath.Clean(path)
	parent := filepath.Dir(path)
	if parent == path {
		return path, nil
	}
	parent, err := Canonical(parent)
	return filepath.Join(parent, filepath.Base(path)), err
}

// canonicalDrivePath resolves the Windows forms `C:plan.html` and `\plan.html`.
func canonicalDrivePath(path string) (string, error) {
	path, err := filepath.Abs(path)
	if err != nil {
		return "", err
	}
	return Canonical(path)
}

// Check returns why the file at path cannot be reviewed, or nil.
func Check(path string) error {
	// Stat comes first because opening a named pipe would block.
	info, err := os.Stat(path)
	switch {
	case err == nil && info.IsDir():
		return review.Failf(review.CodeValidation, "%s is a folder with no %s", path, Index)
	case !IsPage(path):
		return review.Failf(review.CodeValidation,
			"%s is not an HTML or Markdown file: its name must end in .html, .htm or .md", path)
	case errors.Is(err, fs.ErrNotExist), errors.Is(err, syscall.ENOTDIR):
		return review.Failf(review.CodeNotFound, "%s does not exist", path)
	case err != nil:
		return unreadable(path, err)
	case !info.Mode().IsRegular():
		return review.Failf(review.CodeValidation, "%s is not a regular file", path)
	case info.Size() > review.MaxArtifactBytes:
		return tooLarge(path)
	}
	file, err := os.Open(path)
	if err != nil {
		return unreadable(path, err)
	}
	return file.Close()
}

// ReadFrom returns the bytes of an open page.
func ReadFrom(file *os.File) ([]byte, error) {
	info, err := file.Stat()
	if err != nil {
		return nil, unreadable(file.Name(), err)
	}
	if info.Size() > review.MaxArtifactBytes {
		return nil, tooLarge(file.Name())
	}
	content := bytes.NewBuffer(make([]byte, 0, info.Size()+bytes.MinRead))
	if _, err := content.ReadFrom(io.LimitReader(file, review.MaxArtifactBytes)); err != nil {
		return nil, unreadable(file.Name(), err)
	}
	return content.Bytes(), nil
}

func unreadable(path string, err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	return review.Failf(review.CodeUnreadable, "cannot read %s: %v", path, err)
}

func tooLarge(path string) error {
	const megabytes = review.MaxArtifactBytes >> 20
	return review.Failf(review.CodeValidation, "%s is over the limit of %d MB for a page", path, megabytes)
}
