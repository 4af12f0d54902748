// Package file is the subject that is one HTML or Markdown file, served with the folder around it.
package file

import (
	"path/filepath"
	"sync"

	"github.com/lavish-editor/lavish/internal/config"
	"github.com/lavish-editor/lavish/internal/page/changes"
	"github.com/lavish-editor/lavish/internal/page/compare"
	"github.com/lavish-editor/lavish/internal/page/document"
	"github.com/lavish-editor/lavish/internal/page/served"
	"github.com/lavish-editor/lavish/internal/protocol"
	"github.com/lavish-editor/lavish/internal/review"
	"github.com/lavish-editor/lavish/internal/subject"
	"github.com/lavish-editor/lavish/internal/subject/saves"
)

// Kind opens files. All of them are watched through one system resource.
type Kind struct {
	// StateDir is never served, wherever it lies.
	StateDir   config.StateDir
	ExportCaps config.ExportCaps
	// DiagramScript is what exports draw Mermaid with. It may be nil.
	DiagramScript func() (script string, found bool)

	watcher saves.Watcher
}

// Name implements subject.Kind.
func (*Kind) Name() string { return "file" }

// Claims takes any name, so this kind must be asked last. A name that is no path then gets an error that says so.
func (*Kind) Claims(string) bool { return true }

// Identify implements subject.Kind.
func (*Kind) Identify(asked subject.Identity) (subject.Identity, error) {
	if !filepath.IsAbs(asked.Name) {
		return asked, review.Failf(review.CodeValidation, "file must be an absolute path, not %q", asked.Name)
	}
	path, err := document.Locate(asked.Name)
	if err != nil {
		return asked, err
	}
	if err := document.Check(path); err != nil {
		return asked, err
	}
	identity := subject.Identity{Name: path, Spelled: document.Spelled(asked.Name, path)}
	if asked.Root == "" {
		return identity, nil
	}
	root, err := filepath.EvalSymlinks(asked.Root)
	if err != nil || !filepath.IsAbs(root) {
		return asked, review.Failf(review.CodeValidation,
			"the root %s is not the absolute path of a folder that exists", asked.Root)
	}
	identity.Root = root
	return identity, served.CheckRoot(root, path)
}

// Resolver implements subject.Kind.
func (*Kind) Resolver() func(name string) string { return document.Resolver() }

// Open implements subject.Kind.
func (k *Kind) Open(of review.Review, host subject.Host) subject.Subject {
	root := document.Resolve(of.Root)
	f := &File{
		kind:        k,
		host:        host,
		root:        root,
		storedRoot:  of.Root,
		entry:       of.Page(),
		folder:      served.New(root, of.Page(), string(k.StateDir)),
		loaded:      map[string]protocol.LoadedFile{},
		unreadable:  map[string]bool{},
		changeLists: cache[comparedFile, changes.List]{most: cachedChangeLists},
		watches:     map[watchKey]func(){},
	}
	f.folder.ParseEntryWith(func(content []byte) *document.Document {
		return f.parse(subject.Capture{Page: f.entry, Hash: hashOf(content), Content: content})
	})
	return f
}

// File is the subject of one review.
type File struct {
	kind        *Kind
	host        subject.Host
	root, entry string
	// storedRoot is the review's name for root, which may be a link to it by now.
	storedRoot string
	folder     *served.Folder

	documents   cache[content, *document.Document]
	alignments  cache[[2]content, alignment]
	trails      trails
	hashes      hashes
	changeLists cache[comparedFile, changes.List]

	// mu guards the rest. Nothing is parsed or compared under it.
	mu     sync.Mutex
	loaded map[string]protocol.LoadedFile
	// unreadable has the pages that were missing, or the like, when they were last captured.
	unreadable map[string]bool
	news       subject.News
	// charset is the encoding of the page that was served last.
	charset string
	// watches has the function that stops each watch.
	watches map[watchKey]func()
	// watchesServed says that someone has an Interest in what is served.
	watchesServed bool
	// wantsRoot says that the entry, as it was with entryHash, asks to reload on any change beside it.
	wantsRoot bool
	entryHash string
}

var _ interface {
	subject.Subject
	subject.Comparer
	subject.Mapper
	subject.Editor
	subject.Exporter
	subject.Tracker
	subject.Linker
	subject.Mover
} = (*File)(nil)

// Describe implements subject.Subject.
func (f *File) Describe() subject.Description {
	return subject.Description{Entry: f.entry, Features: protocol.AllFeatures()}
}

// Root implements subject.Mover.
func (f *File) Root() string { return f.root }

// HasMoved implements subject.Mover.
func (f *File) HasMoved() bool { return document.Resolve(f.storedRoot) != f.root }

// Close implements subject.Subject.
func (f *File) Close() { f.Unwatch() }

// alignment keeps its two documents alive, so they count towards its size.
type alignment struct {
	*compare.Alignment
	from, to *document.Document
}

func (a alignment) Size() int { return a.Alignment.Size() + a.from.Size() + a.to.Size() }
