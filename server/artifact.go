package server

import (
	"bytes"
	"encoding/json"
	"fmt"
	"net/http"
	"strings"
	"sync"
	"time"

	"github.com/go-chi/chi/v5"

	"github.com/lavish-editor/lavish/internal/protocol"
	"github.com/lavish-editor/lavish/internal/service"
	"github.com/lavish-editor/lavish/internal/site"
	"github.com/lavish-editor/lavish/sdk"
)

const artifactPrefix = "/artifact/"

func (s *server) artifact(w http.ResponseWriter, r *http.Request) error {
	token := chi.URLParam(r, "token")
	access, err := s.Service.ByArtifactToken(token)
	if protocol.HasCode(err, protocol.CodeUnauthorized) {
		return protocol.Failf(protocol.CodeNotFound, "there is no such artifact")
	} else if err != nil {
		return err
	}
	// The router's wildcard is sometimes decoded and sometimes not; the URL's path always is.
	name := strings.TrimPrefix(r.URL.Path, artifactPrefix+token+"/")
	file, err := s.sites.of(access, string(s.Config.StateDir)).Open(name)
	if err != nil {
		return err
	}
	defer func() { _ = file.Close() }()
	if !file.IsPage() || !isNavigation(r) {
		w.Header().Set("Content-Type", file.ContentType)
		http.ServeContent(w, r, "", time.Time{}, file)
		return nil
	}
	content, err := file.ReadPage()
	if err != nil {
		return err
	}
	page, err := s.instrument(access, file.Name, content)
	if err != nil {
		return err
	}
	w.Header().Set("Content-Type", htmlType)
	http.ServeContent(w, r, "", time.Time{}, bytes.NewReader(page))
	return nil
}

// isNavigation is false when a script fetches a page as data.
func isNavigation(r *http.Request) bool { return r.Header.Get("Sec-Fetch-Dest") != "empty" }

// instrument puts the SDK inline, where no policy, base address or content
// blocker of the page's can keep it from running.
func (s *server) instrument(access service.Access, page string, content []byte) ([]byte, error) {
	doc, revision, err := s.Service.Page(access.Review.Key, page, content)
	if err != nil {
		return nil, err
	}
	bundles, err := s.assets.bundles()
	if err != nil {
		return nil, err
	}
	config, err := json.Marshal(protocol.SDKConfig{Nonce: newNonce(access.Link, protocol.Load{Page: page, Revision: revision})})
	if err != nil {
		return nil, err
	}
	return doc.Splice(fmt.Sprintf("<script>(lavishConfig=>{%s})(%s)</script>", bytes.TrimSpace(bundles[sdk.Script]), config)), nil
}

// sites remembers each review's served folder, which learns what its page refers to.
type sites struct{ byKey sync.Map }

func (s *sites) of(access service.Access, stateDir string) *site.Site {
	if known, found := s.byKey.Load(access.Review.Key); found {
		return known.(*site.Site)
	}
	fresh, _ := s.byKey.LoadOrStore(access.Review.Key, site.New(access.Review.Root, access.Review.Page(), stateDir))
	return fresh.(*site.Site)
}
