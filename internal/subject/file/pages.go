package file

import (
	"github.com/lavish-editor/lavish/internal/page/document"
	"github.com/lavish-editor/lavish/internal/review"
	"github.com/lavish-editor/lavish/internal/subject"
)

// This file decides which pages are part of the review, and so which of them a guest may have.

// IsLinked implements subject.Linker.
func (f *File) IsLinked(page string) bool { return f.folder.IsMentioned(page) }

// HasLeft implements subject.Linker.
func (f *File) HasLeft(routes subject.Routes, name string) (bool, error) {
	if !f.isOtherPage(name) {
		return false, nil
	}
	if !f.folder.Has(name) {
		return true, nil
	}
	isLedTo, err := f.isLedTo(routes, name)
	return !isLedTo, err
}

func (f *File) isOtherPage(name string) bool { return name != f.entry && document.IsPage(name) }

// isLedTo gives a page that only a script has ever led to the benefit of the doubt, since no crawl can find that way.
func (f *File) isLedTo(routes subject.Routes, page string) (bool, error) {
	if f.IsLinked(page) {
		return true, nil
	}
	route, err := routes.RouteTo(f.folder.Path(page))
	return route == review.RouteScript, err
}

// noteRoute records how the owner has come to a page. A link is never forgotten, or else reloading a page whose link
// has been taken out would pass for a script's doing.
func (f *File) noteRoute(owner subject.Visitor, page string) error {
	path := f.folder.Path(page)
	known, err := owner.RouteTo(path)
	if known == review.RouteLink || err != nil {
		return err
	}
	route := review.RouteScript
	if f.IsLinked(page) {
		route = review.RouteLink
	}
	if route == known {
		return nil
	}
	return owner.SetRoute(path, route)
}
