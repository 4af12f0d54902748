package server

import (
	"net/http"
	"runtime/debug"
	"sync"

	"github.com/go-chi/chi/v5"

	"github.com/lavish-editor/lavish/chrome"
	"github.com/lavish-editor/lavish/internal/page/bundle"
	"github.com/lavish-editor/lavish/internal/review"
	"github.com/lavish-editor/lavish/sdk"
)

// assets are the review page's script and styles, and the SDK.
type assets struct {
	hash func() string
	// The inbox's script is apart, so that opening a review does not wait for it.
	bundles, inbox func() (map[string][]byte, error)
}

func newAssets(cache string) *assets {
	sources := bundle.Sources{"chrome": chrome.Sources(), "sdk": sdk.Sources()}
	hash := sync.OnceValue(func() string {
		// Embedded files can always be read.
		hash, _ := sources.Hash()
		return hash
	})
	compiling := new(sync.Mutex)
	compileOnce := func(entries ...string) func() (map[string][]byte, error) {
		return sync.OnceValues(func() (map[string][]byte, error) {
			compiling.Lock()
			defer compiling.Unlock()
			// Otherwise the compiler's heap would stay for minutes.
			defer func() { go debug.FreeOSMemory() }()
			return sources.Cached(cache, hash(), entries...)
		})
	}
	return &assets{
		hash:    hash,
		bundles: compileOnce(chrome.Script, chrome.Styles, sdk.Script),
		inbox:   compileOnce(chrome.InboxScript),
	}
}

func (s *server) asset(w http.ResponseWriter, r *http.Request) error {
	var entry string
	contentType := "text/javascript; charset=utf-8"
	compiled := s.assets.bundles
	switch chi.URLParam(r, "name") {
	case "chrome.js":
		entry = chrome.Script
	case "inbox.js":
		entry, compiled = chrome.InboxScript, s.assets.inbox
	case "chrome.css":
		entry, contentType = chrome.Styles, "text/css; charset=utf-8"
	}
	if entry == "" || chi.URLParam(r, "hash") != s.assets.hash() {
		return review.Failf(review.CodeNotFound, "there is nothing at %s", r.URL.Path)
	}
	bundles, err := compiled()
	if err != nil {
		return err
	}
	w.Header().Set("Content-Type", contentType)
	w.Header().Set("Cache-Control", "max-age=31536000, immutable")
	_, _ = w.Write(bundles[entry])
	return nil
}
