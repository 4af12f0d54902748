// Package subject is the interface between a review and what is under review. The use cases see a subject only
// through it, so a new kind of subject is one package beside file, and one line of wiring.
//
// A subject reads, parses and compares. It never sees a transaction, and all its methods are safe for concurrent use.
package subject

import (
	"net/http"

	"github.com/lavish-editor/lavish/internal/protocol"
	"github.com/lavish-editor/lavish/internal/review"
)

// Kind is one sort of subject, such as a file.
type Kind interface {
	// Name is stored with each review, so it must not change.
	Name() string
	// Claims reports whether a name that an agent gave is one of this kind's.
	Claims(name string) bool
	// Identify checks a name, and the root that was asked for with it, and returns their canonical forms.
	Identify(asked Identity) (Identity, error)
	// Resolver returns what gives the canonical form that a stored name has now. It is for one search.
	Resolver() func(name string) string
	// Open returns the subject of a review. It is cheap, and the subject must be closed.
	Open(of review.Review, host Host) Subject
}

// Identity says which subject is meant.
type Identity struct {
	// Root is empty if none was asked for.
	Name, Root string
	// Spelled is set by Identify, and is as in review.Asked.
	Spelled string
}

// Host is the review, as its subject sees it. Both calls take the review's lock, so a subject makes them only from
// Serve or from a goroutine of its own, and never while it holds a lock.
type Host interface {
	// PageSaved asks for a page to be captured.
	PageSaved(page string)
	// HasNews says that TakeNews has something for the tabs.
	HasNews()
}

// History is the stored revisions that the caller may see.
type History interface {
	// Revision returns nil for one that is not kept, or not for this caller.
	Revision(number int) (*review.Revision, error)
	Content(number int) ([]byte, error)
}

// Subject is what every kind of subject can do. Those that can do more also implement the interfaces of abilities.go.
type Subject interface {
	Describe() Description

	// Capture reads a page as it is now, given its newest revision, which is the zero one if it has none. It returns
	// nil if there is nothing new to record, and a review.Failure if the page cannot be read.
	Capture(page string, newest review.Revision, history History) (*Capture, error)
	// Watch adds to what the subject reports to its Host, until Unwatch.
	Watch(Interest)
	Unwatch()
	// TakeNews returns what has changed for the tabs since it was last called, and State all that a new tab needs.
	TakeNews() News
	State() News

	// Serve answers a request of the frame. If it returns an error, it has written nothing.
	Serve(w http.ResponseWriter, r *http.Request, visit Visit) error
	// Locate says where each part of each anchor stands in a revision.
	Locate(history History, anchors []review.Anchor, revision int) ([][]review.Location, error)

	Close()
}

// Description is what the review page needs in order to show a subject.
type Description struct {
	// Entry is the page that is shown first.
	Entry string
	// Features are the parts of the SDK that its pages get.
	Features []protocol.Feature
}

// Capture is the content of one page at one moment.
type Capture struct {
	Page, Hash string
	Content    []byte
	Title      string
}

// Interest is what someone wants to hear of.
type Interest struct {
	Pages []string
	// Served adds all that the frame has loaded, or goes on to load.
	Served bool
}

// News is what tabs are told about a subject, apart from its revisions. None of it is stored.
type News struct {
	// Any is false if there is nothing to tell.
	Any   bool
	Files []protocol.LoadedFile
	// FilesSaved says that a file of the last Inventory has been saved.
	FilesSaved bool
	// Unreadable always lists every page that is missing from the disk, or the like.
	Unreadable []string
}

// Visitor is the holder of a link, as a subject needs to know them.
type Visitor interface {
	History
	IsGuest() bool
	// WasShown reports whether the owner's view has loaded something, and MarkShown records that it has. A guest gets
	// that, and what the subject itself refers to.
	WasShown(name string) (bool, error)
	MarkShown(name string) error
	Routes
	// SetRoute is for a page that has been marked as shown.
	SetRoute(name string, route review.Route) error
	// Record captures a page, so that notes on it can be placed later, and returns its revision.
	Record(page string) (int, error)
	// Earlier returns the files as they were at one of this visitor's rounds.
	Earlier(round int) (Earlier, error)
}

// Visit is one request of a frame.
type Visit struct {
	Visitor
	// Mount is the path at which this visitor finds the subject.
	Mount string
	// SDK returns the markup that goes into a page, ahead of its own scripts.
	SDK func(Page) (string, error)
}

// Page is a page that is about to be sent to the frame.
type Page struct {
	protocol.Load
	Elements int
	Features []protocol.Feature
}
