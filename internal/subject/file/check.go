package file

import (
	"github.com/lavish-editor/lavish/internal/page/changes"
	"github.com/lavish-editor/lavish/internal/protocol"
	"github.com/lavish-editor/lavish/internal/review"
	"github.com/lavish-editor/lavish/internal/subject"
)

// This file finds what has become of the targets of notes since a round.

// Check implements subject.Comparer.
func (f *File) Check(history subject.History, asked subject.Check) ([]review.Evidence, error) {
	// Those with no target are about no one page.
	onPage := map[string][]int{}
	for i, anchor := range asked.Anchors {
		page := ""
		if len(anchor.Parts) > 0 {
			page = anchor.Page
		}
		onPage[page] = append(onPage[page], i)
	}
	evidence := make([]review.Evidence, len(asked.Anchors))
	for page, indexes := range onPage {
		anchors := make([]review.Anchor, len(indexes))
		for n, i := range indexes {
			anchors[n] = asked.Anchors[i]
		}
		found, err := f.checkPage(history, asked, page, anchors)
		if err != nil {
			return nil, err
		}
		for n, i := range indexes {
			evidence[i] = found[n]
		}
	}
	return evidence, nil
}

func (f *File) checkPage(
	history subject.History, asked subject.Check, page string, anchors []review.Anchor,
) ([]review.Evidence, error) {
	revision, err := history.Revision(asked.Revisions[page])
	if err != nil {
		return nil, err
	}
	list, err := f.Compare(history, subject.Comparison{
		Visitor: asked.Visitor, Earlier: asked.Earlier, Present: asked.Present, Shown: revision,
	})
	if err != nil {
		return nil, err
	}
	hasLeft, err := f.HasLeft(asked.Visitor, page)
	if err != nil {
		return nil, err
	}
	if hasLeft && asked.Visitor.IsGuest() {
		// The list may leave the page out, and so cannot show that nothing has changed.
		list.Complete, revision = false, nil
	}
	if revision != nil && list.Total > 0 {
		return f.checkTargets(history, asked.Earlier, list, revision, anchors)
	}
	evidence := make([]review.Evidence, len(anchors))
	for i := range evidence {
		evidence[i] = changes.EvidenceOfFile(list, page)
	}
	return evidence, nil
}

func (f *File) checkTargets(
	history subject.History, earlier subject.Earlier, list protocol.ChangeList,
	revision *review.Revision, anchors []review.Anchor,
) ([]review.Evidence, error) {
	doc, err := f.documentOf(history, revision)
	if err != nil {
		return nil, err
	}
	locations, err := f.Locate(history, anchors, revision.Number)
	if err != nil {
		return nil, err
	}
	judge := changes.NewJudge(list, revision.Page, doc)
	evidence := make([]review.Evidence, len(anchors))
	for i, anchor := range anchors {
		targets := make([]changes.Target, len(anchor.Parts))
		for part, target := range anchor.Parts {
			targets[part] = changes.Target{Target: target, Now: locations[i][part].Placement}
			if targets[part].Then, err = f.placeAtRound(history, earlier, anchor, target); err != nil {
				return nil, err
			}
		}
		evidence[i] = judge.Evidence(targets)
	}
	return evidence, nil
}

// placeAtRound says whether a target was still as it was picked when its note was sent. The status is empty if that
// cannot be told.
func (f *File) placeAtRound(
	history subject.History, earlier subject.Earlier, anchor review.Anchor, target review.Target,
) (review.Placement, error) {
	version, err := earlier.File(anchor.Page)
	if version == nil {
		return review.Placement{}, err
	}
	picked, err := history.Revision(anchor.Revision)
	if picked == nil {
		return review.Placement{}, err
	}
	sent, err := history.Revision(version.Revision)
	if sent == nil {
		return review.Placement{}, err
	}
	aligned, err := f.alignmentOf(history, picked, sent)
	if err != nil {
		return review.Placement{}, err
	}
	return aligned.Place(target), nil
}
