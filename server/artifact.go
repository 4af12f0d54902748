package server

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"strconv"
	"strings"
	"time"

	"github.com/lavish-editor/lavish/internal/page/document"
	"github.com/lavish-editor/lavish/internal/protocol"
	"github.com/lavish-editor/lavish/internal/service"
	"github.com/lavish-editor/lavish/sdk"
)

const artifactPrefix = "/artifact/"

// largePage is the number of elements past which the SDK's work on each would be felt.
const largePage = 10_000

// mountOf is the path at which a link's holder finds the served folder.
func mountOf(access service.Access) string { return artifactPrefix + access.Link.ArtifactToken }

func (s *server) artifact(w http.ResponseWriter, r *http.Request, access service.Access) error {
	served, err := s.find(access, r)
	if served.File != nil {
		defer func() { _ = served.File.Close() }()
	}
	var content io.ReadSeeker = served.File
	switch {
	case err != nil:
		return err
	case served.IsFolder:
		http.Redirect(w, r, r.URL.EscapedPath()+"/", http.StatusFound)
		return nil
	case served.Page != nil:
		page, err := s.instrument(access, served)
		if err != nil {
			return err
		}
		content, served.ContentType = bytes.NewReader(page), htmlType
	case served.File == nil:
		content, served.ContentType = bytes.NewReader(served.Script), "text/javascript; charset=utf-8"
	}
	w.Header().Set("Content-Type", served.ContentType)
	w.Header().Set("Access-Control-Expose-Headers", "*")
	http.ServeContent(w, r, "", time.Time{}, content)
	return nil
}

func (s *server) find(access service.Access, r *http.Request) (service.Served, error) {
	// The router's wildcard is sometimes decoded and sometimes not; the URL's path always is.
	name := strings.TrimPrefix(r.URL.Path, mountOf(access)+"/")
	if revision, err := strconv.Atoi(r.URL.Query().Get(protocol.RevisionParameter)); err == nil {
		return s.Service.ServeRevision(access.Link, name, revision)
	}
	return s.Service.Serve(access.Link, name, useOf(r))
}

// useOf tells the artifact's own frames from the review's by who asks for them.
func useOf(r *http.Request) service.Use {
	switch destination := r.Header.Get("Sec-Fetch-Dest"); {
	// On plain HTTP, away from loopback, browsers do not say. There only a script's request for a page has an origin.
	case destination == "empty", destination == "" && r.Header.Get("Origin") == "null" && r.Header.Get("Accept") == "*/*" && document.IsPage(r.URL.Path):
		return service.UseData
	case destination != "" && destination != "document" && r.Header.Get("Sec-Fetch-Mode") == "navigate" && r.Header.Get("Sec-Fetch-Site") == "cross-site":
		return service.UseEmbedded
	}
	return service.UseAsIs
}

// allowPreflight lets the page's fetch set headers, as it could under a plain
// server. The opaque origin makes the browser ask first.
func allowPreflight(w http.ResponseWriter, _ *http.Request) {
	w.Header().Set("Access-Control-Allow-Headers", "*")
	w.WriteHeader(http.StatusNoContent)
}

// instrument puts the SDK inline, where no policy, base address or content
// blocker of the page's can keep it from running.
func (s *server) instrument(access service.Access, served service.Served) ([]byte, error) {
	bundles, err := s.assets.bundles()
	if err != nil {
		return nil, err
	}
	config, err := json.Marshal(protocol.SDKConfig{
		Nonce:    newNonce(access.Link, served.Load),
		Large:    len(served.Page.Elements) > largePage,
		Features: protocol.AllFeatures(),
	})
	if err != nil {
		return nil, err
	}
	script := fmt.Sprintf("<script>(lavishConfig=>{%s})(%s)</script>", bytes.TrimSpace(bundles[sdk.Script]), config)
	return served.Page.Splice(script, mountOf(access)), nil
}
