package service

import (
	"errors"
	"maps"
	"path"
	"strings"

	"github.com/lavish-editor/lavish/internal/page/document"
	"github.com/lavish-editor/lavish/internal/page/served"
	"github.com/lavish-editor/lavish/internal/protocol"
	"github.com/lavish-editor/lavish/internal/review"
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
	File        *served.File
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
func (s *Service) Serve(link review.Link, name string, use Use) (answer Served, err error) {
	var refusal error
	err = s.view(link, func(e *edit) (err error) {
		e.linger()
		if allowed, err := e.mayLoad(name); !allowed {
			refusal = protocol.Failf(protocol.CodeNotFound, "a guest gets only the files that the page uses")
			return err
		}
		var file *served.File
		if file, refusal = e.folder.site.Open(name); refusal != nil {
			if answer.IsFolder = e.folder.site.IsFolder(name); answer.IsFolder {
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
			answer, err = e.servePage(file)
			return err
		}
		answer = e.serveFile(file, use)
		return nil
	})
	if err != nil {
		return answer, err
	}
	return answer, refusal
}

// ServeRevision returns a page as it was.
func (s *Service) ServeRevision(link review.Link, page string, number int) (answer Served, err error) {
	err = s.view(link, func(e *edit) error {
		revision, err := e.tx.Revision(e.key, number)
		if revision != nil && revision.Page == page {
			answer.Load = protocol.Load{Page: page, Revision: number}
			answer.Page, err = e.document(number)
		}
		if err == nil && answer.Page == nil {
			return protocol.Failf(protocol.CodeNotFound, "that revision is no longer kept")
		}
		return err
	})
	return answer, err
}

// isBrowsersOwn reports whether browsers and their tools ask for a name unbidden.
func isBrowsersOwn(name string) bool {
	return strings.HasSuffix(name, ".map") || path.Base(name) == "favicon.ico"
}

func (e *edit) servePage(file *served.File) (answer Served, err error) {
	if len(e.tabs) > 0 {
		e.watchPage(file.Name)
	}
	// The page is about to ask for its files again, and will fail again on those it still names.
	maps.DeleteFunc(e.folder.loaded, func(_ string, file protocol.LoadedFile) bool { return file.Failed })
	answer.Load.Page = file.Name
	if answer.Load.Revision, err = e.record(file); err != nil {
		return answer, err
	}
	if answer.Page, err = e.document(answer.Load.Revision); err == nil {
		e.folder.charset = answer.Page.Charset
	}
	return answer, err
}

func (e *edit) serveFile(file *served.File, use Use) Served {
	loaded := protocol.LoadedFile{Name: file.Name, Stamp: file.Stamp(), Stylesheet: file.IsStylesheet() && use == UseAsIs}
	answer := Served{File: file, ContentType: file.ContentType(e.folder.charset)}
	if served.NeedsCompiling(file.Name) && use == UseAsIs {
		script, err := file.Compile()
		_ = file.Close()
		answer, loaded.Failed = Served{Script: script}, err != nil
	}
	e.noteLoaded(loaded)
	return answer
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
