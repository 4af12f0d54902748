package check

import (
	"bytes"
	"io"
	"net"
	"net/http"
	"net/url"
	"strings"
	"sync"
	"time"

	"github.com/lavish-editor/lavish/internal/agent/daemon"
	"github.com/lavish-editor/lavish/internal/page/bundle"
	"github.com/lavish-editor/lavish/internal/page/document"
	"github.com/lavish-editor/lavish/internal/page/served"
	"github.com/lavish-editor/lavish/internal/protocol"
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
	} else if _, err := auditScript(); err != nil {
		return nil, err
	}
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return nil, daemon.LoopbackBlocked(err)
	}
	p := &Page{site: folder, name: name, doc: document.Parse(name, content), origin: "http://" + listener.Addr().String(), mount: "/artifact/" + protocol.NewToken()}
	p.server = &http.Server{Handler: p, ReadHeaderTimeout: 10 * time.Second}
	go func() { _ = p.server.Serve(listener) }()
	return p, nil
}

// Close stops serving.
func (p *Page) Close() { _ = p.server.Close() }

func (p *Page) address() string {
	return p.origin + (&url.URL{Path: p.mount + "/" + p.name}).EscapedPath()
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
	for name, value := range map[string]string{
		"Content-Security-Policy": "sandbox " + protocol.Sandbox, "Referrer-Policy": "no-referrer",
		"Access-Control-Allow-Origin": "*", "Access-Control-Allow-Headers": "*",
	} {
		w.Header().Set(name, value)
	}
	name, inside := strings.CutPrefix(r.URL.Path, p.mount+"/")
	file, err := p.site.Open(name)
	if err != nil || !inside {
		http.NotFound(w, r)
		return
	}
	defer func() { _ = file.Close() }()
	var content io.ReadSeeker = file
	w.Header().Set("Content-Type", file.ContentType(p.doc.Charset))
	switch {
	case r.Header.Get("Sec-Fetch-Dest") == "empty":
	case name == p.name:
		script, _ := auditScript() // Serve has had it
		content = bytes.NewReader(p.doc.Splice(script, p.mount))
		w.Header().Set("Content-Type", "text/html; charset=utf-8")
	case served.NeedsCompiling(file.Name):
		script, _ := file.Compile() // then the script throws the error
		content = bytes.NewReader(script)
	}
	http.ServeContent(w, r, "", time.Time{}, content)
}
