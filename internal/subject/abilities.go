package subject

import (
	"time"

	"github.com/lavish-editor/lavish/internal/page/export"
	"github.com/lavish-editor/lavish/internal/protocol"
	"github.com/lavish-editor/lavish/internal/review"
)

// This file holds what only some subjects can do.

// Comparer says how its files differ from what they were.
type Comparer interface {
	// Inventory lists the files that are in use now, given the paths of those that the owner's view has loaded.
	// While it is watched, the subject reports saves of them as news.
	Inventory(shown []string) Inventory
	// Read returns the content of a listed file, unless that has changed.
	Read(version review.FileVersion) (content []byte, isUnchanged bool)
	// Compare leaves the rounds of the list to its caller.
	Compare(history History, comparison Comparison) (protocol.ChangeList, error)
	// Check returns the evidence for each anchor.
	Check(history History, check Check) ([]review.Evidence, error)
}

// Check asks what has become of the targets of notes that were sent at one round.
type Check struct {
	// Visitor wrote the notes.
	Visitor Visitor
	Earlier Earlier
	Present Inventory
	Anchors []review.Anchor
	// Revisions has the newest of each page that has a target, and 0 for one that cannot be read.
	Revisions map[string]int
}

// Inventory is the files that a subject uses, with its first page first.
type Inventory struct {
	Files []review.FileVersion
	// Partial says that there are more than these.
	Partial bool
}

// Earlier is the files as they were at a round.
type Earlier interface {
	At() time.Time
	// IsPartial reports whether files were in use that it does not have.
	IsPartial() bool
	Files() ([]review.FileVersion, error)
	// File returns nil for one that it does not have, and Content for one of which only the hash was kept.
	File(name string) (*review.FileVersion, error)
	Content(version review.FileVersion) ([]byte, error)
}

// Comparison says what to compare.
type Comparison struct {
	// Visitor is who asks. A guest is told only of the files that they may load.
	Visitor Visitor
	Earlier Earlier
	Present Inventory
	// Shown is the revision on screen, or nil. It stands in for its page as that is now.
	Shown *review.Revision
}

// Mapper has pages whose elements can be traced to lines of a source.
type Mapper interface {
	// Map returns nil for a revision that is not kept.
	Map(history History, revision int) (SourceMap, error)
	// Follow returns what an element of one revision has become in another, or 0.
	Follow(history History, element, from, to int) (int, error)
}

// SourceMap is one revision of a page. Its elements are numbered from 1, in the order of their start tags.
type SourceMap interface {
	// LineOf returns 0 for an element that the page does not have.
	LineOf(element int) int
	// Holds reports whether one element lies inside another.
	Holds(outer, inner int) bool
	// Outline lists the elements. Of a large page it lists only the wanted ones.
	Outline(wanted []int) string
	Diagrams() []review.Diagram
	DiagramAsWritten(element int) string
	// Markup is the page as the frame gets it at a mount, but for the SDK.
	Markup(mount string) string
}

// Editor can write a person's retyped words into its source. Planning is apart from writing, so that the intent can
// be stored between the two.
type Editor interface {
	PlanEdit(history History, retyping Retyping) (Edit, error)
	// Write refuses if the page no longer holds what the edit was planned on.
	Write(edit Edit) error
}

// Retyping asks for the words at an anchor, as they stand in a revision, to be replaced.
type Retyping struct {
	Anchor   review.Anchor
	Revision int
	Old, New string
	// Restore, if it is set, is a revision whose very bytes are known to be the result.
	Restore int
}

// Edit is a change to one page that has not been written yet.
type Edit struct {
	Before []byte
	After  Capture
	// Target is the new words, in the result.
	Target review.Target
}

// Exporter can make one file of a page.
type Exporter interface {
	Export(request ExportRequest) (export.Result, error)
}

// ExportRequest says what to export.
type ExportRequest struct {
	Page   string
	AsUTF8 bool
	// Record is the conversation to add, or nil. The subject places its notes, with the help of History.
	Record  *review.Record
	History History
}

// Tracker follows the files that its pages load.
type Tracker interface {
	// Track takes a tab's word for the files that it has loaded. Those that have changed since become news.
	Track(visitor Visitor, files []protocol.LoadedFile) error
	// Diagnose says why a file does not load, and which wider root would mend that. The cause is "" if it loads.
	Diagnose(name string) (cause, root string)
	// CodeHash changes whenever one of the stylesheets and scripts that a page loads does.
	CodeHash(page string) string
}

// Linker has pages that lead to each other, and so pages that can drop out of the review.
type Linker interface {
	// IsLinked reports whether the entry leads to a page by addresses that are written out. The page need not exist.
	IsLinked(page string) bool
	// HasLeft reports whether a name is that of a page which has been deleted, or which nothing leads to any more.
	// The entry never has.
	HasLeft(routes Routes, name string) (bool, error)
}

// Routes remembers how the owner came to each page.
type Routes interface {
	RouteTo(name string) (review.Route, error)
}

// Mover is served from a folder, and follows it if it is moved and a link is left in its place.
type Mover interface {
	// Root is where the review's folder led when the subject was opened.
	Root() string
	// HasMoved reports whether it leads elsewhere now. The subject must then be opened anew.
	HasMoved() bool
}
