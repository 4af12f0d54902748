package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"io/fs"
	"os"
	"time"
)

// file is one entry of an archive. With linksTo, it is a symbolic link.
type file struct {
	name, linksTo string
	content       []byte
	isExecutable  bool
}

// modTime is every file's time, so that the same sources give the same checksums.
var modTime = time.Date(2000, 1, 1, 0, 0, 0, 0, time.UTC)

// filesAt reads files and folders of the project.
func filesAt(paths ...string) (files []file, err error) {
	add := func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		content, err := os.ReadFile(path)
		if err != nil {
			return err
		}
		files = append(files, file{name: path, content: content})
		return nil
	}
	for _, root := range paths {
		if err := fs.WalkDir(os.DirFS("."), root, add); err != nil {
			return nil, err
		}
	}
	return files, nil
}

func (f file) tarHeader(folder string) *tar.Header {
	header := &tar.Header{Name: folder + "/" + f.name, Size: int64(len(f.content)), Mode: 0o644, ModTime: modTime}
	switch {
	case f.linksTo != "":
		header.Typeflag = tar.TypeSymlink
		header.Linkname = f.linksTo
		header.Mode = 0o777
	case f.isExecutable:
		header.Mode = 0o755
	}
	return header
}

func writeTar(path, folder string, files []file) error {
	var packed bytes.Buffer
	zipped := gzip.NewWriter(&packed)
	out := tar.NewWriter(zipped)
	for _, each := range files {
		if err := out.WriteHeader(each.tarHeader(folder)); err != nil {
			return err
		}
		if _, err := out.Write(each.content); err != nil {
			return err
		}
	}
	if err := out.Close(); err != nil {
		return err
	}
	if err := zipped.Close(); err != nil {
		return err
	}
	return os.WriteFile(path, packed.Bytes(), 0o644)
}

func writeZip(path, folder string, files []file) error {
	var packed bytes.Buffer
	out := zip.NewWriter(&packed)
	for _, each := range files {
		header := &zip.FileHeader{Name: folder + "/" + each.name, Method: zip.Deflate, Modified: modTime}
		entry, err := out.CreateHeader(header)
		if err != nil {
			return err
		}
		if _, err := entry.Write(each.content); err != nil {
			return err
		}
	}
	if err := out.Close(); err != nil {
		return err
	}
	return os.WriteFile(path, packed.Bytes(), 0o644)
}
