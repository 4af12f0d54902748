// Package export makes one file of a page and everything local that it uses. It
// reads only what a review would serve, and never the network.
package export

import (
	"cmp"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/lavish-editor/lavish/internal/config"
	"github.com/lavish-editor/lavish/internal/page/diagram"
	"github.com/lavish-editor/lavish/internal/page/document"
	"github.com/lavish-editor/lavish/internal/page/served"
	"github.com/lavish-editor/lavish/internal/protocol"
	"github.com/lavish-editor/lavish/internal/review"
)

// Options say what to export, and how.
type Options struct {
	Site *served.Folder
	Page string
	Caps config.ExportCaps
	// AsUTF8 is for a reader that takes text and not bytes. Otherwise a declared encoding is kept.
	AsUTF8 bool
	// DiagramScript, if set, gives the script that diagram.NewRenderer takes. Without one, diagrams stay source.
	DiagramScript func() (script string, found bool)
	// Notes, if set, gives the conversation to add, placed in the page as it is read.
	Notes func(*document.Document) (review.Record, error)
}

// Result is an export, and what it lacks.
type Result struct {
	HTML                []byte
	Unresolved, Notices []protocol.Omission
	SelfPaintWarning    string
	// Sources are the paths of the files that were read.
	Sources []string
}

// exporter is one run of Build.
type exporter struct {
	Options
	Result
	files map[string]loaded
	// spent counts bytes each time that they are inlined.
	spent int64
	// inlining is the chain of files being inlined, outermost first.
	inlining []string
	reported map[protocol.Omission]bool
	// renderer is made for the first diagram.
	renderer *diagram.Renderer
}

// Name is what the export of a page is called.
func Name(page string) string {
	return strings.TrimSuffix(page, filepath.Ext(page)) + ".export.html"
}

// Build exports a page.
func Build(options Options) (Result, error) {
	file, err := options.Site.Open(options.Page)
	if err != nil {
		return Result{}, err
	}
	defer func() { _ = file.Close() }()
	if !file.IsPage() {
		return Result{}, review.Failf(review.CodeValidation, "%s is not a page", options.Page)
	}
	content, err := file.ReadAll()
	if err != nil {
		return Result{}, err
	}
	x := &exporter{
		Options:  options,
		files:    map[string]loaded{},
		reported: map[protocol.Omission]bool{},
		inlining: []string{file.Name},
	}
	x.Sources, x.SelfPaintWarning = []string{file.Path}, document.SelfPaintWarning(file.Name, content)

	doc := document.Parse(file.Name, content)
	lineAt := doc.FileLines()
	locate := func(offset int) place { return place{line: lineAt(offset)} }
	p := x.newPage(doc, source{name: file.Name, dir: path.Dir(file.Name), locate: locate})
	p.encoding = encodingOf(doc, content, options.AsUTF8)
	p.inline()
	if err := p.addOwnScripts(); err != nil {
		return Result{}, err
	}
	x.HTML = p.encode(content)
	for _, omissions := range [][]protocol.Omission{x.Unresolved, x.Notices} {
		slices.SortStableFunc(omissions, func(a, b protocol.Omission) int { return cmp.Compare(a.Line, b.Line) })
	}
	return x.Result, nil
}

// edit replaces text[start:end].
type edit struct {
	start, end int
	text       string
}

// apply makes the edits. Where two overlap, the one that starts first wins; insertions keep their order.
func apply(text string, edits []edit) string {
	if len(edits) == 0 {
		return text
	}
	slices.SortStableFunc(edits, func(a, b edit) int {
		return cmp.Or(cmp.Compare(a.start, b.start), cmp.Compare(min(a.end-a.start, 1), min(b.end-b.start, 1)))
	})
	size, copied := len(text), 0
	for _, each := range edits {
		size += len(each.text)
	}
	var out strings.Builder
	out.Grow(size)
	for _, each := range edits {
		if each.start >= copied {
			out.WriteString(text[copied:each.start])
			out.WriteString(each.text)
			copied = each.end
		}
	}
	out.WriteString(text[copied:])
	return out.String()
}
