package served

import (
	"crypto/sha256"
	"os"
	"path"
	"strings"

	"github.com/lavish-editor/lavish/internal/page/document"
	"github.com/lavish-editor/lavish/internal/page/references"
	"github.com/lavish-editor/lavish/internal/text"
)

// referrer is a page, stylesheet or script, as one version of it refers to other files.
type referrer struct {
	references references.List
	// scope resolves the addresses that are relative to the file itself.
	scope  *scope
	isPage bool

	sum  [sha256.Size]byte
	read Reading
}

// referrers remembers what files refer to, for as long as they stay the same. It is not safe for concurrent use.
type referrers struct {
	folder       *Folder
	withMentions bool
	byName       map[string]*referrer
}

func newReferrers(folder *Folder, withMentions bool) *referrers {
	return &referrers{folder: folder, withMentions: withMentions, byName: map[string]*referrer{}}
}

// read returns what the file behind a name refers to now, or nil if there is no such file that can be read.
// It returns the same pointer for as long as the file's content is the same.
func (r *referrers) read(name string) *referrer {
	if known := r.byName[name]; known != nil && known.isUnchanged(r.folder.Path(name)) {
		return known
	}
	name = r.folder.destinationOf(name)
	known := r.byName[name]
	if known != nil && known.isUnchanged(r.folder.Path(name)) {
		return known
	}
	delete(r.byName, name)
	if !mayRefer(name) {
		return nil
	}
	file, err := r.folder.Reopen(name)
	if err != nil {
		return nil
	}
	defer func() { _ = file.Close() }()
	reading := ReadingOf(file)
	content, err := file.ReadAll()
	if err != nil {
		return nil
	}
	if sum := sha256.Sum256(content); known == nil || known.sum != sum {
		known = r.parse(name, content)
		known.sum = sum
	}
	known.read = reading
	if len(r.byName) >= 2*maxVisits {
		clear(r.byName) // At least half of these are files that nothing refers to any more.
	}
	r.byName[name] = known
	return known
}

func (f *referrer) isUnchanged(path string) bool {
	info, err := os.Stat(path)
	return err == nil && f.read.StillHolds(info)
}

func (r *referrers) parse(name string, content []byte) *referrer {
	found := &referrer{scope: newScope(path.Dir(name), false, nil)}
	switch {
	case isScript(name):
		found.references = references.ListScript(runnable(name, content))
	case isStylesheet(name):
		style, _ := text.Decode(content, text.Stylesheet(content, text.Windows1252))
		found.references = references.ListStyle(style)
	default:
		doc := r.folder.parsePage(name, content)
		found.references, found.scope, found.isPage = references.ListPage(doc), scopeOf(name, doc), true
	}
	var kept references.List
	for _, ref := range found.references {
		if r.counts(ref) {
			// An address is a slice of the file's text, and would keep all of that in memory.
			ref.Address = strings.Clone(ref.Address)
			kept = append(kept, ref)
		}
	}
	found.references = kept
	return found
}

func (s *Folder) parsePage(name string, content []byte) *document.Document {
	if name == s.entry && s.parseEntry != nil {
		return s.parseEntry(content)
	}
	return document.Parse(name, content)
}

// counts reports whether a reference makes the file that it names readable.
func (r *referrers) counts(ref references.Reference) bool {
	name := references.Parse(ref.Address).Path
	switch ref.Kind {
	case references.Mention:
		return r.withMentions && HasServedType(name)
	case references.Prefix:
		return r.withMentions && name != ""
	case references.Quoted:
		// An export inlines these only if they are images, and a guest gets no more than an export holds.
		return KindOf(name) == "image"
	case references.Module:
		return true
	}
	return name != ""
}

// runnable returns a script as the browser gets it, since the lexer cannot read JSX.
func runnable(name string, content []byte) string {
	source, _ := text.Decode(content, text.Plain)
	if !NeedsCompiling(name) {
		return source
	}
	compiled, err := Compile(name, source)
	if err != nil {
		return source
	}
	return string(compiled)
}

func scopeOf(name string, doc *document.Document) *scope {
	settings := references.SettingsOf(doc)
	dir, isRemote := settings.BaseDir(path.Dir(name))
	return newScope(dir, isRemote, settings.Imports)
}
