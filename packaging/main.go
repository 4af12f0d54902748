// Command packaging builds one platform's release files. It runs in the project's root, once the whiteboard is built.
package main

import (
	"bytes"
	"crypto/sha256"
	"flag"
	"fmt"
	"log"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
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
	flag.StringVar(&r.releases, "releases", "",
		"the address under which the newest archives and checksums.txt are published")
	flag.Parse()
	if err := r.build(); err != nil {
		log.Fatal(err)
	}
}

func goTool(args ...string) (string, error) {
	command := exec.Command("go", args...)
	command.Env = append(os.Environ(), "CGO_ENABLED=1")
	command.Stderr = os.Stderr
	printed, err := command.Output()
	return strings.TrimSpace(string(printed)), err
}

func (r release) build() error {
	target, err := goTool("env", "GOOS", "GOARCH")
	if err != nil {
		return err
	}
	if _, err := fmt.Sscan(target, &r.system, &r.architecture); err != nil {
		return err
	}
	program, err := r.compile()
	if err != nil {
		return err
	}
	notices, err := noticesOf(program)
	if err != nil {
		return err
	}
	licence, err := os.ReadFile("LICENSE")
	if err != nil {
		return err
	}
	legal := []file{{name: "LICENSE", content: licence}, {name: "THIRD_PARTY_NOTICES.txt", content: notices}}
	return r.write(program, legal)
}

// write fills the output folder. The first of the legal files is Lavish's own licence.
func (r release) write(program []byte, legal []file) error {
	if err := os.MkdirAll(r.out, 0o755); err != nil {
		return err
	}
	if err := r.writeArchive(program, legal); err != nil {
		return err
	}
	if err := r.writePlatformPackage(program, legal); err != nil {
		return err
	}
	if err := r.writeLauncherPackage(legal[0]); err != nil {
		return err
	}
	return r.writeChecksums()
}

// variables returns what the linker is to set, by each variable's full name.
func (r release) variables() map[string]string {
	return map[string]string{
		module + "/internal/protocol.Version":        r.version,
		module + "/internal/install/update.Packaged": "yes",
		module + "/internal/install/update.Registry": r.registry,
		module + "/internal/install/update.Releases": r.releases,
	}
}

func (r release) compile() ([]byte, error) {
	dir, err := os.MkdirTemp("", "lavish-build-")
	if err != nil {
		return nil, err
	}
	defer func() { _ = os.RemoveAll(dir) }()
	flags := []string{"-s", "-w"}
	variables := r.variables()
	for _, name := range slices.Sorted(maps.Keys(variables)) {
		flags = append(flags, "-X", name+"="+variables[name])
	}
	binary := filepath.Join(dir, "lavish")
	_, err = goTool("build", "-trimpath", "-tags", "whiteboard", "-ldflags", strings.Join(flags, " "),
		"-o", binary, "./cmd/lavish")
	if err != nil {
		return nil, err
	}
	return os.ReadFile(binary)
}

func (r release) writeArchive(program []byte, legal []file) error {
	files, err := filesAt("README.md", "docs")
	if err != nil {
		return err
	}
	files = append(files, legal...)
	folder, ending := update.ArchiveName(r.version, r.system, r.architecture)
	path := filepath.Join(r.out, folder+ending)
	if r.system == "windows" {
		files = append(files, file{name: "lavish.exe", content: program})
		files = append(files, file{name: "lavish-axi.exe", content: program})
		return writeZip(path, folder, files)
	}
	files = append(files, file{name: "lavish", content: program, isExecutable: true})
	files = append(files, file{name: "lavish-axi", linksTo: "lavish"})
	return writeTar(path, folder, files)
}

// writeChecksums covers the whole folder, which may hold other platforms' files.
func (r release) writeChecksums() error {
	entries, err := os.ReadDir(r.out)
	if err != nil {
		return err
	}
	var list bytes.Buffer
	for _, entry := range entries {
		if entry.Name() == update.Checksums {
			continue
		}
		content, err := os.ReadFile(filepath.Join(r.out, entry.Name()))
		if err != nil {
			return err
		}
		fmt.Fprintf(&list, "%x  %s\n", sha256.Sum256(content), entry.Name())
	}
	return os.WriteFile(filepath.Join(r.out, update.Checksums), list.Bytes(), 0o644)
}
