package file

import (
	"github.com/lavish-editor/lavish/internal/page/compare"
	"github.com/lavish-editor/lavish/internal/page/document"
	"github.com/lavish-editor/lavish/internal/page/served"
	"github.com/lavish-editor/lavish/internal/review"
	"github.com/lavish-editor/lavish/internal/subject"
)

// PlanEdit implements subject.Editor.
func (f *File) PlanEdit(history subject.History, retyping subject.Retyping) (subject.Edit, error) {
	page := retyping.Anchor.Page
	doc, err := f.document(history, retyping.Revision)
	if err != nil {
		return subject.Edit{}, err
	}
	located, err := f.Locate(history, []review.Anchor{retyping.Anchor}, retyping.Revision)
	if err != nil {
		return subject.Edit{}, err
	}
	at := located[0][0]
	if doc == nil || at.Line == 0 && retyping.Restore == 0 {
		return subject.Edit{}, served.ErrChanged()
	}
	before, err := history.Content(retyping.Revision)
	if err != nil {
		return subject.Edit{}, err
	}

	var after []byte
	start, end := compare.SpanOf(at.Placement, doc)
	if retyping.Restore > 0 {
		after, err = history.Content(retyping.Restore)
	} else {
		after, err = doc.Rewrite(page, before, start, end, retyping.Old, retyping.New)
	}
	if err != nil {
		return subject.Edit{}, err
	}
	capture := subject.Capture{Page: page, Hash: hashOf(after), Content: after}
	result := f.parse(capture)
	capture.Title = result.Title()
	target := selectionAt(result, start, retyping.New, *retyping.Anchor.Target())
	return subject.Edit{Before: before, After: capture, Target: target}, nil
}

// selectionAt points a target at the text that starts at an offset of a document's.
func selectionAt(doc *document.Document, start int, text string, target review.Target) review.Target {
	start = min(start, len(doc.Text))
	target.Kind = review.AnchorText
	target.Quote = text
	target.Length = len(document.Squeeze(text))
	target.Element = doc.Enclosing(start, start+target.Length)
	target.Offset = start - doc.Elements[target.Element].TextStart
	return target
}

// Write implements subject.Editor. It is the one place where Lavish writes to what is under review.
func (f *File) Write(edit subject.Edit) error {
	return f.folder.Replace(edit.After.Page, edit.Before, edit.After.Content)
}
