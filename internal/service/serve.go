package service

import (
	"errors"
	"maps"
	"path"
	"strings"

	"github.com/lavish-editor/lavish/internal/document"
	"github.com/lavish-editor/lavish/internal/protocol"
	"github.com/lavish-editor/lavish/internal/review"
	"github.com/lavish-editor/lavish/internal/site"
)

// Use is what a browser wants a file for.
type Use int

// The uses.
const (
	// UseAsIs is for whatever the file's type suggests: a page to show, a script to run.
	UseAsIs Use = iota
	// UseData is for a script that reads the file's bytes.
	UseData
	// UseEmbedded is for a frame inside the artifact.
	UseEmbedded
)

// Served is what answers a request for a file: one of Page, Script and File, or a redirect.
type Served struct {
	Page *document.Document
	Load protocol.Load
	// Script is compiled JavaScript.
	Script []byte
	// File is for the caller to close.
	File        *site.File
	ContentType string
	IsFolder    bool
}

// Prepare maps a review's page ahead of the browser's request for it.
func (s *Service) Prepare(key string) error {
	return s.change(key, func(e *edit) error {
		e.linger()
		_, err := e.syncIfReadable(e.review.Page())
		return err
	})
}

// Serve opens a file of a review. It records a page as a revision, so that notes
// on it can be placed later, and remembers any other file in order to watch it.
func (s *Service) Serve(link review.Link, name string, use Use) (served Served, err error) {
	var refusal error
	err = s.view(link, func(e *edit) (err error) {
		e.linger()
		if allowed, err := e.mayLoad(name); !allowed {
			refusal = protocol.Failf(protocol.CodeNotFound, "a guest gets only the files that the page uses")
			return err
		}
		var file *site.File
		if file, refusal = e.folder.site.Open(name); refusal != nil {
			if served.IsFolder = e.folder.site.IsFolder(name); served.IsFolder {
				refusal = nil
			} else if !isBrowsersOwn(name) && e.guest == nil {
				e.noteLoaded(protocol.LoadedFile{Name: name, Stylesheet: path.Ext(name) == ".css" && use == UseAsIs, Failed: true})
			}
			return nil
		}
		if e.guest == nil && file.Name != e.review.Page() {
			if err := e.tx.AddShown(e.key, e.folder.site.Path(file.Name)); err != nil {
				return errors.Join(err, file.Close())
			}
		}
		if file.IsPage() && use != UseData {
			defer func() { _ = file.Close() }()
			if use == UseEmbedded {
				e.noteLoaded(protocol.LoadedFile{Name: file.Name, Stamp: file.Stamp()})
			}
			served, err = e.servePage(file)
			return err
		}
		served = e.serveFile(file, use)
		return nil
	})
	if err != nil {
		return served, err
	}
	return served, refusal
}

// ServeRevision returns a page as it was.
func (s *Service) ServeRevision(link review.Link, page string, number int) (served Served, err error) {
	err = s.view(link, func(e *edit) error {
		revision, err := e.tx.Revision(e.key, number)
		if revision != nil && revision.Page == page {
			served.Load = protocol.Load{Page: page, Revision: number}
			served.Page, err = e.document(number)
		}
		if err == nil && served.Page == nil {
			return protocol.Failf(protocol.CodeNotFound, "that revision is no longer kept")
		}
		return err
	})
	return served, err
}

// isBrowsersOwn reports whether browsers and their tools ask for a name unbidden.
func isBrowsersOwn(name string) bool {
	return strings.HasSuffix(name, ".map") || path.Base(name) == "favicon.ico"
}

func (e *edit) servePage(file *site.File) (served Served, err error) {
	if len(e.tabs) > 0 {
		e.watchPage(file.Name)
	}
	// The page is about to ask for its files again, and will fail again on those it still names.
	maps.DeleteFunc(e.folder.loaded, func(_ string, file protocol.LoadedFile) bool { return file.Failed })
	served.Load.Page = file.Name
	if served.Load.Revision, err = e.record(file); err != nil {
		return served, err
	}
	if served.Page, err = e.document(served.Load.Revision); err == nil {
		e.folder.charset = served.Page.Charset
	}
	return served, err
}

func (e *edit) serveFile(file *site.File, use Use) Served {
	loaded := protocol.LoadedFile{Name: file.Name, Stamp: file.Stamp(), Stylesheet: file.IsStylesheet() && use == UseAsIs}
	served := Served{File: file, ContentType: file.ContentType(e.folder.charset)}
	if site.NeedsCompiling(file.Name) && use == UseAsIs {
		script, err := file.Compile()
		_ = file.Close()
		served, loaded.Failed = Served{Script: script}, err != nil
	}
	e.noteLoaded(loaded)
	return served
}

// Sources returns two revisions, for a tab to patch from one to the other.
func (s *Service) Sources(link review.Link, request protocol.SourcesRequest) (before, after *document.Document, err error) {
	err = s.view(link, func(e *edit) (err error) {
		if before, err = e.document(request.Before); err != nil {
			return err
		}
		if after, err = e.document(request.After); err == nil && (before == nil || after == nil) {
			return protocol.Failf(protocol.CodeNotFound, "that revision is no longer kept")
		}
		return err
	})
	return before, after, err
}
