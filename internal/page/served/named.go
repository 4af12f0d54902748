package served

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/lavish-editor/lavish/internal/page/document"
	"github.com/lavish-editor/lavish/internal/page/references"
)

// maxVisits bounds a crawl, and with it the memory that one takes.
const maxVisits = 20_000

// maxFollowed bounds how many stylesheets and scripts of one page are followed.
const maxFollowed = 100

// IsNamed reports whether a URL's path leads to the entry, or to a file that the entry loads or links to, directly
// or through other files. A mere mention of its name does not count, and the file need not exist.
//
// The answer is true to the files as they are at the call. For a name that has been found before, it costs one
// stat for each file on the way from the entry to it. A refusal costs one stat for each page, stylesheet and
// script that can be reached, since any of them may just have been saved.
func (s *Folder) IsNamed(name string) bool { return s.named.includes(name) }

// IsMentioned is IsNamed, but a name that only stands in an attribute or in a script's string counts too.
func (s *Folder) IsMentioned(name string) bool { return s.mentioned.includes(name) }

// Mentioned returns the entry and the files for which IsMentioned holds, nearest first, until it has more than a limit.
// After them come those whose address a script may put together.
func (s *Folder) Mentioned(limit int) []string {
	var files []string
	isListed := map[string]bool{}
	for _, name := range s.mentioned.all(limit) {
		if file := s.destinationOf(name); !isListed[file] && s.MayServe(file) {
			isListed[file] = true
			files = append(files, file)
		}
	}
	return files
}

// ParseEntryWith has the entry parsed by a function that may already have the result. Call it before any other method.
func (s *Folder) ParseEntryWith(parse func(content []byte) *document.Document) { s.parseEntry = parse }

// FileOf returns the name of the file that a URL's path leads to.
func (s *Folder) FileOf(name string) string { return s.sourceOf(withIndex(name)) }

// crawler follows references from a folder's entry, only as far as it must to answer, and remembers what it has
// found. It is safe for concurrent use.
type crawler struct {
	folder *Folder

	mu    sync.Mutex
	files *referrers
	// namedBy has each name found so far, with the first visit that named it. The entry's is nil.
	namedBy map[string]*visit
	// names are those of namedBy, in the order in which they were found.
	names []string
	// prefixes are the starts of names that scripts complete. They allow no file, and so are apart from names.
	prefixes map[string]bool
	// visits are in breadth-first order, and the first done of them have been read.
	visits []*visit
	done   int
	queued map[visitKey]bool
	// read has the files that those visits found.
	read map[*referrer]bool
}

// visit is the reading of one file that may refer to others.
type visit struct {
	// name is as it was referred to, so it may lack an extension or an index.html.
	name   string
	parent *visit
	// page is set for a script, which is visited once for each different way that pages resolve its addresses.
	page *scope
	// found is what the file held, or nil if there was no such file.
	found *referrer
}

type visitKey struct{ name, scope string }

// scope is how a page resolves addresses, both its own and those of its scripts.
type scope struct {
	// dir is where relative addresses start, and isRemote says that they lead to another site instead.
	dir      string
	isRemote bool
	imports  references.ImportMap
	// key is equal for scopes that are alike.
	key string
}

func newScope(dir string, isRemote bool, imports references.ImportMap) *scope {
	return &scope{dir: dir, isRemote: isRemote, imports: imports, key: fmt.Sprintf("%q %t %q", dir, isRemote, imports)}
}

// newCrawler returns a crawler. With followsMentions, a name that merely stands in a string or an attribute counts.
func newCrawler(folder *Folder, followsMentions bool) *crawler {
	c := &crawler{folder: folder, files: newReferrers(folder, followsMentions)}
	c.restart()
	return c
}

func (c *crawler) includes(name string) bool {
	spellings := c.folder.spellingsOf(name)
	c.mu.Lock()
	defer c.mu.Unlock()
	readBefore := c.visits[:c.done]
	by, found := c.search(spellings)
	if found && c.isPathCurrent(by) {
		return true
	}
	if !found && c.areCurrent(readBefore) {
		return false
	}
	c.restart()
	_, found = c.search(spellings)
	return found
}

// all crawls to the end, or until it has read more files than a limit.
func (c *crawler) all(limit int) []string {
	c.mu.Lock()
	defer c.mu.Unlock()
	if !c.areCurrent(c.visits[:c.done]) {
		c.restart()
	}
	for c.done < len(c.visits) && len(c.read) <= limit {
		c.follow(c.visits[c.done])
		c.done++
	}
	names := slices.Clone(c.names)
	for _, prefix := range slices.Sorted(maps.Keys(c.prefixes)) {
		if len(names) <= limit && !c.folder.isHome {
			names = append(names, c.folder.startingWith(prefix)...)
		}
	}
	return names
}

func (c *crawler) addPrefix(from *scope, address string) {
	// The letter keeps a slash at the end from standing for an index.
	if name := from.resolve(address + "x"); name != "" && name != "x" {
		c.prefixes[strings.TrimSuffix(name, "x")] = true
	}
}

// startingWith returns the files of one folder whose names have a prefix.
func (s *Folder) startingWith(prefix string) []string {
	dir, start := path.Split(prefix)
	if !fs.ValidPath(path.Clean(dir)) {
		return nil
	}
	entries, _ := os.ReadDir(s.Path(dir)) // A folder that cannot be read has no file that a script could load.
	var names []string
	for _, entry := range entries {
		if !entry.IsDir() && strings.HasPrefix(entry.Name(), start) {
			names = append(names, dir+entry.Name())
		}
	}
	return names
}

