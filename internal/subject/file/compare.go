package file

import (
	"cmp"
	"maps"
	"path"
	"slices"

	"github.com/lavish-editor/lavish/internal/page/changes"
	"github.com/lavish-editor/lavish/internal/page/compare"
	"github.com/lavish-editor/lavish/internal/page/document"
	"github.com/lavish-editor/lavish/internal/page/references"
	"github.com/lavish-editor/lavish/internal/protocol"
	"github.com/lavish-editor/lavish/internal/review"
	"github.com/lavish-editor/lavish/internal/subject"
)

// This file compares every file of a review with what it held at a round.

// cachedChangeLists is how many lists are kept, so that a save costs the comparison of only the file that was saved.
const cachedChangeLists = 256

// comparedFile is all that the list of one file's changes depends on.
type comparedFile struct {
	name, before, after string
	// stylesheets names the contents of those that a page links to.
	stylesheets string
}

// Compare implements subject.Comparer.
func (f *File) Compare(history subject.History, asked subject.Comparison) (protocol.ChangeList, error) {
	earlier, err := asked.Earlier.Files()
	if err != nil {
		return protocol.ChangeList{}, err
	}
	c := comparison{
		file: f, history: history, earlier: asked.Earlier, before: byName(earlier), after: byName(asked.Present.Files),
	}
	if shown := asked.Shown; shown != nil {
		c.shown = shown.Page
		// The frame keeps showing a page that has been deleted.
		if _, exists := c.after[shown.Page]; exists {
			c.after[shown.Page] = review.FileVersion{Name: shown.Page, Hash: shown.Hash, Revision: shown.Number}
		}
	}
	c.report = changes.Report{TooManyFiles: asked.Present.Partial}
	for _, name := range c.names() {
		if err := c.compareFile(name); err != nil {
			return protocol.ChangeList{}, err
		}
	}
	list := c.report.List()
	was, wasUsed := c.before[c.shown]
	list.HasEarlier = wasUsed && (was.Revision > 0 || was.Size <= review.MaxKeptFileBytes)
	return list, nil
}

func byName(files []review.FileVersion) map[string]review.FileVersion {
	named := make(map[string]review.FileVersion, len(files))
	for _, file := range files {
		named[file.Name] = file
	}
	return named
}

// comparison is one call of Compare.
type comparison struct {
	file          *File
	history       subject.History
	earlier       subject.Earlier
	before, after map[string]review.FileVersion
	// shown is the page on screen, or "".
	shown string
	// showing is nil until it is needed.
	showing map[string][]int
	report  changes.Report
}

// names returns those of both times, with the review's own page first.
func (c *comparison) names() []string {
	all := maps.Clone(c.before)
	maps.Copy(all, c.after)
	delete(all, c.file.entry)
	return append([]string{c.file.entry}, slices.Sorted(maps.Keys(all))...)
}

func (c *comparison) compareFile(name string) error {
	was, wasUsed := c.before[name]
	is, isUsed := c.after[name]
	switch {
	case was.Hash == is.Hash:
	case !wasUsed:
		c.addUnrecorded(name)
	case !isUsed:
		// One that is still there has only lost its link, and that is listed with the page that had it.
		if _, exists := c.file.versionOf(name); !exists {
			c.report.Add(name, changes.OfWholeFile(review.Removed, name))
		}
	default:
		list, err := c.listChanges(was, is)
		if err != nil {
			return err
		}
		c.report.Add(name, c.withPlaces(name, list))
	}
	return nil
}

// addUnrecorded is for a file that the round does not have. It may have been in use then without Lavish's knowing.
func (c *comparison) addUnrecorded(name string) {
	switch {
	case !c.earlier.IsPartial() && c.file.folder.IsNamed(name):
		c.report.Add(name, changes.OfWholeFile(review.Added, name))
	case name == c.file.entry || c.file.wasSavedSince(name, c.earlier.At()):
		c.report.NotKept = append(c.report.NotKept, name)
	}
}

// withPlaces leaves in a list only the places that are on the page on screen.
func (c *comparison) withPlaces(name string, list changes.List) changes.List {
	if name == c.shown {
		return list
	}
	if c.shown != "" && slices.Contains(c.file.folder.StylesheetsOf(c.shown), name) {
		return list
	}
	return list.ShownBy(c.elementsShowing(name))
}

