package protocol

import "github.com/lavish-editor/lavish/internal/review"

// PositionAttribute carries an element's number from the server to the SDK,
// which takes it off again before the page's scripts run.
const PositionAttribute = "data-lavish-at"

// Anchor is a Target in one revision of one page. A note keeps its first.
type Anchor struct {
	review.Target
	Page     string `json:"page"`
	Revision int    `json:"revision"`
}
