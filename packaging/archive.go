package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"errors"
	"io/fs"
	"os"
	"time"
)

type file struct {
	name, linksTo string
	content       []byte
	runs          bool
}

// stamp is every file's time, so that the same sources give the same checksums.
var stamp = time.Date(2000, 1, 1, 0, 0, 0, 0, time.UTC)

// filesAt reads files and folders of the project.
func filesAt(paths ...string) (files []file, err error) {
	for _, root := range paths {
		err = errors.Join(err, fs.WalkDir(os.DirFS("."), root, func(path string, entry fs.DirEntry, err error) error {
			if err != nil || entry.IsDir() {
				return err
			}
			content, err := os.ReadFile(path)
			files = append(files, file{name: path, content: content})
			return err
		}))
	}
	return files, err
}

func writeTar(path, folder string, files []file) (err error) {
	var packed bytes.Buffer
	zipped := gzip.NewWriter(&packed)
	out := tar.NewWriter(zipped)
	for _, each := range files {
		header := &tar.Header{Name: folder + "/" + each.name, Size: int64(len(each.content)), Mode: 0o644, ModTime: stamp, Linkname: each.linksTo}
		if each.linksTo != "" {
			header.Typeflag, header.Mode = tar.TypeSymlink, 0o777
		} else if each.runs {
			header.Mode = 0o755
		}
		headerErr := out.WriteHeader(header)
		_, writeErr := out.Write(each.content)
		err = errors.Join(err, headerErr, writeErr)
	}
	return errors.Join(err, out.Close(), zipped.Close(), os.WriteFile(path, packed.Bytes(), 0o644))
}

func writeZip(path, folder string, files []file) error {
	var packed bytes.Buffer
	out := zip.NewWriter(&packed)
	for _, each := range files {
		entry, err := out.CreateHeader(&zip.FileHeader{Name: folder + "/" + each.name, Method: zip.Deflate, Modified: stamp})
		if err == nil {
			_, err = entry.Write(each.content)
		}
		if err != nil {
			return err
		}
	}
	return errors.Join(out.Close(), os.WriteFile(path, packed.Bytes(), 0o644))
}
