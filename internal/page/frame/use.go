package frame

import (
	"net/http"

	"github.com/lavish-editor/lavish/internal/page/document"
)

// use is what a browser wants a file for.
type use int

const (
	// asIs is for whatever the file's type suggests: a page to show, a script to run.
	asIs use = iota
	// asData is for a script that reads the file's bytes.
	asData
	// embedded is for a frame inside the page.
	embedded
)

func useOf(r *http.Request) use {
	switch r.Header.Get("Sec-Fetch-Dest") {
	case "empty":
		return asData
	case "document":
		return asIs
	case "":
		// Over plain HTTP, away from loopback, browsers do not say. There only a script's request has an origin.
		isFromScript := r.Header.Get("Origin") == "null" && r.Header.Get("Accept") == "*/*"
		if isFromScript && document.IsPage(r.URL.Path) {
			return asData
		}
		return asIs
	}
	// The review page asks for its frame from our own site. The page under review asks from an opaque one.
	if r.Header.Get("Sec-Fetch-Mode") == "navigate" && r.Header.Get("Sec-Fetch-Site") == "cross-site" {
		return embedded
	}
	return asIs
}
