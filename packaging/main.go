// Command packaging builds one platform's release files. It runs in the project's root, once the whiteboard is built.
package main

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/lavish-editor/lavish/internal/install/update"
	"github.com/lavish-editor/lavish/internal/protocol"
)

const module = "github.com/lavish-editor/lavish"

// release is what to build. registry and releases are where `lavish update` is to ask.
type release struct{ out, version, registry, releases, system, architecture string }

func main() {
	var r release
	flag.StringVar(&r.out, "out", "dist", "the folder to write to")
	flag.StringVar(&r.version, "version", protocol.Version, "the version to build")
	flag.StringVar(&r.registry, "registry", "", "the npm registry that the packages are published to")
	flag.StringVar(&r.releases, "releases", "", "the address under which the newest archives and checksums.txt are published")
	flag.Parse()
	if err := r.build(); err != nil {
		log.Fatal(err)
	}
}

func goTool(args ...string) (string, error) {
	command := exec.Command("go", args...)
	command.Env, command.Stderr = append(os.Environ(), "CGO_ENABLED=1"), os.Stderr
	printed, err := command.Output()
	return strings.TrimSpace(string(printed)), err
}

func (r release) build() error {
	target, err := goTool("env", "GOOS", "GOARCH")
	if _, scanErr := fmt.Sscan(target, &r.system, &r.architecture); err != nil || scanErr != nil {
		return errors.Join(err, scanErr)
	}
	program, err := r.compile()
	if err != nil {
		return err
	}
	notices, err := noticesOf(program)
	licence, licenceErr := os.ReadFile("LICENSE")
	if err = errors.Join(err, licenceErr, os.MkdirAll(r.out, 0o755)); err != nil {
		return err
	}
	legal := []file{{name: "LICENSE", content: licence}, {name: "THIRD_PARTY_NOTICES.txt", content: notices}}
	if err := errors.Join(r.writeArchive(program, legal), r.writePlatformPackage(program, legal), r.writeLauncherPackage(legal[0])); err != nil {
		return err
	}
	return r.writeChecksums()
}

func (r release) compile() ([]byte, error) {
	dir, err := os.MkdirTemp("", "lavish-build-")
	if err != nil {
		return nil, err
	}
	defer func() { _ = os.RemoveAll(dir) }()
	linking := fmt.Sprintf("-s -w -X %[1]s/protocol.Version=%[2]s -X %[1]s/update.Packaged=yes -X %[1]s/update.Registry=%[3]s -X %[1]s/update.Releases=%[4]s",
		module+"/internal", r.version, r.registry, r.releases)
	if _, err := goTool("build", "-trimpath", "-tags", "whiteboard", "-ldflags", linking, "-o", filepath.Join(dir, "lavish"), "./cmd/lavish"); err != nil {
		return nil, err
	}
	return os.ReadFile(filepath.Join(dir, "lavish"))
}

func (r release) writeArchive(program []byte, legal []file) error {
	files, err := filesAt("README.md", "docs")
	if err != nil {
		return err
	}
	folder, ending := update.ArchiveName(r.version, r.system, r.architecture)
	path := filepath.Join(r.out, folder+ending)
	if files = append(files, legal...); r.system == "windows" {
		return writeZip(path, folder, append(files, file{name: "lavish.exe", content: program}, file{name: "lavish-axi.exe", content: program}))
	}
	return writeTar(path, folder, append(files, file{name: "lavish", content: program, runs: true}, file{name: "lavish-axi", linksTo: "lavish"}))
}

// writeChecksums covers the whole folder, which may hold other platforms' files.
func (r release) writeChecksums() error {
	var list bytes.Buffer
	entries, err := os.ReadDir(r.out)
	for _, entry := range entries {
		if entry.Name() != update.Checksums {
			content, readErr := os.ReadFile(filepath.Join(r.out, entry.Name()))
			err = errors.Join(err, readErr)
			fmt.Fprintf(&list, "%x  %s\n", sha256.Sum256(content), entry.Name())
		}
	}
	return errors.Join(err, os.WriteFile(filepath.Join(r.out, update.Checksums), list.Bytes(), 0o644))
}
