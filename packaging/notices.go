package main

import (
	"bytes"
	"debug/buildinfo"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
)

// noticesOf gathers the licence of everything that is in a binary. It fails for a module that has none.
func noticesOf(program []byte) ([]byte, error) {
	info, err := buildinfo.Read(bytes.NewReader(program))
	if err != nil {
		return nil, err
	}
	args := []string{"list", "-m", "-f", "{{.Path}} {{.Version}}\t{{.Dir}}"}
	for _, dependency := range info.Deps {
		args = append(args, dependency.Path)
	}
	modules, err := goTool(args...)
	if err != nil {
		return nil, err
	}
	root, err := goTool("env", "GOROOT")
	if err != nil {
		return nil, err
	}
	whiteboard, err := os.ReadFile("chrome/whiteboard/dist/NOTICES.txt")
	if err != nil {
		return nil, err
	}
	out := bytes.NewBufferString("Lavish includes SQLite, which is in the public domain, and the software below.\n")
	for line := range strings.SplitSeq("Go "+info.GoVersion+"\t"+root+"\n"+modules, "\n") {
		name, dir, _ := strings.Cut(line, "\t")
		if err := writeLicences(out, name, dir); err != nil {
			return nil, fmt.Errorf("no licence was read for %s in %s: %w", name, dir, err)
		}
	}
	out.WriteByte('\n')
	out.Write(whiteboard)
	return out.Bytes(), nil
}

// legalFileName allows a suffix such as -MIT, which modules with several licences use.
var legalFileName = regexp.MustCompile(`(?i)^(licen[sc]e|copying|notice|patents)(-\w+)?([-.](md|txt|\w+\.txt))?$`)

// writeLicences copies the legal files of the module in dir, each under a heading.
func writeLicences(out *bytes.Buffer, name, dir string) error {
	entries, err := os.ReadDir(dir)
	if err != nil {
		return err
	}
	found := false
	for _, entry := range entries {
		if !legalFileName.MatchString(entry.Name()) {
			continue
		}
		text, err := os.ReadFile(filepath.Join(dir, entry.Name()))
		if err != nil {
			return err
		}
		fmt.Fprintf(out, "\n==== %s: %s\n\n%s\n", name, entry.Name(), bytes.TrimSpace(text))
		found = true
	}
	if !found {
		return fs.ErrNotExist
	}
	return nil
}
