package protocol

import "github.com/lavish-editor/lavish/internal/review"

// This file holds what the review page and the server say about the artifact's frame.

// Sandbox is set on the frame and on every artifact response. It leaves out
// allow-same-origin, which gives the artifact an opaque origin.
const Sandbox = "allow-scripts allow-forms allow-popups allow-popups-to-escape-sandbox allow-downloads"

// Feature is a part of the SDK that the subject under review can switch on. Picking, marking and
// locating are not features, because they are always on.
type Feature string

// The features of the SDK.
const (
	FeatureAudit    Feature = "audit"
	FeatureBoards   Feature = "boards"
	FeatureForms    Feature = "forms"
	FeatureLinks    Feature = "links"
	FeaturePatch    Feature = "patch"
	FeatureRestore  Feature = "restore"
	FeatureScripts  Feature = "scripts"
	FeatureSnapshot Feature = "snapshot"
	FeatureStorage  Feature = "storage"
)

// AllFeatures returns every feature. A file under review has them all.
func AllFeatures() []Feature {
	return []Feature{
		FeatureAudit, FeatureBoards, FeatureForms, FeatureLinks, FeaturePatch,
		FeatureRestore, FeatureScripts, FeatureSnapshot, FeatureStorage,
	}
}

// SDKConfig is served to the SDK inside each page.
type SDKConfig struct {
	Nonce string `json:"nonce"`
	// Large says that the page has so many elements that work on each must wait until it shows.
	Large bool `json:"large,omitempty"`
	// Features are those that are switched on, in any order.
	Features []Feature `json:"features"`
}

// LoadRequest asks whether a frame's nonce came from this server.
type LoadRequest struct {
	Nonce string `json:"nonce"`
}

// Load is the page and revision that a frame shows.
type Load struct {
	Page     string `json:"page"`
	Revision int    `json:"revision"`
}

// PlaceRequest asks where anchors stand in a revision.
type PlaceRequest struct {
	Revision int      `json:"revision"`
	Anchors  []Anchor `json:"anchors"`
}

// PlaceResult has one placement for each anchor, in order.
type PlaceResult struct {
	Placements []review.Placement `json:"placements"`
}

// SourcesRequest asks for the two revisions that a patch goes between.
type SourcesRequest struct {
	Before int `json:"before"`
	After  int `json:"after"`
}

// Sources are two revisions as they would be served, without the SDK.
type Sources struct {
	Before string `json:"before"`
	After  string `json:"after"`
}

// AnyFile is the name of the LoadedFile that stands for a whole watched folder.
const AnyFile = "."

// LoadedFile is a file that a frame asked for, or failed to get.
type LoadedFile struct {
	Name string `json:"name"`
	// Stamp changes when the file is saved, and is empty while it is not there.
	Stamp string `json:"stamp"`
	// Stylesheet says that it was only ever loaded as one, and so can be swapped.
	Stylesheet bool `json:"stylesheet,omitempty"`
	Failed     bool `json:"failed,omitempty"`
}

// FilesRequest tells a server that restarted which files a tab has loaded.
type FilesRequest struct {
	Files []LoadedFile `json:"files"`
}

// FailureReport says what did not load in a frame.
type FailureReport struct {
	// Page is what the frame shows, or was to show.
	Page string `json:"page"`
	// Silent says that no SDK answered from it.
	Silent bool `json:"silent,omitempty"`
	// Names are under the served folder, or else paths on the server that start with a slash.
	Names []string `json:"names"`
}

// FailureResult explains those of the reported failures that the server can confirm.
type FailureResult struct {
	Causes []string `json:"causes"`
	// IsForAgent says that the agent is to hear of some of them.
	IsForAgent bool `json:"is_for_agent,omitempty"`
}

// RevisionParameter is added to a page's address to ask for an earlier revision of it.
const RevisionParameter = "lavish-revision"
