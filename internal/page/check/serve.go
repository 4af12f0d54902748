package check

import (
	"net"
	"net/http"
	"net/url"
	"strings"
	"sync"
	"time"

	"github.com/lavish-editor/lavish/internal/agent/daemon"
	"github.com/lavish-editor/lavish/internal/page/bundle"
	"github.com/lavish-editor/lavish/internal/page/document"
	"github.com/lavish-editor/lavish/internal/page/frame"
	"github.com/lavish-editor/lavish/internal/page/served"
	"github.com/lavish-editor/lavish/internal/review"
	"github.com/lavish-editor/lavish/sdk"
)

// auditScript is on one line, so that the lines of the page's own errors stay true.
var auditScript = sync.OnceValues(func() (string, error) {
	script, err := bundle.Sources{"sdk": sdk.Sources()}.Compile(sdk.Headless)
	return "<script>" + strings.TrimSpace(string(script)) + "</script>", err
})

// Page is a page that is served, as a review would serve it, for as long as it is checked.
type Page struct {
	site          *served.Folder
	name          string
	doc           *document.Document
	script        string
	origin, mount string
	server        *http.Server
}

// Serve starts to serve a page and its folder on loopback, under a path that cannot be guessed.
func Serve(folder *served.Folder, name string) (*Page, error) {
	file, err := folder.Open(name)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	content, err := file.ReadAll()
	if err != nil {
		return nil, err
	}
	script, err := auditScript()
	if err != nil {
		return nil, err
	}
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return nil, daemon.LoopbackBlocked(err)
	}
	p := &Page{
		site:   folder,
		name:   name,
		doc:    document.Parse(name, content),
		script: script,
		origin: "http://" + listener.Addr().String(),
		mount:  frame.Prefix + review.NewToken(),
	}
	p.server = &http.Server{Handler: p, ReadHeaderTimeout: 10 * time.Second}
	go func() { _ = p.server.Serve(listener) }()
	return p, nil
}

// Close stops serving.
func (p *Page) Close() { _ = p.server.Close() }

func (p *Page) address() string {
	return p.origin + (&url.URL{Path: p.mount + "/" + p.name}).EscapedPath()
}

// lineOf returns the source line of an element, or nil if it has none.
func (p *Page) lineOf(element int) *int {
	if element <= 0 || element >= len(p.doc.Elements) {
		return nil
	}
	return &p.doc.Elements[element].Line
}

// nameOf returns the name that the site knows an address by, and "" for another site's.
func (p *Page) nameOf(address string) string {
	parsed, err := url.Parse(address)
	if err != nil || !strings.HasPrefix(address, p.origin+"/") {
		return ""
	}
	return strings.TrimPrefix(parsed.Path, p.mount+"/")
}

func (p *Page) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	frame.SetHeaders(w.Header())
	if r.Method == http.MethodOptions {
		frame.AllowPreflight(w, r)
		return
	}
	site := frame.Site{Folder: p.site, Mount: p.mount, Page: p.html, Charset: p.doc.Charset}
	if err := site.Serve(w, r); err != nil {
		http.NotFound(w, r)
	}
}

// html adds the audit to the page that is checked, and not to those that it embeds.
func (p *Page) html(file *served.File) ([]byte, error) {
	if file.Name == p.name {
		return p.doc.Splice(p.script, p.mount), nil
	}
	content, err := file.ReadAll()
	if err != nil {
		return nil, err
	}
	return document.Parse(file.Name, content).Splice("", p.mount), nil
}
