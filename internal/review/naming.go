package review

import (
	"fmt"
	"path/filepath"
	"slices"
)

// This file holds which review a name means. A review starts under the hash of its name, and keeps that key wherever
// its subject is moved.

// Name is what a review is stored under.
type Name struct{ Key, File string }

// Asked is the name that someone gave.
type Asked struct {
	// Spelled is the name before the links among its folders were followed, and Canonical after.
	Spelled, Canonical string
}

// KeyAmong returns the key of the review that is meant, or the one that a new review would get. resolve returns what
// a stored name leads to now.
func (a Asked) KeyAmong(stored []Name, resolve func(name string) string) string {
	ways := []func(Name) bool{
		// Two reviews can come to share a file. Each then still answers to the name under which it is listed.
		func(name Name) bool { return name.File == a.Spelled },
		func(name Name) bool { return name.File == a.Canonical },
		func(name Name) bool { return resolve(name.File) == a.Canonical },
	}
	for _, isMeant := range ways {
		if at := slices.IndexFunc(stored, isMeant); at >= 0 {
			return stored[at].Key
		}
	}
	// A review that has moved away may have the name's own key.
	key := Key(a.Canonical)
	for n := 2; slices.ContainsFunc(stored, func(name Name) bool { return name.Key == key }); n++ {
		key = Key(fmt.Sprint(a.Canonical, "\x00", n))
	}
	return key
}

// AllAmong returns every review that the name could mean.
func (a Asked) AllAmong(stored []Name, resolve func(name string) string) []Name {
	return slices.DeleteFunc(slices.Clone(stored), func(name Name) bool {
		return name.File != a.Spelled && name.File != a.Canonical && resolve(name.File) != a.Canonical
	})
}

// KeyForHash returns the key of the review that a caller means who has only hashed its name.
func KeyForHash(stored []Name, hash string) string {
	if slices.ContainsFunc(stored, func(name Name) bool { return name.Key == hash }) {
		return hash
	}
	if at := slices.IndexFunc(stored, func(name Name) bool { return Key(name.File) == hash }); at >= 0 {
		return stored[at].Key
	}
	return hash
}

// MoveRoot records that the served folder is now at another path, with all that was in it.
func (r *Review) MoveRoot(root string) {
	r.Root, r.File = root, filepath.Join(root, filepath.FromSlash(r.Page()))
}

// MoveFile records that the file alone is now at another path, and returns what each page is called after that.
func (r *Review) MoveFile(file string) (rename func(page string) string) {
	oldEntry, root := r.Page(), r.Root
	if within, err := filepath.Rel(root, file); err != nil || !filepath.IsLocal(within) {
		root = filepath.Dir(file)
	}
	renameOther := r.SetRoot(root)
	r.File = file
	entry := r.Page()
	return func(page string) string {
		if page == oldEntry {
			return entry
		}
		return renameOther(page)
	}
}
