package update

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"runtime"
	"strings"
	"time"

	"golang.org/x/mod/semver"

	"github.com/lavish-editor/lavish/internal/config"
)

// Checksums lists a release's files, as sha256sum writes it.
const Checksums = "checksums.txt"

const maxArchiveBytes = 256 << 20

// ArchiveName returns the folder that a release's archive holds, and the ending that makes it the archive's name.
func ArchiveName(version, system, architecture string) (folder, ending string) {
	folder = "lavish_" + version + "_" + system + "_" + architecture
	if system == "windows" {
		return folder, ".zip"
	}
	return folder, ".tar.gz"
}

type archive struct{ binary, checksum string }

func (*archive) Name() string { return "archive" }

func (a *archive) ByHand() string {
	return "Unpack the newer archive, from where you got this one, over " + filepath.Dir(a.binary)
}

func (a *archive) Latest(ctx context.Context) (latest string, err error) {
	if Releases == "" {
		return "", nil
	}
	list, err := fetch(ctx, strings.TrimRight(Releases, "/")+"/"+Checksums, 1<<20, 15*time.Second)
	if err != nil {
		return "", err
	}
	for line := range strings.Lines(string(list)) {
		checksum, name, _ := strings.Cut(strings.TrimSpace(line), "  ")
		version, _, _ := strings.Cut(strings.TrimPrefix(name, "lavish_"), "_")
		folder, ending := ArchiveName(version, runtime.GOOS, runtime.GOARCH)
		if name == folder+ending && semver.Compare("v"+version, "v"+latest) > 0 {
			latest, a.checksum = version, checksum
		}
	}
	if latest == "" {
		return "", fmt.Errorf("%s has no archive for %s/%s", Releases, runtime.GOOS, runtime.GOARCH)
	}
	return latest, nil
}

// Install must be called after Latest, which reads the checksum.
func (a *archive) Install(ctx context.Context, version string) error {
	folder, ending := ArchiveName(version, runtime.GOOS, runtime.GOARCH)
	packed, err := fetch(ctx, strings.TrimRight(Releases, "/")+"/"+folder+ending, maxArchiveBytes, 10*time.Minute)
	if err != nil {
		return err
	}
	if fmt.Sprintf("%x", sha256.Sum256(packed)) != a.checksum {
		return fmt.Errorf("%s does not match its checksum", folder+ending)
	}
	if runtime.GOOS == "windows" {
		return replaceOnWindows(filepath.Dir(a.binary), packed, folder)
	}
	program, err := fromTar(packed, folder+"/lavish")
	if err != nil {
		return err
	}
	return config.Rewrite(a.binary, program)
}

func fromTar(packed []byte, name string) ([]byte, error) {
	unzipped, err := gzip.NewReader(bytes.NewReader(packed))
	if err != nil {
		return nil, err
	}
	files := tar.NewReader(unzipped)
	for {
		header, err := files.Next()
		if err != nil {
			return nil, fmt.Errorf("the archive has no %s: %w", name, err)
		}
		if header.Name == name && header.Size <= maxArchiveBytes {
			return io.ReadAll(files)
		}
	}
}

// replaceOnWindows moves each copy aside first: a running program can be renamed there, but not replaced.
func replaceOnWindows(dir string, packed []byte, folder string) error {
	files, err := zip.NewReader(bytes.NewReader(packed), int64(len(packed)))
	if err != nil {
		return err
	}
	program, err := fs.ReadFile(files, path.Join(folder, "lavish.exe"))
	if err != nil {
		return err
	}
	for _, name := range []string{"lavish.exe", "lavish-axi.exe"} {
		current := filepath.Join(dir, name)
		if _, err := os.Stat(current); err != nil {
			continue
		}
		if err := os.Rename(current, current+".old"); err != nil {
			return err
		}
		if err := config.Rewrite(current, program); err != nil {
			return errors.Join(err, os.Rename(current+".old", current))
		}
	}
	return nil
}
