// Package site decides which files beside an artifact may be served, and opens
// them. It knows nothing of reviews.
package site

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"

	"github.com/lavish-editor/lavish/internal/document"
	"github.com/lavish-editor/lavish/internal/protocol"
)

// Site is a served folder.
type Site struct {
	// root and private are canonical paths; entry is the artifact's name under root.
	root, entry, private string
	// references is set when the root is too personal to serve whole.
	references *references
}

// New returns the site of the artifact entry under root. Nothing in the folder
// private is served.
func New(root, entry, private string) *Site {
	s := &Site{root: root, entry: entry}
	s.private, _ = document.Canonical(private) // it is absolute, which cannot fail
	if home, err := os.UserHomeDir(); err == nil {
		if home, err = document.Canonical(home); err == nil && contains(root, home) {
			s.references = &references{}
		}
	}
	return s
}

// File is an open file of a site.
type File struct {
	*os.File
	// Name is its path under the root, with forward slashes.
	Name        string
	ContentType string
}

// IsPage reports whether the file can be annotated.
func (f *File) IsPage() bool { return document.IsPage(f.Name) }

// ReadPage returns the whole file, within the limit for a page.
func (f *File) ReadPage() ([]byte, error) { return document.ReadFrom(f.File) }

// Open returns the file that a URL's path names. A folder stands for its index.html.
func (s *Site) Open(name string) (*File, error) {
	if name == "" || strings.HasSuffix(name, "/") {
		name += "index.html"
	}
	resolved, err := s.resolve(name)
	if err != nil {
		return nil, err
	}
	// The root keeps this inside the folder even if a link was swapped since.
	opened, err := os.OpenInRoot(s.root, filepath.FromSlash(resolved))
	if err != nil {
		return nil, cannotOpen(name, err)
	}
	file := &File{File: opened, Name: name, ContentType: contentType(name)}
	if s.references != nil && mayRefer(name) {
		text, _ := io.ReadAll(io.NewSectionReader(file, 0, protocol.MaxArtifactBytes)) // what cannot be read refers to nothing
		s.references.learn(name, text)
	}
	return file, nil
}

// resolve follows symbolic links, and holds the name and where it leads to the same rules.
func (s *Site) resolve(name string) (string, error) {
	if !fs.ValidPath(name) || !filepath.IsLocal(name) || strings.Contains(name, `\`) && name != s.entry {
		return "", refuse(name, "it is outside the served folder")
	}
	if err := s.permit(name); err != nil {
		return "", err
	}
	if s.references != nil && name != s.entry && !s.references.include(name) {
		return "", refuse(name, "in a home folder only the files that the page names are served")
	}
	target, err := filepath.EvalSymlinks(filepath.Join(s.root, filepath.FromSlash(name)))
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

func (s *Site) permit(name string) error {
	if name == s.entry {
		return nil
	}
	if contains(s.private, filepath.Join(s.root, filepath.FromSlash(name))) {
		return refuse(name, "it is in Lavish's state folder")
	}
	for at := name; at != "."; at = path.Dir(at) {
		if strings.HasPrefix(path.Base(at), ".") && !strings.HasPrefix(s.entry, at+"/") {
			return refuse(name, "it is a hidden file, or in a hidden folder")
		}
	}
	if contentType(name) == "" {
		return refuse(name, "pages do not use files of its type")
	}
	return nil
}

func contains(folder, file string) bool {
	relative, err := filepath.Rel(folder, file)
	return err == nil && filepath.IsLocal(relative)
}

func refuse(name, reason string) error {
	return protocol.Failf(protocol.CodeNotFound, "%s is not served: %s", name, reason)
}

func cannotOpen(name string, err error) error {
	if errors.Is(err, fs.ErrPermission) {
		return protocol.Failf(protocol.CodeUnreadable, "cannot read %s: permission denied", name)
	}
	return protocol.Failf(protocol.CodeNotFound, "%s does not exist", name)
}
