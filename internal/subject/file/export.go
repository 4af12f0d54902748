package file

import (
	"github.com/lavish-editor/lavish/internal/page/compare"
	"github.com/lavish-editor/lavish/internal/page/document"
	"github.com/lavish-editor/lavish/internal/page/export"
	"github.com/lavish-editor/lavish/internal/review"
	"github.com/lavish-editor/lavish/internal/subject"
)

// Export implements subject.Exporter.
func (f *File) Export(request subject.ExportRequest) (export.Result, error) {
	options := export.Options{
		Site: f.folder, Page: request.Page, Caps: f.kind.ExportCaps, AsUTF8: request.AsUTF8,
		DiagramScript: f.kind.DiagramScript,
	}
	if request.Record != nil {
		options.Notes = func(doc *document.Document) (review.Record, error) {
			err := f.pinThreads(request, doc)
			return *request.Record, err
		}
	}
	return export.Build(options)
}

// pinThreads locates the newest note of each thread in the page that is being exported. That page is read from the
// disk, and need not be a revision, since an export works with no server.
func (f *File) pinThreads(request subject.ExportRequest, doc *document.Document) error {
	// One alignment is enough, since notes come in the order of their revisions.
	var aligned *compare.Alignment
	alignedWith := 0
	for _, thread := range request.Record.Threads {
		note := thread.NewestNote()
		if note == nil || note.Page != request.Page || len(note.Parts) == 0 {
			continue
		}
		if note.Revision != alignedWith {
			origin, err := f.document(request.History, note.Revision)
			if err != nil {
				return err
			}
			aligned, alignedWith = nil, note.Revision
			if origin != nil {
				aligned = compare.Align(origin, doc)
			}
		}
		note.Locations = note.Gone()
		for i, target := range note.Parts {
			if aligned == nil {
				note.Locations[i].Placement = compare.Search(target, doc)
			} else {
				note.Locations[i].Placement = aligned.Place(target)
			}
		}
	}
	return nil
}
