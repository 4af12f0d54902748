// Package served decides which files beside an artifact may be served, and opens
// them. It knows nothing of reviews.
package served

import (
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"

	"github.com/lavish-editor/lavish/internal/page/document"
	"github.com/lavish-editor/lavish/internal/review"
)

// Folder is a served folder.
//
// Every method is safe for concurrent use, and the caller needs no lock of its own. All of them but Serves, Path,
// NameOf and MayServe read the disk, so none of those belongs in a database transaction. The only state that changes
// is what the folder remembers of its references. IsNamed, and in a home folder Open and Diagnose too, hold a lock
// of this folder's while they bring that up to date. They call nothing of the caller's under it.
//
// Keep one Folder for as long as the root and the entry stay the same, since a new one has to crawl again. It notices
// saved files by itself, and holds nothing open. A File that it returns is for one goroutine, which must close it.
type Folder struct {
	// root and private are canonical paths; entry is the artifact's name under root.
	root, entry, private string
	// named finds the files that the pages use.
	named *crawler
	// mentioned finds those that they use or mention.
	mentioned *crawler
	// isHome says that the root is too personal to serve whole, so that only those are.
	isHome bool
	// parseEntry may be nil.
	parseEntry func(content []byte) *document.Document
}

// New returns the folder root, with the artifact entry in it. Nothing under the folder private is served.
func New(root, entry, private string) *Folder {
	s := &Folder{root: root, entry: entry}
	s.private, _ = document.Canonical(private) // This cannot fail for an absolute path.
	s.named = newCrawler(s, false)
	s.mentioned, s.isHome = newCrawler(s, true), holdsHome(root)
	return s
}

func holdsHome(root string) bool {
	home, err := os.UserHomeDir()
	if err != nil {
		return false
	}
	home, err = document.Canonical(home)
	return err == nil && Contains(root, home)
}

// Serves reports whether the folder has that root and entry.
func (s *Folder) Serves(root, entry string) bool { return s.root == root && s.entry == entry }

// Open returns the file that a URL's path names. A folder stands for its index.html.
func (s *Folder) Open(name string) (*File, error) {
	name = withIndex(name)
	if s.isHome && !s.mentioned.includes(name) {
		return nil, refuse(name, "in a home folder only the files that the page names are served")
	}
	return s.Reopen(s.sourceOf(name))
}

func withIndex(name string) string {
	if name == "" || strings.HasSuffix(name, "/") {
		return name + document.Index
	}
	return name
}

// Reopen is Open for a file that has been served before.
func (s *Folder) Reopen(name string) (*File, error) {
	resolved, err := s.resolve(name)
	if err != nil {
		return nil, err
	}
	// The root keeps this inside the folder even if a link was swapped since.
	opened, err := os.OpenInRoot(s.root, filepath.FromSlash(resolved))
	if err != nil {
		return nil, cannotOpen(name, err)
	}
	info, err := opened.Stat()
	if err != nil {
		return nil, errors.Join(err, opened.Close())
	}
	return &File{File: opened, Name: name, Path: s.Path(resolved), Info: info}, nil
}

// Path is where a name is on disk.
func (s *Folder) Path(name string) string { return filepath.Join(s.root, filepath.FromSlash(name)) }

// NameOf returns the name of a path from a file URL, or "" if that is not in the folder.
func (s *Folder) NameOf(urlPath string) string {
	local := "/" + strings.TrimLeft(urlPath, "/")
	if filepath.VolumeName(local[1:]) != "" {
		local = local[1:]
	}
	name, err := filepath.Rel(s.root, filepath.FromSlash(local))
	if err != nil || !filepath.IsLocal(name) {
		return ""
	}
	return filepath.ToSlash(name)
}

// Has reports whether a file exists and may be served.
func (s *Folder) Has(name string) bool {
	_, err := s.resolve(name)
	return err == nil
}

// IsFolder reports whether a name needs a slash added to reach a page.
func (s *Folder) IsFolder(name string) bool {
	_, err := s.resolve(name + "/" + document.Index)
	return err == nil && !s.isHome
}

// MayServe reports whether a file of that name would be served if it existed.
func (s *Folder) MayServe(name string) bool { return s.permit(name) == nil }

// sourceOf finds the file behind an import that has no extension, or that says
// .js for TypeScript, as bundlers allow.
func (s *Folder) sourceOf(name string) string {
	mayStandForAnother := path.Ext(name) == ".js" || !HasServedType(name)
	if !mayStandForAnother || s.Has(name) {
		return name
	}
	for _, extension := range []string{".ts", ".tsx", ".jsx", ".js"} {
		if source := strings.TrimSuffix(name, ".js") + extension; s.Has(source) {
			return source
		}
	}
	return name
}

// resolve follows symbolic links, and holds the name and where it leads to the same rules.
func (s *Folder) resolve(name string) (string, error) {
	if err := s.permit(name); err != nil {
		return "", err
	}
	target, err := filepath.EvalSymlinks(s.Path(name))
	if err != nil {
		return "", cannotOpen(name, err)
	}
	relative, err := filepath.Rel(s.root, target)
	if err != nil || !filepath.IsLocal(relative) {
		return "", refuse(name, "it links to a file outside the served folder")
	}
	if info, err := os.Stat(target); err != nil || !info.Mode().IsRegular() {
		return "", refuse(name, "it is not a regular file")
	}
	resolved := filepath.ToSlash(relative)
	return resolved, s.permit(resolved)
}

func (s *Folder) permit(name string) error {
	if name == s.entry {
		return nil
	}
	if !fs.ValidPath(name) || !filepath.IsLocal(name) || strings.Contains(name, `\`) {
		return refuse(name, "it is outside the served folder")
	}
	if Contains(s.private, s.Path(name)) {
		return refuse(name, "it is in Lavish's state folder")
	}
	for at := name; at != "."; at = path.Dir(at) {
		if strings.HasPrefix(path.Base(at), ".") && !strings.HasPrefix(s.entry, at+"/") {
			return refuse(name, "it is a hidden file, or in a hidden folder")
		}
	}
	if contentType(name) == "" {
		return refuse(name, "only the types that pages use are. Take out what refers to it, "+
			"or put its content in the page or in a .json, .csv or .txt file"+ifForEveryone)
	}
	return nil
}

// CheckRoot refuses a folder that cannot be served with a file. Both paths are canonical.
func CheckRoot(root, file string) error {
	if root == file || !Contains(root, file) {
		return review.Failf(review.CodeValidation, "the root %s is not a folder that holds %s", root, file)
	}
	return nil
}

// Contains reports whether a path is the folder or lies under it.
func Contains(folder, file string) bool {
	relative, err := filepath.Rel(folder, file)
	return err == nil && filepath.IsLocal(relative)
}

func refuse(name, reason string) error {
	return review.Failf(review.CodeNotFound, "%s is not served: %s", name, reason)
}

func cannotOpen(name string, err error) error {
	if errors.Is(err, fs.ErrPermission) {
		return review.Failf(review.CodeUnreadable, "cannot read %s: permission denied", name)
	}
	return review.Failf(review.CodeNotFound, "%s does not exist", name)
}