// elementsShowing returns those of the page on screen that show another file.
func (c *comparison) elementsShowing(name string) []int {
	page, exists := c.after[c.shown]
	if !exists {
		return nil
	}
	if c.showing == nil {
		c.showing = map[string][]int{}
		// A page that cannot be read leaves the entry without a place, and no less true.
		if doc, err := c.documentOf(page, c.contentAfter); err == nil {
			c.showing = references.ElementsShowing(doc, path.Dir(c.shown))
		}
	}
	return c.showing[name]
}

func (c *comparison) listChanges(was, is review.FileVersion) (changes.List, error) {
	key := comparedFile{name: is.Name, before: was.Hash, after: is.Hash}
	var stylesheets []string
	if document.IsPage(is.Name) {
		stylesheets = c.file.folder.StylesheetsOf(is.Name)
	}
	for _, name := range stylesheets {
		key.stylesheets += c.after[name].Hash
	}
	list, err := c.file.changeLists.get(key, func() (changes.List, error) {
		if document.IsPage(is.Name) {
			return c.comparePages(was, is, stylesheets)
		}
		return c.compareOthers(was, is)
	})
	if review.HasCode(err, review.CodeNotFound) {
		return changes.OfSizes(is.Name, was.Size, is.Size), nil
	}
	return list, err
}

func (c *comparison) compareOthers(was, is review.FileVersion) (changes.List, error) {
	if !changes.CanRead(is.Name) || is.Size > review.MaxKeptFileBytes {
		return changes.OfSizes(is.Name, was.Size, is.Size), nil
	}
	before, err := c.contentBefore(was)
	if err != nil {
		return changes.List{}, err
	}
	after, err := c.contentAfter(is)
	if err != nil {
		return changes.List{}, err
	}
	return changes.OfFile(is.Name, before, after), nil
}

func (c *comparison) comparePages(was, is review.FileVersion, stylesheets []string) (changes.List, error) {
	var linked [][]byte
	for _, name := range stylesheets {
		// A stylesheet that cannot be read does not style the page either.
		if content, err := c.file.readNow(name); err == nil {
			linked = append(linked, content)
		}
	}
	align := func() (alignment, error) {
		from, err := c.documentOf(was, c.contentBefore)
		if err != nil {
			return alignment{}, err
		}
		to, err := c.documentOf(is, c.contentAfter)
		if err != nil {
			return alignment{}, err
		}
		return alignment{compare.Align(from, to), from, to}, nil
	}
	var aligned alignment
	var err error
	if c.isWorthCaching(is.Name) {
		aligned, err = c.file.alignments.get([2]content{{was.Name, was.Hash}, {is.Name, is.Hash}}, align)
	} else {
		aligned, err = align()
	}
	if err != nil {
		return changes.List{}, err
	}
	return changes.OfPage(aligned.Alignment, linked), nil
}

// isWorthCaching keeps the pages that nobody is looking at from pushing out those that notes are placed in.
func (c *comparison) isWorthCaching(page string) bool { return page == cmp.Or(c.shown, c.file.entry) }

func (c *comparison) documentOf(
	version review.FileVersion, read func(review.FileVersion) ([]byte, error),
) (*document.Document, error) {
	parse := func() (*document.Document, error) {
		bytes, err := read(version)
		if err != nil {
			return nil, err
		}
		return document.Parse(version.Name, bytes), nil
	}
	if !c.isWorthCaching(version.Name) {
		return parse()
	}
	return c.file.documents.get(content{version.Name, version.Hash}, parse)
}

func (c *comparison) contentBefore(version review.FileVersion) ([]byte, error) {
	bytes, err := c.earlier.Content(version)
	if bytes == nil && err == nil {
		return nil, review.ErrNotKept()
	}
	return bytes, err
}

// contentAfter fails for a file that has been saved again since it was listed. That save brings another comparison.
func (c *comparison) contentAfter(version review.FileVersion) ([]byte, error) {
	if version.Revision > 0 {
		return c.history.Content(version.Revision)
	}
	bytes, isUnchanged := c.file.Read(version)
	if !isUnchanged {
		return nil, review.ErrNotKept()
	}
	return bytes, nil
}
