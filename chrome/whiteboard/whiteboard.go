// Package whiteboard holds the Excalidraw frame: its sources, how to build them, and, in
// a binary built with the tag "whiteboard", the result.
package whiteboard

import (
	"bytes"
	"context"
	"embed"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"sync"

	"github.com/lavish-editor/lavish/internal/config"
	"github.com/lavish-editor/lavish/internal/page/bundle"
	"github.com/lavish-editor/lavish/internal/review"
)

const pnpm = "pnpm@10.34.9"

//go:embed src package.json pnpm-lock.yaml pnpm-workspace.yaml
var sources embed.FS

// Version changes whenever the sources or their packages do.
var Version = sync.OnceValue(func() string {
	hash, _ := bundle.Sources{"whiteboard": sources}.Hash() // Embedded files can always be read.
	return hash
})

// Assets returns the built whiteboard: the binary's own, or the one that Install put in a folder, or nil.
func Assets(installed string) fs.FS {
	if own := builtIn(); own != nil {
		return own
	}
	folder := filepath.Join(installed, Version())
	if _, err := os.Stat(folder); err != nil {
		return nil
	}
	return os.DirFS(folder)
}

// Install builds the whiteboard into a folder, in place of any other version. No package's own script is run.
func Install(ctx context.Context, installed string) error {
	if _, err := exec.LookPath("npx"); err != nil {
		const message = "building the whiteboard needs Node 20 or later, and npx is not on PATH"
		return review.Failf(review.CodeUnknown, message).
			WithHelp("Install Node, then run `lavish setup whiteboard` again")
	}
	work, err := os.MkdirTemp(filepath.Dir(installed), "building-")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(work) }()
	if err := os.CopyFS(work, sources); err != nil {
		return err
	}
	if err := fetchPackages(ctx, work); err != nil {
		return err
	}
	out := filepath.Join(work, "out")
	if err := Build(work, filepath.Join(out, Version())); err != nil {
		return err
	}
	if err := config.MakePrivate(out); err != nil {
		return err
	}
	if err := os.RemoveAll(installed); err != nil {
		return err
	}
	return os.Rename(out, installed)
}

func fetchPackages(ctx context.Context, dir string) error {
	install := exec.CommandContext(ctx, "npx", "--yes", pnpm,
		"install", "--frozen-lockfile", "--prod", "--ignore-scripts")
	install.Dir = dir
	output, err := install.CombinedOutput()
	if err == nil {
		return nil
	}
	tail := bytes.ToValidUTF8(bytes.TrimSpace(output[max(len(output)-600, 0):]), nil)
	return review.Failf(review.CodeUnknown, "the whiteboard's packages could not be fetched (%v): %s", err, tail).
		WithHelp("Check that npm can reach its registry, then run `lavish setup whiteboard` again")
}
