package server

import (
	"net/http"
	"runtime/debug"
	"sync"

	"github.com/go-chi/chi/v5"

	"github.com/lavish-editor/lavish/chrome"
	"github.com/lavish-editor/lavish/internal/bundle"
	"github.com/lavish-editor/lavish/internal/protocol"
	"github.com/lavish-editor/lavish/sdk"
)

// assets are the review page's script and styles, and the SDK.
type assets struct {
	hash    string
	bundles func() (map[string][]byte, error)
}

func newAssets(cache string) (*assets, error) {
	sources := bundle.Sources{"chrome": chrome.Sources(), "sdk": sdk.Sources()}
	hash, err := sources.Hash()
	return &assets{hash: hash, bundles: sync.OnceValues(func() (map[string][]byte, error) {
		defer func() { go debug.FreeOSMemory() }() // the compiler's heap would stay for minutes
		return sources.Cached(cache, hash, chrome.Script, chrome.Styles, sdk.Script)
	})}, err
}

func (s *server) asset(w http.ResponseWriter, r *http.Request) error {
	var entry, contentType string
	switch chi.URLParam(r, "name") {
	case "chrome.js":
		entry, contentType = chrome.Script, "text/javascript; charset=utf-8"
	case "chrome.css":
		entry, contentType = chrome.Styles, "text/css; charset=utf-8"
	}
	if entry == "" || chi.URLParam(r, "hash") != s.assets.hash {
		return protocol.Failf(protocol.CodeNotFound, "there is nothing at %s", r.URL.Path)
	}
	bundles, err := s.assets.bundles()
	if err != nil {
		return err
	}
	w.Header().Set("Content-Type", contentType)
	w.Header().Set("Cache-Control", "max-age=31536000, immutable")
	_, _ = w.Write(bundles[entry])
	return nil
}
