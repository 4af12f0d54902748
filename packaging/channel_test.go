package main

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"encoding/json"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
)

// channel stands in for an npm registry, and under /releases/ for a host of archives. Both serve one
// folder of `make dist`.
type channel struct {
	*httptest.Server
	dist    atomic.Pointer[string]
	corrupt atomic.Bool
}

func newChannel(t *testing.T) *channel {
	c := &channel{}
	c.Server = httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		name, isFile := strings.CutPrefix(r.URL.Path, "/releases/")
		tarballs, _ := filepath.Glob(filepath.Join(*c.dist.Load(), r.URL.Path+"-[0-9]*.tgz"))
		switch {
		case isFile && c.corrupt.Load() && strings.HasPrefix(name, "lavish_"):
			_, _ = io.WriteString(w, "something else")
		case isFile:
			http.ServeFile(w, r, filepath.Join(*c.dist.Load(), name))
		case len(tarballs) == 1:
			manifest := manifestOf(t, tarballs[0])
			manifest["dist"] = map[string]string{"tarball": c.URL + "/releases/" + filepath.Base(tarballs[0])}
			version := manifest["version"].(string)
			_ = json.NewEncoder(w).Encode(map[string]any{
				"name":      manifest["name"],
				"dist-tags": map[string]string{"latest": version},
				"versions":  map[string]any{version: manifest},
			})
		default:
			http.NotFound(w, r)
		}
	}))
	t.Cleanup(c.Close)
	return c
}

func manifestOf(t *testing.T, tarball string) (manifest map[string]any) {
	packed, _ := os.ReadFile(tarball)
	unzipped, err := gzip.NewReader(bytes.NewReader(packed))
	if err == nil {
		files := tar.NewReader(unzipped)
		_, _ = files.Next()
		err = json.NewDecoder(files).Decode(&manifest)
	}
	if err != nil {
		t.Errorf("%s: %v", tarball, err)
	}
	return manifest
}
