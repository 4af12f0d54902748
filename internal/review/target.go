package review

// This file holds what a person points at, and where that stands in another revision.

// AnchorKind is the sort of thing a note points at.
type AnchorKind string

// The anchor kinds.
const (
	AnchorElement AnchorKind = "element"
	AnchorText    AnchorKind = "text"
	AnchorCell    AnchorKind = "cell"
	AnchorShape   AnchorKind = "shape"
)

// Target is what a person pointed at, as the page saw it.
type Target struct {
	Kind AnchorKind `json:"kind"`
	// Tag is the element's name, or "text" for a selection.
	Tag string `json:"tag"`
	// Element counts start tags in the source from 1; 0 means unknown.
	Element int `json:"element"`
	// Generated says a script made the target, so Element is an ancestor.
	Generated bool   `json:"generated,omitempty"`
	Selector  string `json:"selector"`
	// Label names the target for people, as in "Paragraph in Rollout".
	Label string `json:"label"`
	Quote string `json:"quote"`
	// Offset and Length bound a selection within Element, in UTF-8 bytes of
	// its text with all white space removed.
	Offset int    `json:"offset,omitempty"`
	Length int    `json:"length,omitempty"`
	Prefix string `json:"prefix,omitempty"`
	Suffix string `json:"suffix,omitempty"`
	Row    string `json:"row,omitempty"`
	Column string `json:"column,omitempty"`
	// Cell is the selector of the cell that holds the target.
	Cell  string `json:"cell,omitempty"`
	Range *Range `json:"range,omitempty"`
	// Node and Diagram are the ids of a Mermaid node and of its drawing.
	Node    string `json:"node,omitempty"`
	Diagram string `json:"diagram,omitempty"`
	// Rival is how alike, in percent, the nearest other script-made element was.
	Rival int `json:"rival,omitempty"`
}

// TiedTo returns a target that was only described, pointed at the place where it was found, if it was.
func (t Target) TiedTo(found Placement) Target {
	if found.IsLost() {
		return t
	}
	t.Element, t.Offset, t.Length = found.Element, found.Offset, found.Length
	if found.Length > 0 {
		t.Kind = AnchorText
	}
	return t
}

// Range is a selection as the DOM had it. Text is set if the quote is only its start.
type Range struct {
	Text  string   `json:"text,omitempty"`
	Start Boundary `json:"start"`
	End   Boundary `json:"end"`
}

// Boundary is an offset in the node that Path, a list of child indexes, leads to from an element.
type Boundary struct {
	Selector string `json:"selector"`
	Path     []int  `json:"path"`
	Offset   int    `json:"offset"`
}

// PlacementStatus says what became of a target in another revision.
type PlacementStatus string

// The placement statuses.
const (
	PlacedExact     PlacementStatus = "exact"
	PlacedMoved     PlacementStatus = "moved"
	PlacedChanged   PlacementStatus = "changed"
	PlacedAmbiguous PlacementStatus = "ambiguous"
	PlacedGone      PlacementStatus = "gone"
)

// Placement is where an Anchor stands in a given revision. Line is 0 when the
// target is ambiguous or gone.
type Placement struct {
	Status  PlacementStatus `json:"status"`
	Element int             `json:"element"`
	Offset  int             `json:"offset"`
	Length  int             `json:"length"`
	Line    int             `json:"line"`
	EndLine int             `json:"end_line"`
	// Words shows a changed target before and after.
	Words []Words `json:"words,omitempty"`
	// Editable says that the target's text is one run of the file.
	Editable bool `json:"editable,omitempty"`
}

// IsLost reports whether the target is gone, or cannot be told from another.
func (p Placement) IsLost() bool { return p.Status == PlacedGone || p.Status == PlacedAmbiguous }

// ChangeKind says what happened to a block or to some words.
type ChangeKind string

// The change kinds.
const (
	Kept    ChangeKind = "kept"
	Added   ChangeKind = "added"
	Removed ChangeKind = "removed"
	Changed ChangeKind = "changed"
	Moved   ChangeKind = "moved"
	Skipped ChangeKind = "skipped"
)

// Words is a piece of a word-level difference.
type Words struct {
	Kind ChangeKind `json:"kind"`
	Text string     `json:"text"`
}
