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
	// Words that were deleted have no place that could be followed through another save.
	if doc == nil || retyping.Old == "" && retyping.Restore == 0 {
		return subject.Edit{}, served.ErrChanged()
	}
	if at.Line == 0 && retyping.Restore == 0 {
		return subject.Edit{}, errWordsChanged()
	}
	before, err := history.Content(retyping.Revision)
	if err != nil {
		return subject.Edit{}, err
	}

	var after []byte
	target := *retyping.Anchor.Target()
	old, retyped := wordsOf(retyping, target)
	start, end := compare.SpanOf(at.Placement, doc)
	switch {
	case retyping.Restore > 0:
		after, err = history.Content(retyping.Restore)
	case doc.Text[start:end] != document.Squeeze(old) && len(at.Words) > 0:
		err = errWordsChanged()
	default:
		after, err = doc.Rewrite(page, before, start, end, old, retyped)
	}
	if err != nil {
		return subject.Edit{}, err
	}
	capture := subject.Capture{Page: page, Hash: hashOf(after), Content: after}
	result := f.parse(capture)
	capture.Title = result.Title()
	// The note keeps to the words that it changed, so that another edit in the same passage leaves it standing.
	skipped, _, written := document.Narrow(old, retyped)
	target = selectionAt(result, start+skipped, written, target)
	if written != retyped {
		target.Prefix, target.Suffix, target.Range = "", "", nil
	}
	return subject.Edit{Before: before, After: capture, Target: target}, nil
}

func errWordsChanged() error {
	return review.Failf(review.CodeConflict, "those words have changed in the file meanwhile")
}

// wordsOf returns the part of a retyping that its target covers. An applied edit covers only the words that differ.
func wordsOf(retyping subject.Retyping, target review.Target) (old, retyped string) {
	_, was, is := document.Narrow(retyping.Old, retyping.New)
	if target.Kind == review.AnchorText && target.Length == len(document.Squeeze(was)) {
		return was, is
	}
	return retyping.Old, retyping.New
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
