// Package bundle compiles embedded TypeScript and CSS with esbuild.
package bundle

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"runtime/debug"
	"strings"

	"github.com/evanw/esbuild/pkg/api"

	"github.com/lavish-editor/lavish/internal/config"
	"github.com/lavish-editor/lavish/internal/protocol"
)

// Sources maps a top-level folder of the project to its embedded files.
type Sources map[string]fs.FS

// Hash changes whenever a source, the release or the compiler does.
func (s Sources) Hash() (string, error) {
	// XOR makes the result independent of the map's order.
	total := sha256.Sum256([]byte(protocol.Version + compilerVersion()))
	for folder, files := range s {
		err := fs.WalkDir(files, ".", func(name string, entry fs.DirEntry, err error) error {
			if err != nil || entry.IsDir() {
				return err
			}
			content, err := fs.ReadFile(files, name)
			if err != nil {
				return err
			}
			for i, b := range sha256.Sum256(append([]byte(folder+"/"+name+"\x00"), content...)) {
				total[i] ^= b
			}
			return nil
		})
		if err != nil {
			return "", err
		}
	}
	return hex.EncodeToString(total[:8]), nil
}

func compilerVersion() string {
	if info, ok := debug.ReadBuildInfo(); ok {
		for _, module := range info.Deps {
			if module.Path == "github.com/evanw/esbuild" {
				return module.Version
			}
		}
	}
	return ""
}

// Cached returns the bundle of each entry file, compiling those that the cache
// folder does not hold under this hash.
func (s Sources) Cached(cache, hash string, entries ...string) (map[string][]byte, error) {
	bundles := map[string][]byte{}
	dir := filepath.Join(cache, hash)
	if _, err := os.Stat(dir); err != nil {
		_ = os.RemoveAll(cache) // This removes what other builds left.
	}
	for _, entry := range entries {
		cached := filepath.Join(dir, strings.ReplaceAll(entry, "/", "-"))
		if intact := readIntact(cached); intact != nil {
			bundles[entry] = intact
			continue
		}
		compiled, err := s.Compile(entry)
		if err != nil {
			return nil, err
		}
		bundles[entry] = compiled
		sum := sha256.Sum256(compiled)
		// If this fails, the next start is only slower.
		_ = config.WritePrivate(cached, append(sum[:], compiled...))
	}
	return bundles, nil
}

// readIntact returns a cached bundle unless a crash cut it short.
func readIntact(path string) []byte {
	content, _ := os.ReadFile(path)
	if len(content) < sha256.Size || sha256.Sum256(content[sha256.Size:]) != [sha256.Size]byte(content) {
		return nil
	}
	return content[sha256.Size:]
}

// Compile returns the bundle of one entry file.
func (s Sources) Compile(entry string) ([]byte, error) {
	result := api.Build(api.BuildOptions{
		EntryPoints:       []string{entry},
		Bundle:            true,
		Format:            api.FormatIIFE,
		Target:            api.ES2022,
		MinifyWhitespace:  true,
		MinifyIdentifiers: true,
		MinifySyntax:      true,
		// Line breaks stay escaped, so that an inline bundle moves no line of its page.
		Supported: map[string]bool{"template-literal": false},
		LogLevel:  api.LogLevelSilent,
		Plugins:   []api.Plugin{{Name: "embedded", Setup: s.serve}},
	})
	var failures []error
	for _, message := range api.FormatMessages(result.Errors, api.FormatMessagesOptions{}) {
		failures = append(failures, fmt.Errorf("bundle %s: %s", entry, message))
	}
	if err := errors.Join(failures...); err != nil {
		return nil, err
	}
	return result.OutputFiles[0].Contents, nil
}

// serve makes esbuild read the embedded files and never the disk.
func (s Sources) serve(build api.PluginBuild) {
	build.OnResolve(api.OnResolveOptions{Filter: ".*"}, func(args api.OnResolveArgs) (api.OnResolveResult, error) {
		return api.OnResolveResult{Path: path.Join(path.Dir(args.Importer), args.Path), Namespace: "embedded"}, nil
	})
	build.OnLoad(api.OnLoadOptions{Filter: ".*"}, func(args api.OnLoadArgs) (api.OnLoadResult, error) {
		folder, name, _ := strings.Cut(args.Path, "/")
		if s[folder] == nil {
			return api.OnLoadResult{}, fs.ErrNotExist
		}
		content, err := fs.ReadFile(s[folder], name)
		if err != nil {
			return api.OnLoadResult{}, err
		}
		text, loader := string(content), api.LoaderTS
		if path.Ext(name) == ".css" {
			loader = api.LoaderCSS
		}
		return api.OnLoadResult{Contents: &text, Loader: loader}, nil
	})
}
