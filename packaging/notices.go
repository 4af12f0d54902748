package main

import (
	"bytes"
	"debug/buildinfo"
	"errors"
	"fmt"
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
	modules, listErr := goTool(args...)
	root, rootErr := goTool("env", "GOROOT")
	whiteboard, err := os.ReadFile("chrome/whiteboard/dist/NOTICES.txt")
	if err = errors.Join(listErr, rootErr, err); err != nil {
		return nil, err
	}
	out := bytes.NewBufferString("Lavish includes SQLite, which is in the public domain, and the software below.\n")
	isLegal := regexp.MustCompile(`(?i)^(licen[sc]e|copying|notice|patents)([-.](md|txt|\w+\.txt))?$`)
	for line := range strings.SplitSeq("Go "+info.GoVersion+"\t"+root+"\n"+modules, "\n") {
		name, dir, _ := strings.Cut(line, "\t")
		before := out.Len()
		entries, err := os.ReadDir(dir)
		for _, entry := range entries {
			if isLegal.MatchString(entry.Name()) {
				text, readErr := os.ReadFile(filepath.Join(dir, entry.Name()))
				err = errors.Join(err, readErr)
				fmt.Fprintf(out, "\n==== %s: %s\n\n%s\n", name, entry.Name(), bytes.TrimSpace(text))
			}
		}
		if err != nil || out.Len() == before {
			return nil, errors.Join(fmt.Errorf("no licence was read for %s in %s", name, dir), err)
		}
	}
	return append(append(out.Bytes(), '\n'), whiteboard...), nil
}
