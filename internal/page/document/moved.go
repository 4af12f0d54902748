package document

import (
	"os"
	"path/filepath"
	"time"
)

// This file holds what is needed to recognise a page that has been moved, with a link left in its place.

// Spelled is Locate without following the links among the folders. It returns "" if the page is itself a link, or if
// that spelling does not lead to the located page, as after a "..".
func Spelled(path, located string) string {
	path, err := filepath.Abs(path)
	if err != nil {
		return ""
	}
	if _, err := os.Lstat(filepath.Join(path, Index)); err == nil {
		path = filepath.Join(path, Index)
	}
	if _, err := os.Readlink(path); err == nil || Resolve(path) != located {
		return ""
	}
	return path
}

// Resolve returns where an absolute path leads now.
func Resolve(path string) string {
	resolved, _ := Canonical(path) // This cannot fail for an absolute path.
	return resolved
}

// resolverPatience is how long all the lookups of one Resolver may take.
const resolverPatience = 2 * time.Second

// Resolver returns Resolve for the paths of other reviews, one of which may be on a drive that no longer answers.
// Once its time is up, it takes each path to be where it was.
func Resolver() func(path string) string {
	deadline, known := time.Now().Add(resolverPatience), resolvedPaths{}
	return func(path string) string {
		left := time.Until(deadline)
		if left <= 0 {
			return path
		}
		found := make(chan string, 1)
		go func() { found <- known.resolve(path) }()
		select {
		case resolved := <-found:
			return resolved
		case <-time.After(left):
			return path
		}
	}
}

// resolvedPaths lets paths that were canonical once share the lookups of their folders.
type resolvedPaths map[string]string

func (known resolvedPaths) resolve(path string) string {
	parent := filepath.Dir(path)
	if parent == path {
		return path
	}
	if resolved, isKnown := known[path]; isKnown {
		return resolved
	}
	resolved := filepath.Join(known.resolve(parent), filepath.Base(path))
	if _, err := os.Readlink(resolved); err == nil {
		resolved = Resolve(resolved)
	}
	known[path] = resolved
	return resolved
}
