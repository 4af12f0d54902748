package server

import (
	"bytes"
	"encoding/json"
	"fmt"
	"net/http"

	"github.com/lavish-editor/lavish/internal/page/frame"
	"github.com/lavish-editor/lavish/internal/protocol"
	"github.com/lavish-editor/lavish/internal/review"
	"github.com/lavish-editor/lavish/internal/service"
	"github.com/lavish-editor/lavish/internal/subject"
	"github.com/lavish-editor/lavish/sdk"
)

// largePage is the number of elements past which the SDK's work on each would be felt.
const largePage = 10_000

// mountOf is the path at which a link's holder finds the subject.
func mountOf(access service.Access) string { return frame.Prefix + access.Link.ArtifactToken }

func (s *server) artifact(w http.ResponseWriter, r *http.Request, access service.Access) error {
	return s.Service.Serve(w, r, access.Link, subject.Visit{
		Mount: mountOf(access),
		SDK:   func(page subject.Page) (string, error) { return s.sdkFor(access.Link, page) },
	})
}

// sdkFor returns the SDK inline, where no policy, base address or content blocker of the page's can keep it from
// running.
func (s *server) sdkFor(link review.Link, page subject.Page) (string, error) {
	bundles, err := s.assets.bundles()
	if err != nil {
		return "", err
	}
	config, err := json.Marshal(protocol.SDKConfig{
		Nonce:    newNonce(link, page.Load),
		Large:    page.Elements > largePage,
		Features: page.Features,
	})
	if err != nil {
		return "", err
	}
	return fmt.Sprintf("<script>(lavishConfig=>{%s})(%s)</script>", bytes.TrimSpace(bundles[sdk.Script]), config), nil
}
