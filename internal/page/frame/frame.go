// Package frame answers the requests of a page that is shown in a sandboxed frame. A review and `lavish check` both
// serve through it, so that a page behaves the same in either.
package frame

import (
	"bytes"
	"io"
	"net/http"
	"path"
	"strings"
	"time"

	"github.com/lavish-editor/lavish/internal/page/document"
	"github.com/lavish-editor/lavish/internal/page/served"
	"github.com/lavish-editor/lavish/internal/protocol"
	"github.com/lavish-editor/lavish/internal/review"
)

// Prefix starts the path of every served folder. A token follows it.
const Prefix = "/artifact/"

// SetHeaders gives a page an opaque origin, and lets it read its own files from there.
func SetHeaders(header http.Header) {
	header.Set("Content-Security-Policy", "sandbox "+protocol.Sandbox)
	header.Set("Access-Control-Allow-Origin", "*")
	header.Set("Referrer-Policy", "no-referrer")
}

// AllowPreflight lets the page's fetch set headers, as it could under a plain server. The opaque origin makes the
// browser ask first.
func AllowPreflight(w http.ResponseWriter, _ *http.Request) {
	w.Header().Set("Access-Control-Allow-Headers", "*")
	w.WriteHeader(http.StatusNoContent)
}

// Site serves a folder at the path Mount.
type Site struct {
	Folder *served.Folder
	Mount  string
	// Page returns the HTML for a page that is to be shown, and Charset is the encoding of the last such page.
	Page    func(*served.File) ([]byte, error)
	Charset string
	// Observer may be nil.
	Observer Observer
}

// Observer hears how each request went, before the answer is written.
type Observer interface {
	// Opened is told of every file that was found. An error refuses the request.
	Opened(*served.File) error
	// Loaded is told of each file that a page has loaded, and Missing of each that it could not.
	Loaded(protocol.LoadedFile)
	Missing(protocol.LoadedFile)
}

// NameIn returns the name of the file that a request asks for under a mount.
func NameIn(mount string, r *http.Request) (string, error) {
	// A router's wildcard is sometimes decoded and sometimes not. The URL's path always is.
	name, inside := strings.CutPrefix(r.URL.Path, mount+"/")
	if !inside {
		return "", review.Failf(review.CodeNotFound, "that is outside the served folder")
	}
	return name, nil
}

// Serve answers a request. If it returns an error, it has written nothing.
func (s Site) Serve(w http.ResponseWriter, r *http.Request) error {
	if s.Observer == nil {
		s.Observer = unobserved{}
	}
	if r.Method == http.MethodHead {
		s.Observer = onlyAsked{s.Observer}
	}
	name, err := NameIn(s.Mount, r)
	if err != nil {
		return err
	}
	file, err := s.Folder.Open(name)
	if err != nil {
		return s.refuse(w, r, name, err)
	}
	defer func() { _ = file.Close() }()
	if err := s.Observer.Opened(file); err != nil {
		return err
	}
	if file.IsPage() && useOf(r) != asData {
		return s.servePage(w, r, file)
	}
	s.serveFile(w, r, file)
	return nil
}

func (s Site) refuse(w http.ResponseWriter, r *http.Request, name string, cause error) error {
	if s.Folder.IsFolder(name) {
		http.Redirect(w, r, r.URL.EscapedPath()+"/", http.StatusFound)
		return nil
	}
	if !isBrowsersOwn(name) {
		isStylesheet := path.Ext(name) == ".css" && useOf(r) == asIs
		s.Observer.Missing(protocol.LoadedFile{Name: name, Stylesheet: isStylesheet, Failed: true})
	}
	return cause
}

// isBrowsersOwn reports whether browsers and their tools ask for a name by themselves.
func isBrowsersOwn(name string) bool {
	return strings.HasSuffix(name, ".map") || path.Base(name) == "favicon.ico"
}

func (s Site) servePage(w http.ResponseWriter, r *http.Request, file *served.File) error {
	if useOf(r) == embedded {
		s.Observer.Loaded(protocol.LoadedFile{Name: file.Name, Stamp: file.Stamp()})
	}
	html, err := s.Page(file)
	if err != nil {
		return err
	}
	WritePage(w, r, html)
	return nil
}

func (s Site) serveFile(w http.ResponseWriter, r *http.Request, file *served.File) {
	isUsedAsIs := useOf(r) == asIs
	loaded := protocol.LoadedFile{Name: file.Name, Stamp: file.Stamp(), Stylesheet: file.IsStylesheet() && isUsedAsIs}
	if !isUsedAsIs || !served.NeedsCompiling(file.Name) {
		s.Observer.Loaded(loaded)
		write(w, r, file.ContentType(s.Charset), file)
		return
	}
	// A script that does not compile is still sent, as one that throws the error.
	script, err := file.Compile()
	loaded.Failed = err != nil
	s.Observer.Loaded(loaded)
	write(w, r, "text/javascript; charset=utf-8", bytes.NewReader(script))
}

// WriteStored answers with what a file once held, as Site would with the file. A page is passed to asPage if it is to
// be shown. If WriteStored returns an error, it has written nothing.
func WriteStored(w http.ResponseWriter, r *http.Request, file Stored, asPage func() ([]byte, error)) error {
	if document.IsPage(file.Name) && useOf(r) != asData {
		html, err := asPage()
		if err != nil {
			return err
		}
		WritePage(w, r, html)
		return nil
	}
	if useOf(r) != asIs || !served.NeedsCompiling(file.Name) {
		contentType := served.TypeOf(file.Name, bytes.NewReader(file.Content), file.Charset)
		write(w, r, contentType, bytes.NewReader(file.Content))
		return nil
	}
	// A script that does not compile is still sent, as one that throws the error.
	script, _ := served.CompileBytes(file.Name, file.Content)
	write(w, r, "text/javascript; charset=utf-8", bytes.NewReader(script))
	return nil
}

// Stored is an earlier content of a file. Charset is as in Site.
type Stored struct {
	Name    string
	Content []byte
	Charset string
}

// WritePage answers with HTML.
func WritePage(w http.ResponseWriter, r *http.Request, html []byte) {
	write(w, r, "text/html; charset=utf-8", bytes.NewReader(html))
}

func write(w http.ResponseWriter, r *http.Request, contentType string, content io.ReadSeeker) {
	w.Header().Set("Content-Type", contentType)
	w.Header().Set("Access-Control-Expose-Headers", "*")
	http.ServeContent(w, r, "", time.Time{}, content)
}

type unobserved struct{}

func (unobserved) Opened(*served.File) error   { return nil }
func (unobserved) Loaded(protocol.LoadedFile)  {}
func (unobserved) Missing(protocol.LoadedFile) {}

// onlyAsked observes a request that only asks whether a file is there. That neither loads it nor fails.
type onlyAsked struct{ Observer }

func (onlyAsked) Loaded(protocol.LoadedFile)  {}
func (onlyAsked) Missing(protocol.LoadedFile) {}