// restart forgets the crawl. Files that have not changed are not parsed again.
func (c *crawler) restart() {
	entry := c.folder.entry
	c.namedBy = map[string]*visit{entry: nil}
	c.names, c.read = []string{entry}, map[*referrer]bool{}
	c.prefixes = map[string]bool{}
	c.visits, c.done = []*visit{{name: entry}}, 0
	c.queued = map[visitKey]bool{{name: entry}: true}
}

// search goes on crawling until one of the names has been found, and returns the visit that named it.
func (c *crawler) search(names []string) (by *visit, found bool) {
	for {
		for _, name := range names {
			if by, found := c.namedBy[name]; found {
				return by, true
			}
		}
		if c.done == len(c.visits) {
			return nil, false
		}
		c.follow(c.visits[c.done])
		c.done++
	}
}

func (c *crawler) isCurrent(v *visit) bool { return c.files.read(v.name) == v.found }

// isPathCurrent reports whether every file on the way from the entry to a visit still holds what it held.
func (c *crawler) isPathCurrent(v *visit) bool {
	for ; v != nil; v = v.parent {
		if !c.isCurrent(v) {
			return false
		}
	}
	return true
}

func (c *crawler) areCurrent(visits []*visit) bool {
	for _, v := range visits {
		if !c.isCurrent(v) {
			return false
		}
	}
	return true
}

// follow reads a visit's file, records what it names, and queues those files that may name more.
func (c *crawler) follow(v *visit) {
	v.found = c.files.read(v.name)
	if v.found == nil {
		return
	}
	c.read[v.found] = true
	own, page := v.found.scope, v.page
	if v.found.isPage || page == nil {
		page = own
	}
	for _, ref := range v.found.references {
		from := own
		if ref.FromPage {
			from = page
		}
		switch {
		case ref.Kind == references.Mention:
			// Nothing says how a mention will be used, so it may be relative to either.
			c.add(v, own.resolve(ref.Address), page)
			c.add(v, page.resolve(ref.Address), page)
		case ref.Kind == references.Prefix:
			c.addPrefix(from, ref.Address)
		case ref.Kind == references.Module && references.IsBare(ref.Address):
			c.add(v, page.resolve(page.imports.Expand(ref.Address)), page)
		case ref.StartsWorker:
			// A worker has no page, so its addresses are relative to its own script.
			c.add(v, from.resolve(ref.Address), nil)
		default:
			c.add(v, from.resolve(ref.Address), page)
		}
	}
}

func (c *crawler) add(by *visit, name string, page *scope) {
	if name == "" {
		return
	}
	if _, known := c.namedBy[name]; !known {
		c.namedBy[name] = by
		c.names = append(c.names, name)
	}
	// A name with no known type may turn out to be a folder, or a script without its extension.
	if HasServedType(name) && !mayRefer(name) {
		return
	}
	next, key := &visit{name: name, parent: by}, visitKey{name: name}
	if page != nil && (isScript(name) || !HasServedType(name)) {
		next.page, key.scope = page, page.key
	}
	if !c.queued[key] && len(c.visits) < maxVisits {
		c.queued[key] = true
		c.visits = append(c.visits, next)
	}
}

// resolve returns the name in the folder that an address leads to, or "".
func (s *scope) resolve(address string) string {
	name := references.Parse(address).NameIn(s.dir)
	if s.isRemote || strings.HasPrefix(name, "/") {
		return ""
	}
	return name
}

// spellingsOf returns every name by which a page can refer to the file that a URL's path leads to.
func (s *Folder) spellingsOf(name string) []string {
	file := s.destinationOf(withIndex(name))
	var others []string
	switch stem := strings.TrimSuffix(file, path.Ext(file)); {
	case path.Base(file) == document.Index:
		others = []string{path.Dir(file)}
	case isScript(file):
		others = []string{stem, stem + ".js"}
	}
	spellings := []string{file}
	for _, other := range others {
		if other != file && s.destinationOf(other) == file {
			spellings = append(spellings, other)
		}
	}
	return spellings
}

// destinationOf returns the file that a browser ends up with when it asks for a name, after any redirect.
func (s *Folder) destinationOf(name string) string {
	// This is the usual case, and much cheaper than the checks below.
	if info, err := os.Stat(s.Path(name)); err == nil && info.Mode().IsRegular() && HasServedType(name) {
		return name
	}
	source, index := s.sourceOf(name), path.Join(name, document.Index)
	if source == name && s.Has(index) {
		return index
	}
	return source
}

// StylesheetsOf returns the stylesheets in the folder that a page links to or imports, directly or not.
func (s *Folder) StylesheetsOf(page string) []string {
	c := s.mentioned
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.loadedBy(page, isStylesheet)
}

// CodeHash returns a hash of the stylesheets and scripts in the folder that a page loads, directly or not.
func (s *Folder) CodeHash(page string) string {
	c := s.mentioned
	c.mu.Lock()
	defer c.mu.Unlock()
	isCode := func(name string) bool { return isStylesheet(name) || isScript(s.sourceOf(name)) }
	hash := sha256.New()
	for _, name := range c.loadedBy(page, isCode) {
		if file := c.files.read(name); file != nil {
			hash.Write(file.sum[:])
		}
	}
	return hex.EncodeToString(hash.Sum(nil))
}

// loadedBy returns the files of one sort that a page loads, and those of that sort that they load in turn.
func (c *crawler) loadedBy(page string, isOfSort func(name string) bool) []string {
	names := []string{page}
	for next := 0; next < len(names) && next < maxFollowed; next++ {
		file := c.files.read(names[next])
		if file == nil {
			continue
		}
		for _, ref := range file.references {
			name := file.scope.resolve(ref.Address)
			isLoaded := ref.Kind != references.Mention && ref.Kind != references.Prefix
			if isLoaded && isOfSort(name) && !slices.Contains(names, name) {
				names = append(names, name)
			}
		}
	}
	return names[1:]
}
