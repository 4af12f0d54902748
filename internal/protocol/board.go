package protocol

import "github.com/lavish-editor/lavish/internal/review"

// This file holds what the review page and the server say about whiteboards.

// BoardLoad is the revision in a whiteboard frame's nonce, which no page has.
const BoardLoad = -1

// Diagrams answers a tab that asks about the revision that it shows.
type Diagrams struct {
	// Editable says that this server has the whiteboard.
	Editable bool             `json:"editable"`
	Diagrams []review.Diagram `json:"diagrams"`
	// Aside are the drawings that were displaced, or whose diagram is gone.
	Aside []review.Board `json:"aside"`
	// Files has the content of each BoardFile that these drawings need, by its id.
	Files map[string]string `json:"files,omitempty"`
}
