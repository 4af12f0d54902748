package subject

import (
	"github.com/lavish-editor/lavish/internal/page/export"
	"github.com/lavish-editor/lavish/internal/protocol"
	"github.com/lavish-editor/lavish/internal/review"
)

// This file holds what only some subjects can do.

// Comparer says how two revisions differ.
type Comparer interface {
	// Compare returns nil if either revision is not kept.
	Compare(history History, before, after int) (*protocol.Changes, error)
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
}
