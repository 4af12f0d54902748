package file

import (
	"maps"
	"net/http"
	"strconv"
	"strings"

	"github.com/lavish-editor/lavish/internal/page/document"
	"github.com/lavish-editor/lavish/internal/page/frame"
	"github.com/lavish-editor/lavish/internal/page/served"
	"github.com/lavish-editor/lavish/internal/protocol"
	"github.com/lavish-editor/lavish/internal/review"
	"github.com/lavish-editor/lavish/internal/subject"
)

// Serve implements subject.Subject. It has each page recorded as a revision, and remembers any other file in order to
// watch it.
func (f *File) Serve(w http.ResponseWriter, r *http.Request, visit subject.Visit) error {
	name, err := frame.NameIn(visit.Mount, r)
	if err != nil {
		return err
	}
	call := request{file: f, visit: visit}
	if strings.HasPrefix(name, protocol.EarlierFolder) {
		return call.serveEarlier(w, r, name)
	}
	if revision, err := strconv.Atoi(r.URL.Query().Get(protocol.RevisionParameter)); err == nil {
		html, err := call.pageAsOf(protocol.Load{Page: name, Revision: revision})
		if err != nil {
			return err
		}
		frame.WritePage(w, r, html)
		return nil
	}
	return call.servePresent(w, r, name)
}

func (r request) servePresent(w http.ResponseWriter, asked *http.Request, name string) error {
	f, visit := r.file, r.visit
	if err := r.requireAllowed(name); err != nil {
		return err
	}
	f.mu.Lock()
	site := frame.Site{Folder: f.folder, Mount: visit.Mount, Page: r.pageNow, Charset: f.charset, Observer: r}
	f.mu.Unlock()
	return site.Serve(w, asked)
}

func (r request) requireAllowed(name string) error {
	allowed, err := r.file.mayLoad(r.visit, name)
	if err == nil && !allowed {
		return review.Failf(review.CodeNotFound, "a guest gets only the files that the page uses")
	}
	return err
}

// mayLoad keeps a guest to the files that the entry refers to, or that the owner's view has loaded. That the owner
// once visited a page is not enough, since taking out the link is how a page is withdrawn.
func (f *File) mayLoad(visitor subject.Visitor, name string) (bool, error) {
	if !visitor.IsGuest() {
		return true, nil
	}
	file := f.folder.FileOf(name)
	shown, err := visitor.WasShown(f.folder.Path(file))
	if err != nil {
		return false, err
	}
	if !shown {
		return f.folder.IsNamed(name), nil
	}
	if !f.folder.MayServe(file) {
		return false, nil
	}
	if f.isOtherPage(file) {
		return f.isLedTo(visitor, file)
	}
	return true, nil
}

// request is one call of Serve.
type request struct {
	file  *File
	visit subject.Visit
}

func (r request) Opened(opened *served.File) error {
	if r.visit.IsGuest() || opened.Name == r.file.entry {
		return nil
	}
	if err := r.visit.MarkShown(r.file.folder.Path(opened.Name)); err != nil {
		return err
	}
	if !r.file.isOtherPage(opened.Name) {
		return nil
	}
	return r.file.noteRoute(r.visit, opened.Name)
}

func (r request) Loaded(loaded protocol.LoadedFile) {
	r.file.report(func() { r.file.noteLoaded(loaded) })
}

func (r request) Missing(missing protocol.LoadedFile) {
	if !r.visit.IsGuest() {
		r.Loaded(missing)
	}
}

func (r request) pageNow(page *served.File) ([]byte, error) {
	r.file.expectLoad(page.Name)
	revision, err := r.visit.Record(page.Name)
	if err != nil {
		return nil, err
	}
	load := protocol.Load{Page: page.Name, Revision: revision}
	doc, err := r.documentAt(load)
	if err != nil {
		return nil, err
	}
	r.file.setCharset(doc.Charset)
	return r.withSDK(doc, load)
}

func (r request) pageAsOf(load protocol.Load) ([]byte, error) {
	doc, err := r.documentAt(load)
	if err != nil {
		return nil, err
	}
	return r.withSDK(doc, load)
}

func (r request) documentAt(load protocol.Load) (*document.Document, error) {
	revision, err := r.visit.Revision(load.Revision)
	if err != nil {
		return nil, err
	}
	if revision == nil || revision.Page != load.Page {
		return nil, review.ErrNotKept()
	}
	return r.file.documentOf(r.visit, revision)
}

func (r request) withSDK(doc *document.Document, load protocol.Load) ([]byte, error) {
	sdk, err := r.visit.SDK(subject.Page{Load: load, Elements: len(doc.Elements), Features: r.file.Describe().Features})
	if err != nil {
		return nil, err
	}
	return doc.Splice(sdk, r.visit.Mount), nil
}

// expectLoad prepares for a page that is about to ask for its files again.
func (f *File) expectLoad(page string) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.watchesServed {
		f.watchPage(page)
	}
	// It will fail again on the files that it still names.
	maps.DeleteFunc(f.loaded, func(_ string, file protocol.LoadedFile) bool { return file.Failed })
}

func (f *File) setCharset(charset string) {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.charset = charset
}
