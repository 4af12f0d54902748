package file

import (
	"crypto/sha256"
	"encoding/hex"

	"github.com/lavish-editor/lavish/internal/page/compare"
	"github.com/lavish-editor/lavish/internal/page/document"
	"github.com/lavish-editor/lavish/internal/review"
	"github.com/lavish-editor/lavish/internal/subject"
)

// This file turns stored revisions into documents and alignments. Both are cached by content, so what was worked out
// for a capture that never got stored cannot be mistaken for a revision.

// content identifies the bytes of a page. The name counts too, since it says whether they are Markdown.
type content struct{ page, hash string }

func contentOf(revision *review.Revision) content { return content{revision.Page, revision.Hash} }

func hashOf(bytes []byte) string {
	sum := sha256.Sum256(bytes)
	return hex.EncodeToString(sum[:])
}

// parse maps bytes that are not in the store yet.
func (f *File) parse(capture subject.Capture) *document.Document {
	doc, err := f.documents.get(content{capture.Page, capture.Hash}, func() (*document.Document, error) {
		return document.Parse(capture.Page, capture.Content), nil
	})
	if err != nil {
		// Another caller was reading the same bytes from the store, and failed.
		return document.Parse(capture.Page, capture.Content)
	}
	return doc
}

func (f *File) documentOf(history subject.History, revision *review.Revision) (*document.Document, error) {
	return f.documents.get(contentOf(revision), func() (*document.Document, error) {
		bytes, err := history.Content(revision.Number)
		if err != nil {
			return nil, err
		}
		return document.Parse(revision.Page, bytes), nil
	})
}

// document returns nil for a revision that is not kept.
func (f *File) document(history subject.History, number int) (*document.Document, error) {
	revision, err := history.Revision(number)
	if revision == nil {
		return nil, err
	}
	return f.documentOf(history, revision)
}

func (f *File) alignmentOf(history subject.History, before, after *review.Revision) (alignment, error) {
	return f.alignments.get([2]content{contentOf(before), contentOf(after)}, func() (alignment, error) {
		from, err := f.documentOf(history, before)
		if err != nil {
			return alignment{}, err
		}
		to, err := f.documentOf(history, after)
		if err != nil {
			return alignment{}, err
		}
		return alignment{compare.Align(from, to), from, to}, nil
	})
}

// align returns nil if either revision is not kept.
func (f *File) align(history subject.History, from, to int) (*compare.Alignment, error) {
	before, err := history.Revision(from)
	if before == nil {
		return nil, err
	}
	after, err := history.Revision(to)
	if after == nil {
		return nil, err
	}
	aligned, err := f.alignmentOf(history, before, after)
	return aligned.Alignment, err
}

// Follow implements subject.Mapper.
func (f *File) Follow(history subject.History, element, from, to int) (int, error) {
	aligned, err := f.align(history, from, to)
	if aligned == nil {
		return 0, err
	}
	return aligned.Place(review.Target{Element: element}).Element, nil
}

// Map implements subject.Mapper.
func (f *File) Map(history subject.History, revision int) (subject.SourceMap, error) {
	doc, err := f.document(history, revision)
	if doc == nil {
		return nil, err
	}
	return sourceMap{doc}, nil
}

type sourceMap struct{ *document.Document }

func (m sourceMap) has(element int) bool { return element > 0 && element < len(m.Elements) }

func (m sourceMap) LineOf(element int) int {
	if !m.has(element) {
		return 0
	}
	return m.Elements[element].Line
}

func (m sourceMap) Holds(outer, inner int) bool {
	return m.has(outer) && outer < inner && inner <= m.Elements[outer].Last
}

func (m sourceMap) Markup(mount string) string { return string(m.Splice("", mount)) }
