// Package icons reads the Excalidraw libraries that a person has put in the state folder.
package icons

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/lavish-editor/lavish/internal/text"
)

const (
	extension    = ".excalidrawlib"
	maxFileBytes = 10 << 20
	maxBytes     = 25 << 20
	maxItems     = 5000
)

// Catalog is all the libraries of a folder, and the files that were skipped.
type Catalog struct {
	Libraries []Library `json:"libraries"`
	Skipped   []Skipped `json:"skipped,omitempty"`
}

// Library is one file.
type Library struct {
	ID    string `json:"id"`
	Items []Item `json:"items"`
}

// Item is one drawing, which "<library id>/<name>" refers to.
type Item struct {
	Ref      string           `json:"ref"`
	Elements []map[string]any `json:"elements"`
}

// Skipped is a file that is not used.
type Skipped struct {
	File   string `json:"file"`
	Reason string `json:"reason"`
	// ID is the one that it would have had.
	ID string `json:"-"`
}

var notPlain = text.Regexp(`[^\pL\pN]+`)

// Read reads a folder, in the order of its names. One that does not exist is empty.
func Read(dir string) (catalog Catalog, err error) {
	entries, err := os.ReadDir(dir)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return catalog, err
	}
	catalog.Libraries = []Library{}
	var size int64
	var items int
	for _, entry := range entries {
		stem, isLibrary := strings.CutSuffix(strings.ToLower(entry.Name()), extension)
		if !isLibrary || strings.HasPrefix(stem, ".") {
			continue
		}
		library := Library{ID: cmp.Or(strings.Trim(notPlain().ReplaceAllString(stem, "-"), "-"), "library")}
		length, err := library.read(filepath.Join(dir, entry.Name()), maxBytes-size)
		if err == nil && items+len(library.Items) > maxItems {
			err = fmt.Errorf("its %d items would pass the limit of %d in all", len(library.Items), maxItems)
		} else if slices.ContainsFunc(catalog.Libraries, func(other Library) bool { return other.ID == library.ID }) {
			err = fmt.Errorf("another file has the id %s", library.ID)
		}
		if err != nil {
			catalog.Skipped = append(catalog.Skipped, Skipped{entry.Name(), err.Error(), library.ID})
			continue
		}
		catalog.Libraries = append(catalog.Libraries, library)
		size += length
		items += len(library.Items)
	}
	return catalog, nil
}

func (l *Library) read(path string, bytesLeft int64) (length int64, err error) {
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return 0, errors.Unwrap(err)
	case !info.Mode().IsRegular():
		return 0, errors.New("it is not a file")
	case info.Size() > maxFileBytes:
		return 0, fmt.Errorf("it is over the limit of %d MB for a file", maxFileBytes>>20)
	case info.Size() > bytesLeft:
		return 0, fmt.Errorf("it would pass the limit of %d MB in all", maxBytes>>20)
	}
	content, err := os.ReadFile(path)
	if err != nil {
		return 0, errors.Unwrap(err)
	}
	var file struct {
		Type                  string
		Version               int
		LibraryItems, Library []json.RawMessage
	}
	decoded, _ := text.Decode(content, text.LoadedBy(text.UTF8))
	if err := json.Unmarshal([]byte(decoded), &file); err != nil {
		return 0, fmt.Errorf("it is not a library's JSON: %w", err)
	}
	if file.Type != "excalidrawlib" || file.Version < 1 || file.Version > 2 {
		return 0, errors.New("it is not an Excalidraw library of version 1 or 2")
	}
	if file.LibraryItems == nil {
		file.LibraryItems = file.Library
	}
	l.addItems(file.LibraryItems)
	if len(l.Items) == 0 {
		return 0, errors.New("it has no items")
	}
	return info.Size(), nil
}

// addItems takes both forms of item, and gives each a name that no other has.
func (l *Library) addItems(encoded []json.RawMessage) {
	uses := map[string]int{}
	for i, each := range encoded {
		var item struct {
			Name     string
			Elements []map[string]any
		}
		// In version 1 an item is a list of elements. In version 2 it is an object.
		err := json.Unmarshal(each, &item.Elements)
		if err != nil {
			err = json.Unmarshal(each, &item)
		}
		if err != nil {
			continue
		}
		item.Elements = slices.DeleteFunc(item.Elements, func(element map[string]any) bool {
			return element["type"] == nil || element["isDeleted"] == true
		})
		if len(item.Elements) == 0 {
			continue
		}
		name := cmp.Or(strings.Join(strings.Fields(item.Name), " "), fmt.Sprint("item ", i+1))
		key := strings.ToLower(name)
		uses[key]++
		if uses[key] > 1 {
			name = fmt.Sprintf("%s (%d)", name, uses[key])
		}
		l.Items = append(l.Items, Item{l.ID + "/" + name, item.Elements})
	}
}
